package disk

import (
	"strings"

	"golang.org/x/sys/windows"
)

var knownFolders = map[string]*windows.KNOWNFOLDERID{
	"documents":  windows.FOLDERID_Documents,
	"savedgames": windows.FOLDERID_SavedGames,
	"locallow":   windows.FOLDERID_LocalAppDataLow,
}

// KnownFolder returns the user's Documents, SavedGames or LocalLow folder, or nothing for any other name.
// It asks Windows, since OneDrive or the user may have moved it.
func KnownFolder(name string) string {
	id, ok := knownFolders[strings.ToLower(name)]
	if !ok {
		return ""
	}
	path, _ := windows.KnownFolderPath(id, windows.KF_FLAG_DONT_VERIFY) // empty on failure
	return path
}
