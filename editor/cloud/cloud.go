// Package cloud tells whether a sync service keeps a copy of a save, which may come back over an edit.
package cloud

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/lazy"
)

const (
	steamAdvice = "Steam Cloud syncs this folder, and may put its own copy back. Close the game first, and if Steam " +
		"reports a conflict, keep the local files."
	oneDriveAdvice = "OneDrive syncs this folder, so the change reaches your other computers, and a newer copy from " +
		"one of them may replace it."
)

// Advice returns a sentence for each service that syncs the place of a file or folder.
func Advice(path string) (advice []string) {
	path = disk.Resolve(path)
	if steamSyncs(path) {
		advice = append(advice, steamAdvice)
	}
	if oneDriveSyncs(path) {
		advice = append(advice, oneDriveAdvice)
	}
	return advice
}

// steamRemote is where Steam keeps what a game writes through its cloud API.
var steamRemote = lazy.Regexp(`(?i)/userdata/\d+/\d+/remote(/|$)`)

// Steam leaves autoCloudMark in a folder that it syncs for a game, and the saves may lie some levels below that.
const (
	autoCloudMark   = "steam_autocloud.vdf"
	autoCloudLevels = 5
)

func steamSyncs(path string) bool {
	if steamRemote().MatchString(filepath.ToSlash(path)) {
		return true
	}
	for range autoCloudLevels {
		if disk.Exists(filepath.Join(path, autoCloudMark)) {
			return true
		}
		path = filepath.Dir(path)
	}
	return false
}

// oneDriveFolder matches the usual names: OneDrive, "OneDrive - Company", and macOS's OneDrive-Personal.
var oneDriveFolder = lazy.Regexp(`(?i)/(OneDrive|OneDrive - [^/]+|CloudStorage/OneDrive-[^/]+)/`)

func oneDriveSyncs(path string) bool {
	for variable := range strings.FieldsSeq("OneDrive OneDriveConsumer OneDriveCommercial") {
		if root := os.Getenv(variable); root != "" && disk.Inside(path, disk.Resolve(root)) {
			return true
		}
	}
	return oneDriveFolder().MatchString(filepath.ToSlash(path))
}
