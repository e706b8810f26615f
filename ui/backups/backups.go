// Package backups lists a save's backups and restores them, as a pane of that save or in a tab of their own.
package backups

import (
	"context"
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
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

// OpenAll lists every save that has backups, since one that is gone cannot be opened to find them.
func OpenAll(host *Host) {
	read := func(context.Context) ([]disk.History, error) { return host.Workspace.Home.Histories() }
	work.Start(host.Runner.Lane(), "Listing backups", read, func(histories []disk.History, err error) {
		if !host.Fail("The backups could not be listed", err) {
			showHistories(host, histories)
		}
	})
}

func showHistories(host *Host, histories []disk.History) {
	list := tree.NewLinks(host.Runner, "SAVES THAT HAVE BACKUPS", func(path string) { Open(host, path) })
	list.FitRows = 0
	list.Placeholder = "There are none yet. One is made before every write."
	var rows []tree.Node
	var size int64
	for _, history := range histories {
		size += disk.TotalSize(history.Backups)
		about := look.Count(len(history.Backups), "backup") + "  ·  " + filepath.Dir(history.Save)
		rows = append(rows, tree.Link(history.Save, filepath.Base(history.Save), about))
	}
	list.SetRows(rows...)
	host.Open(&shell.Tab{
		Title:   "All backups",
		Content: list,
		Status:  look.Bytes(size) + " in " + host.Workspace.Home.BackupsDir(),
		OnShown: func() { look.Focus(list) },
	})
}
