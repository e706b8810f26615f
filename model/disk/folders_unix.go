//go:build unix

package disk

import (
	"os"
	"path/filepath"
	"strings"
)

// KnownFolder returns the user's Documents folder, or nothing for any other name: only Windows has the others.
func KnownFolder(name string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.EqualFold(name, "Documents") {
		return ""
	}
	return filepath.Join(home, "Documents")
}
