package ui

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/app"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

func (a *App) pickSave()   { a.PickFile("Open a save", a.OpenPath) }
func (a *App) pickFolder() { a.PickFolder("Open a folder", a.OpenPath) }

// OpenPath opens a save or a folder in a tab, or shows the tab that has it.
func (a *App) OpenPath(path string) { a.OpenWith(path, store.Options{}) }

// OpenWith is OpenPath with a profile or a target of the caller's choice.
func (a *App) OpenWith(path string, options store.Options) {
	a.open(path, options, a.remember)
}

func (a *App) openSample(name string) {
	work.Queue(a.opening, "Opening the sample", func(context.Context) (string, error) { return app.CopySample(name) },
		func(path string, err error) {
			if !a.Fail("The sample could not be opened", err) {
				a.open(path, store.Options{}, func(*saveTab) {})
			}
		})
}

func (a *App) open(path string, options store.Options, opened func(*saveTab)) {
	a.openAfter("", path, options, opened)
}

// openAfter is open, where did names a write of ours that the file may be damaged by.
func (a *App) openAfter(did, path string, options store.Options, opened func(*saveTab)) {
	open := a.openSaves()
	work.Queue(a.opening, "Opening "+filepath.Base(path), func(ctx context.Context) (*editor.Save, error) {
		for _, t := range open {
			if disk.SamePath(t.save.View().Path, path) {
				return t.save, nil
			}
		}
		return a.workspace.Open(ctx, path, options)
	}, func(save *editor.Save, err error) {
		switch {
		case err == nil:
			opened(a.showSave(save))
		case needsPassword(err):
			a.askPassword(path, err, func(password string) {
				options.Password = password
				a.openAfter(did, path, options, opened)
			})
		case isDamaged(err):
			a.openRepair(path, options, did)
		case errors.Is(err, failure.ErrFolder):
			a.openFolder(path, options)
		default:
			a.openFailed(path, err)
		}
	})
}

func (a *App) openFolder(path string, options store.Options) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	a.library.OpenFolder(path, options)
	a.Settings.Remember(path)
	a.recentChanged()
}

func (a *App) showSave(save *editor.Save) *saveTab {
	for _, t := range a.openSaves() {
		if t.save == save || t.view.Path == save.View().Path {
			a.Show(&t.tab)
			return t
		}
	}
	return newSaveTab(a, save)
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

func isDamaged(err error) bool {
	_, damaged := errors.AsType[*failure.DamagedError](err)
	return damaged || errors.Is(err, sqlite.ErrDamaged)
}

func needsPassword(err error) bool {
	return errors.Is(err, wrap.ErrPasswordNeeded) || errors.Is(err, wrap.ErrWrongPassword)
}

func (a *App) askPassword(path string, cause error, entered func(string)) {
	look.AskPassword(
		a.Canvas(), filepath.Base(path)+" is encrypted", "save", errors.Is(cause, wrap.ErrWrongPassword), entered,
	)
}

func (a *App) remember(t *saveTab) {
	a.Settings.Remember(t.view.Path)
	a.recentChanged()
}

func (a *App) recentChanged() {
	a.Remember()
	a.welcome.showRecent()
	a.buildMenus()
}
