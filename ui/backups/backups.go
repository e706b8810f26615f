// Package backups lists a save's backups and restores them, as a pane of that save or in a tab of their own.
package backups

import (
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Host is what the backups need of the rest of the window.
type Host struct {
	*shell.Shell
	Workspace *editor.Workspace
	Opening   *work.Lane // the queue of the files being opened

	ShowSave    func(*editor.Save)
	OpenWritten func(written store.Written, title string, options store.Options)
	FindOpen    func(path string) *OpenSave // nil if that file is not open
}

// OpenSave is a save that is open in a tab.
type OpenSave struct {
	Save         func() *editor.Save
	Changing     *work.Lane // the queue of the jobs that change it
	Compare      func(name string, earlier *editor.Save)
	ShowRestored func(backup.Restored)
}

// Open shows a path's backups in a tab of their own.
func Open(host *Host, path string) {
	list := NewList(host, path, nil)
	host.Open(&shell.Tab{
		Title:    "Backups of " + filepath.Base(path),
		Status:   path,
		Content:  list.Content(),
		OnShown:  list.Focus,
		OnClosed: list.Close,
	})
}
