// Package editor is one open save: open, plan, preview, edit, undo, check, write.
// The window and the command line drive it, and the packages below it in the tree: batch, backup, report, authoring.
//
// A Workspace opens a Save. A Save is safe for use from several goroutines. Its View method is instant; every method
// that takes a context may be slow and belongs off the UI thread.
package editor

import (
	"context"
	"path/filepath"

	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
)

// Workspace is the user's Savewright folder, with its profiles and backups.
type Workspace struct{ *library.Library }

// NewWorkspace uses the user's own Savewright folder.
func NewWorkspace() (*Workspace, error) {
	home, err := disk.UserHome()
	return WorkspaceAt(home), err
}

// WorkspaceAt uses another folder.
func WorkspaceAt(home disk.Home) *Workspace { return &Workspace{&library.Library{Home: home}} }

// Open reads a save: a file, a database, or a folder that a profile declares as one save.
//
// A save that is too new opens read-only, unless it is also damaged or a gate refuses it unread
// (*migrate.TooNewError). Package failure tells the other errors apart.
func (w *Workspace) Open(ctx context.Context, path string, options store.Options) (*Save, error) {
	o, err := store.NewOpener(ctx, w.Library, options)
	if err != nil {
		return nil, err
	}
	return Open(ctx, o, path)
}

// Open is Workspace.Open for a caller that opens many saves under one choice of profile.
func Open(ctx context.Context, o *store.Opener, path string) (*Save, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	found, err := o.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return NewSave(ctx, o, path, found)
}

// IsBundle reports whether a folder has the files that some profile declares as one save.
func (w *Workspace) IsBundle(ctx context.Context, folder string, options store.Options) bool {
	o, err := store.NewOpener(ctx, w.Library, options)
	return err == nil && o.IsBundle(folder)
}
