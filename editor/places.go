package editor

import (
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/editor/library"
)

// ProfileFile returns the file that was chosen as the save's profile, or nothing if it was found by name or content.
func (v *View) ProfileFile() string {
	if choice := v.Options().Profile; library.IsProfileFile(choice) {
		return choice
	}
	return ""
}

// Sibling suggests a path beside the save: its name with a suffix, and another extension if one is given.
func (v *View) Sibling(suffix, extension string) string {
	return Sibling(v.state.name, suffix, extension)
}

// Sibling is View.Sibling for any path.
func Sibling(path, suffix, extension string) string {
	own := filepath.Ext(path)
	if extension == "" {
		extension = own
	}
	return strings.TrimSuffix(path, own) + suffix + extension
}
