package editor

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/model/disk"
)

// ProfileFolder returns the folder for the user's profiles, creating it if need be.
func (w *Workspace) ProfileFolder() (string, error) {
	return w.Home.ProfilesDir(), os.MkdirAll(w.Home.ProfilesDir(), 0o700)
}

// WatchProfiles calls changed, from another goroutine, when a profile file or a folder of them is edited, until ctx ends.
func WatchProfiles(ctx context.Context, path string, changed func()) error {
	return disk.Watch(ctx, []string{path}, func([]string) { changed() })
}

// ProfileFile returns the file that was chosen as the save's profile, or nothing if it was found by name or content.
func (v *View) ProfileFile() string {
	if choice := v.Options().Profile; isProfileFile(choice) {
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
