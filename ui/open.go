package ui

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/app"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

func (a *App) pickSave()   { a.PickFile("Open a save", a.OpenPath) }
func (a *App) pickFolder() { a.PickFolder("Open a folder", a.OpenPath) }

// OpenPath opens a save or a folder in a tab, or shows the tab that has it.
func (a *App) OpenPath(path string) { a.OpenWith(path, store.Options{}) }

// OpenWith is OpenPath with a profile or a target of the caller's choice.
func (a *App) OpenWith(path string, options store.Options) {
	a.open(openRequest{path: path, options: options, opened: func(t *savetab.Tab) { a.addRecent(t.View.Path) }})
}

// openWritten opens a file that was just repaired or restored. title says which.
func (a *App) openWritten(written store.Written, title string, options store.Options) {
	alreadyOpen := a.saveTabs()
	a.repairs.CloseFor(written.Path)
	opened := func(t *savetab.Tab) {
		a.addRecent(t.View.Path)
		if slices.Contains(alreadyOpen, t) {
			t.ReloadWritten(written, title)
		} else {
			t.Announce(written, title)
		}
	}
	a.open(openRequest{path: written.Path, options: options, writtenBy: title, opened: opened})
}

func (a *App) openSample(name string) {
	work.Queue(a.opening, "Opening the sample", func(context.Context) (string, error) { return app.CopySample(name) },
		func(path string, err error) {
			if !a.Fail("The sample could not be opened", err) {
				a.open(openRequest{path: path, opened: func(*savetab.Tab) {}})
			}
		})
}

// openRequest is a path to open.
type openRequest struct {
	path      string
	options   store.Options
	writtenBy string             // the title of the write of ours that it comes from, if any
	opened    func(*savetab.Tab) // is called if it opens as a save
}

// open decides which kind of tab a path gets.
func (a *App) open(request openRequest) {
	path := request.path
	alreadyOpen := a.openSaves()
	read := func(ctx context.Context) (*editor.Save, error) {
		for _, save := range alreadyOpen {
			if disk.SamePath(save.View().Path, path) {
				return save, nil
			}
		}
		return a.workspace.Open(ctx, path, request.options)
	}
	work.Queue(a.opening, "Opening "+filepath.Base(path), read, func(save *editor.Save, err error) {
		switch {
		case err == nil:
			request.opened(a.showSave(save))
		case failure.NeedsPassword(err):
			a.AskPassword(path, err, func(password string) {
				request.options.Password = password
				a.open(request)
			})
		case failure.IsDamaged(err):
			a.repairs.Open(repairtab.DamagedSave{
				Path:      path,
				Options:   request.options,
				OpenErr:   err,
				WrittenBy: request.writtenBy,
			})
		case errors.Is(err, failure.ErrFolder):
			a.openFolder(path, request.options)
		default:
			a.openFailed(path, err)
		}
	})
}

// showSave shows the tab of a save, which it makes if there is none.
func (a *App) showSave(save *editor.Save) *savetab.Tab {
	for _, t := range a.saveTabs() {
		if t.Save == save || t.View.Path == save.View().Path {
			a.Show(&t.Page)
			return t
		}
	}
	t := savetab.New(a.saveWindow, save)
	a.saves[&t.Page] = t
	t.Open()
	return t
}

func (a *App) openFolder(path string, options store.Options) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	a.folders.Open(path, options)
	a.addRecent(path)
}

func (a *App) openFailed(path string, err error) {
	name := filepath.Base(path)
	switch {
	case work.Cancelled(err):
		a.Say("Cancelled.")
	case errors.Is(err, fs.ErrNotExist):
		a.Settings.Forget(path)
		a.recentChanged()
		look.Tell(a.Canvas(), name+" is not there", "There is no file at "+path+
			". If Savewright ever wrote it, its backups are still kept.",
			look.Primary("Look for backups", func() { a.openBackups(path) }))
	case failure.Classify(err) == failure.TooNew:
		a.Fail(name+" is from a newer build", err)
	case errors.Is(err, wrap.ErrUnknownFormat):
		look.Tell(
			a.Canvas(), "Savewright cannot read the format of "+name, shell.Explain(err)+" The file is untouched.",
		)
	default:
		look.Tell(a.Canvas(), name+" could not be opened", shell.Explain(err)+" The file is untouched.")
	}
}

func (a *App) addRecent(path string) {
	a.Settings.Remember(path)
	a.recentChanged()
}

func (a *App) recentChanged() {
	a.Remember()
	a.welcome.showRecent()
	a.buildMenus()
}
