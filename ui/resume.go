package ui

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/settings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/timeline"
	"github.com/savewright/savewright/ui/work"
)

// Resume opens the tabs of the last run again, in their order, and then calls done. It asks nothing: what no longer
// opens is named in the status bar.
func (a *App) Resume(done func()) {
	r := &resumption{app: a, points: a.Settings.Tabs, done: done}
	r.next()
}

// resumption is a Resume under way.
type resumption struct {
	app     *App
	points  []settings.Tab // that are still to be opened
	front   *shell.Tab
	skipped []string
	done    func()
}

func (r *resumption) next() {
	a := r.app
	if len(r.points) == 0 {
		r.finish()
		return
	}
	point := r.points[0]
	r.points = r.points[1:]
	before := a.Current()
	a.reopen(point, func() {
		if a.Current() == before {
			r.skipped = append(r.skipped, filepath.Base(point.Path))
		} else if point.Front {
			r.front = a.Current()
		}
		r.next()
	})
}

func (r *resumption) finish() {
	if r.front != nil {
		r.app.Show(r.front)
	}
	if len(r.skipped) > 0 {
		r.app.Say("Not opened again: " + display.Some(r.skipped, 4) + ".")
	}
	r.done()
}

// reopen shows the tab that a point describes, if it can, and then calls done.
func (a *App) reopen(point settings.Tab, done func()) {
	if point.Other != "" {
		timeline.Resume(timeline.Host{Shell: a.Shell, Workspace: a.workspace}, point)
		done()
		return
	}
	options := point.Options()
	read := func(ctx context.Context) (*editor.Save, error) { return a.workspace.Open(ctx, point.Path, options) }
	work.Queue(a.opening, "Opening "+filepath.Base(point.Path), read, func(save *editor.Save, err error) {
		switch {
		case err == nil:
			a.showSave(save).Resume(point)
		case failure.NeedsPassword(err):
			a.showLocked(point)
		case failure.IsDamaged(err):
			a.repairs.Open(repairtab.DamagedSave{Path: point.Path, Options: options, OpenErr: err, Examined: done})
			return
		case errors.Is(err, failure.ErrFolder):
			a.folders.Open(point.Path, options)
		}
		done()
	})
}

// showLocked holds the place of an encrypted save until the user wants it.
func (a *App) showLocked(point settings.Tab) {
	name := filepath.Base(point.Path)
	tab := &shell.Tab{Title: name, Path: point.Path, Status: point.Path}
	tab.Resume = func() settings.Tab { return point }
	opened := func(t *savetab.Tab) {
		t.Resume(point)
		a.Close(tab)
	}
	unlock := func() { a.open(openRequest{path: point.Path, options: point.Options(), opened: opened}) }
	tab.Content = look.Empty(name+" is encrypted", "Its password is never stored, so it is needed again.",
		look.Primary("Enter password…", unlock))
	a.Open(tab)
}
