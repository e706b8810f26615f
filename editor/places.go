package editor

import (
	"context"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/savewright/savewright/model/disk"
)

// largestLog is the size past which the log starts afresh, keeping the one before beside it.
const largestLog = 1 << 20

// StartLog copies the standard logger, and the stack traces of a crash, to the workspace's log file.
// Nothing that is logged may quote a save or a password.
func (w *Workspace) StartLog() error {
	path := w.Home.LogFile()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > largestLog {
		_ = os.Rename(path, path+".old") // if it cannot be moved, it only grows
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	log.SetOutput(io.MultiWriter(file, os.Stderr))
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}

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
func (v *View) Sibling(suffix, extension string) string { return Sibling(v.state.name, suffix, extension) }

// Sibling is View.Sibling for any path.
func Sibling(path, suffix, extension string) string {
	own := filepath.Ext(path)
	if extension == "" {
		extension = own
	}
	return strings.TrimSuffix(path, own) + suffix + extension
}
