package ui

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// pane is one of the pages to the right of the sidebar.
type pane interface {
	content() fyne.CanvasObject
	// update brings it in line with the save. It is called only while the pane is in view, and must be cheap if nothing
	// changed.
	update()
	focus()
}

// largeSave is the size from which a save opens on Data, which has rows to show long before the preview does.
const largeSave = 16 << 20

type paneID int

const (
	migrationPaneID paneID = iota
	dataPaneID
	problemsPaneID
	comparePaneID
	backupsPaneID
)

var paneNames = []string{"Migration", "Data", "Problems", "Compare", "Backups"}

// saveTab is one open save. All that it shows is derived from the fields of the first group, in render.
type saveTab struct {
	view       *editor.View
	preview    *editor.Preview // nil until it is computed; while that runs again after an edit, the one before
	disk       editor.DiskState
	restored   bool // the file on disk is a damaged backup that the user put back
	profiles   []library.Entry
	profileErr error  // of a profile that was just edited
	wrote      *write // the last write, until the next change

	app  *App
	save *editor.Save
	tab  shell.Tab

	changing, previewing *work.Lane
	stopWatching         context.CancelFunc
	closed               bool
	closing              bool   // it waits for a change to end
	preparing            bool   // a write is being worked out, to be confirmed
	masked               string // the paths that the user wants masked in reports

	toolbar   *toolbar
	banner    *look.Banner
	sidebar   *sidebar
	migration *migrationPane
	data      *dataPane
	problems  *problemsPane
	compare   *comparePane
	backups   *backupsPane
	panes     []pane
	paneBar   *look.TabBar
	page      *fyne.Container
	layout    *fyne.Container
}

func newSaveTab(a *App, save *editor.Save) *saveTab {
	t := &saveTab{app: a, save: save, view: save.View(), changing: a.Runner.Lane(), previewing: a.Runner.Lane()}
	t.toolbar, t.banner, t.sidebar = newToolbar(t), look.NewBanner(), newSidebar(t)
	t.migration, t.data, t.problems, t.compare = newMigrationPane(
		t,
	), newDataPane(t), newProblemsPane(t), newComparePane(t)
	t.backups = newBackupsPane(a, t.view.Path, t)
	t.panes = []pane{t.migration, t.data, t.problems, t.compare, t.backups}
	t.paneBar = look.NewTabBar(func(i int) { t.showPane(paneID(i)) })
	t.page = container.NewStack()
	body := look.Split(false, &a.Settings.Sidebar, look.Sized(240, 0, t.sidebar.box), look.Above(t.paneBar, t.page))
	t.layout = look.Above(t.toolbar.box, t.banner.Container, body)
	t.tab = shell.Tab{
		Content:      t.layout,
		OnShown:      func() { t.pane().focus() },
		ConfirmClose: t.confirmClose,
		OnClosed:     t.close,
	}

	if t.view.Status != editor.StatusOld || t.view.Document.Size() > largeSave {
		t.paneBar.Selected = int(dataPaneID)
	}
	a.saves[&t.tab] = t
	t.startPreview()
	t.render()
	a.Open(&t.tab)
	t.watch()
	if t.view.Status == editor.StatusAmbiguous {
		t.askWhichGame()
	}
	work.Start(a.Runner.Lane(), "", a.listProfiles, func(profiles []library.Entry, _ error) {
		t.profiles = profiles
		t.render()
	})
	return t
}

func (t *saveTab) pane() pane { return t.panes[t.paneBar.Selected] }

// turnTo shows a pane without moving the keyboard there.
func (t *saveTab) turnTo(id paneID) {
	t.data.tree.LeaveEdit()
	t.paneBar.Selected = int(id)
	t.render()
}

func (t *saveTab) showPane(id paneID) {
	t.turnTo(id)
	t.pane().focus()
}

// reveal goes to a value in the Data tree.
func (t *saveTab) reveal(path doc.Path) {
	t.showPane(dataPaneID)
	t.data.reveal(path)
}

// change runs one change of the save, after any that are under way, and shows the result. done may be nil.
func (t *saveTab) change(label string, job func(context.Context) error, done func()) {
	work.Run(t.changing, label, job, func(err error) {
		t.refresh()
		if !t.app.Fail("Nothing was changed", err) && done != nil {
			done()
		}
	})
}

func (t *saveTab) apply(edit editor.Edit, done func()) {
	t.change(edit.Label, func(ctx context.Context) error { return t.save.Apply(ctx, edit) }, done)
}

func (t *saveTab) undo() { t.travel("Undid: ", t.view.UndoLabel, t.save.Undo) }
func (t *saveTab) redo() { t.travel("Redid: ", t.view.RedoLabel, t.save.Redo) }

func (t *saveTab) travel(did, label string, job func(context.Context) error) {
	t.data.tree.EndEdit()
	t.change(label, job, func() { t.app.Say(did + label) })
}

// refresh takes up the save's newest view.
func (t *saveTab) refresh() {
	if t.closed {
		return
	}
	old := t.view
	view := t.save.View()
	if view != old {
		t.view = view
		if view.Status != old.Status || !slices.Equal(view.Steps, old.Steps) {
			t.preview = nil
		}
		if t.wrote != nil && t.wrote.view != view {
			t.wrote = nil
		}
		t.startPreview()
	}
	t.render()
}

func (t *saveTab) startPreview() {
	view := t.view
	work.Start(t.previewing, "Checking the save", func(ctx context.Context) (*editor.Preview, error) {
		return view.Preview(ctx, func(done, total int, step *migrate.Step) {
			work.Report(ctx, fmt.Sprintf("Previewing step %d of %d", done+1, total), (float64(done)+0.5)/float64(total))
		})
	}, func(preview *editor.Preview, err error) {
		t.preview = preview
		t.render()
		t.app.Fail("The preview could not be made", err)
	})
}

func (t *saveTab) findings() []note.Problem {
	if t.preview == nil {
		return t.view.Warnings
	}
	return t.preview.Problems
}

func (t *saveTab) render() {
	if t.closed {
		return
	}
	t.toolbar.update()
	t.banner.Set(t.message())
	t.sidebar.update()
	t.paneBar.Titles = nil
	for _, name := range paneNames {
		t.paneBar.Titles = append(t.paneBar.Titles, []look.Span{look.Text(name)})
	}
	if t.preview != nil {
		t.paneBar.Titles[migrationPaneID] = counted(paneNames[migrationPaneID], len(t.preview.Notes), look.Warn)
	}
	t.paneBar.Titles[problemsPaneID] = problemsTitle(t.findings())
	t.paneBar.Refresh()
	look.Swap(t.page, t.pane().content())
	look.Arrange(t.layout)
	t.pane().update()
	t.tab.Status = t.summary()
	t.tab.Title = t.view.Title
	t.tab.Unsaved = t.view.Dirty
	t.app.Update()
}

func (t *saveTab) summary() string {
	var parts []string
	if p := t.preview; p != nil && len(p.Steps) > 0 {
		parts = append(parts, look.Count(len(p.Steps), "step"), look.Count(len(p.Notes), "lossy note"))
	}
	switch {
	case t.view.ReadOnly != nil:
		parts = append(parts, "read-only")
	case t.view.Dirty:
		parts = append(parts, "unsaved changes")
	case t.wrote != nil:
		parts = append(parts, "saved")
	case t.view.Status == editor.StatusOld:
		parts = append(parts, "nothing written yet")
	}
	return strings.Join(append(parts, t.view.Path), "  ·  ")
}

// watch follows the file on disk. It is called again when the save moves to another file.
func (t *saveTab) watch() {
	if t.stopWatching != nil {
		t.stopWatching()
	}
	var ctx context.Context
	ctx, t.stopWatching = context.WithCancel(context.Background())
	work.Run(t.app.Runner.Lane(), "", func(context.Context) error {
		return t.save.Watch(ctx, func(state editor.DiskState) {
			t.app.Runner.Post(func() {
				if ctx.Err() == nil && state != t.disk {
					t.checkDisk()
				}
			})
		})
	}, func(err error) {
		if err != nil {
			log.Print(err) // a write still checks the file for itself
		}
	})
	if file := t.view.ProfileFile(); file != "" {
		t.app.watchProfiles(ctx, file)
	}
}

// checkDisk looks at the file once the changes under way have ended. What the watcher saw may have been one of them.
func (t *saveTab) checkDisk() {
	save := t.save
	check := func(ctx context.Context) (editor.DiskState, error) { return save.DiskState(ctx), ctx.Err() }
	work.Queue(t.changing, "", check, func(state editor.DiskState, err error) {
		if err == nil {
			t.disk = state
			t.render()
		}
	})
}

func (t *saveTab) canReload() bool { return !errors.Is(t.view.ReadOnly, failure.ErrIsBackup) }

func (t *saveTab) reload(replay bool) {
	remark := "Reloaded."
	if replay {
		remark = "Reloaded, and your edits were made again. Nothing is written until you save."
	} else if t.view.Dirty {
		remark = "Reloaded. Undo brings your edits back."
	}
	t.reloadThen(replay, "", func() { t.app.Say(remark) })
}

// reloadThen reads the file again. did names the write of ours that changed it, if one did.
func (t *saveTab) reloadThen(replay bool, did string, done func()) {
	t.data.tree.LeaveEdit()
	reload := func(ctx context.Context) error { return t.save.Reload(ctx, replay) }
	work.Run(t.changing, "Reloading", reload, func(err error) { t.showReloaded(err, did, done) })
}

func (t *saveTab) showReloaded(err error, did string, done func()) {
	t.backups.stale = true
	t.compare.stale = true
	if isDamaged(err) {
		t.showDamaged(did)
		return
	}
	if err == nil {
		t.disk = editor.DiskSame
		t.restored = false
	}
	t.refresh()
	if !t.app.Fail("The save was not reloaded", err) {
		done()
	}
}

// showDamaged opens the repair of a file that no longer loads.
func (t *saveTab) showDamaged(did string) {
	ours := did != ""
	t.disk = editor.DiskChanged
	t.restored = t.restored || ours
	t.refresh()
	t.app.openRepair(t.view.Path, t.view.Options(), did)
	// The tab may hold the last good copy, unless that was just backed up.
	if ours && !t.view.Dirty {
		t.app.Close(&t.tab)
	}
}

func (t *saveTab) confirmClose(proceed func()) {
	t.data.tree.LeaveEdit()
	if t.closing {
		return
	}
	if t.changing.Busy() { // whether anything is unsaved is known only afterwards
		t.closing = true
		t.app.Say("Closing " + t.view.Title + " once the work on it has ended.")
		work.Run(t.changing, "", context.Context.Err, func(error) {
			t.closing = false
			t.app.Say("")
			if !t.closed && look.TopDialog(t.app.Canvas()) == nil {
				t.confirmClose(proceed)
			}
		})
		return
	}
	onlyCopy := t.disk == editor.DiskGone || t.disk == editor.DiskReverted
	if !t.view.Dirty && !onlyCopy {
		proceed()
		return
	}
	t.app.Show(&t.tab)
	if onlyCopy {
		m := t.diskMessage()
		look.Ask(t.app.Canvas(), m.Title, "This tab may hold the only copy of "+t.view.Title+" as you see it.",
			look.Secondary("Close without saving", proceed), m.Actions[len(m.Actions)-1])
		return
	}
	look.Ask(
		t.app.Canvas(),
		"Save your changes to "+t.view.Title+"?",
		"They have not been written. If you close without saving, the file stays as it is on disk.",
		look.Secondary("Close without saving", proceed),
		look.Primary("Save…", func() { t.write(editor.WriteOptions{}, proceed) }),
	)
}

func (t *saveTab) close() {
	t.closed = true
	t.stopWatching()
	t.compare.close()
	t.backups.close()
	lanes := []*work.Lane{t.previewing, t.data.marking, t.data.search.lane, t.migration.lane, t.problems.quirks.lane}
	for _, lane := range lanes {
		lane.Stop()
	}
	delete(t.app.saves, &t.tab)
	work.Run(t.changing, "", context.Context.Err, func(error) { t.release() }) // after any change that is under way
}
