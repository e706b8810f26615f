// Package savetab is the tab of one open save: its toolbar, banner and sidebar, and a file for each pane.
package savetab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/backups"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Window is what a tab needs of the rest of the window.
type Window struct {
	*shell.Shell
	Workspace *editor.Workspace
	Backups   *backups.Host
	Repairs   *repairtab.Tabs
	clipping  input.Clipping

	OpenSaves     func() []*editor.Save
	PickSave      func()
	NewProfile    func() // from the save in front
	AddRecent     func(path string)
	WatchProfiles func(ctx context.Context, path string)
	Closed        func(*Tab)
}

// Tab is one open save. All that it shows is derived from the fields of the first group, in render.
type Tab struct {
	pane.State
	inView          pane.Name
	hasTurned       bool // from the pane that the save opened on
	restoredDamaged bool // the file on disk is a damaged backup that the user put back
	profiles        []library.Entry
	profileErr      error      // of a profile that was just edited
	unwritable      error      // why the format cannot hold the edits
	wrote           *lastWrite // until the next change

	Page   shell.Tab // the tab as the shell knows it
	window *Window
	host   *pane.Host

	changing, previewing *work.Lane
	checkingFormat       *work.Lane
	stopWatching         context.CancelFunc
	closed               bool
	closing              bool // it waits for a change to end
	preparing            bool // a write is being worked out, or waits to be confirmed
	profilesWaiting      bool // they were reloaded meanwhile
	reporting            reporting
	played               played

	toolbar *toolbar
	banner  *look.Banner
	sidebar *sidebar
	panes   map[pane.Name]pane.Pane
	data    *dataPane
	compare *comparePane
	paneBar *look.TabBar
	paneBox *fyne.Container
	split   *fyne.Container
	layout  *fyne.Container
}

// New builds the tab of a save. Open shows it.
func New(window *Window, save *editor.Save) *Tab {
	t := &Tab{
		State:          pane.State{Save: save, View: save.View(), Step: pane.AllSteps},
		window:         window,
		changing:       window.Runner.Lane(),
		previewing:     window.Runner.Lane(),
		checkingFormat: window.Runner.Lane(),
		banner:         look.NewSteadyBanner(),
		reporting:      reporting{since: time.Now()},
	}
	t.host = &pane.Host{
		State:       &t.State,
		Shell:       window.Shell,
		Workspace:   window.Workspace,
		Clipping:    &window.clipping,
		Apply:       t.apply,
		PreviewEdit: t.previewEdit,
		Reveal:      t.reveal,
		ShowPane:    t.ShowPane,
		Pass:        t.pass,
		Changing:    t.changing,
		Refresh:     t.refresh,
	}
	t.toolbar = newToolbar(t)
	tips := look.NewTips()
	t.sidebar = newSidebar(t.host, tips, t.showStep, t.ToggleSidebar)
	t.buildPanes()
	t.inView = t.firstPane()
	t.split = look.Split(false, &window.Settings.Sidebar, t.sidebar.box, look.Above(t.paneBar, t.paneBox))
	t.layout = look.Above(t.toolbar.box, t.banner.Container, t.split)
	t.Page = shell.Tab{
		Content:      container.NewStack(t.layout, tips.Container),
		OnShown:      t.onShown,
		ConfirmClose: t.confirmClose,
		OnClosed:     t.close,
		Resume:       t.resumePoint,
	}
	return t
}

// Open adds the tab to the window, and starts its background work.
func (t *Tab) Open() {
	t.startPreview()
	t.render()
	t.window.Open(&t.Page)
	t.watch()
	if t.View.Status == editor.StatusAmbiguous {
		t.askWhichGame()
	}
	list := func(ctx context.Context) ([]library.Entry, error) { return t.window.Workspace.Profiles(ctx), nil }
	work.Start(t.window.Runner.Lane(), "", list, func(profiles []library.Entry, _ error) {
		t.profiles = profiles
		t.render()
	})
}

func (t *Tab) onShown() {
	t.render() // the sidebar may have been closed in another tab
	t.panes[t.inView].Focus()
}

// HasSidebar reports whether the sidebar is open.
func (t *Tab) HasSidebar() bool { return t.sidebar.isWanted() }

// ToggleSidebar closes the sidebar of every save, or opens it again.
func (t *Tab) ToggleSidebar() {
	t.window.Settings.SidebarClosed = t.HasSidebar()
	t.sidebar.askedFor = true
	t.window.Remember()
	t.render()
	if !t.HasSidebar() {
		t.window.Say("The sidebar is closed. View › Sidebar opens it again.")
	}
}

// Host returns what the tab gives to its panes. A command can act on the save through it too.
func (t *Tab) Host() *pane.Host { return t.host }

// refresh takes up the save's newest view.
func (t *Tab) refresh() {
	if t.closed {
		return
	}
	old := t.View
	view := t.Save.View()
	if view != old {
		t.View = view
		if view.Status != old.Status || !slices.Equal(view.Steps, old.Steps) {
			t.Preview = nil
		}
		if t.wrote != nil && t.wrote.view != view {
			t.wrote = nil
		}
		t.startPreview()
		t.startFormatCheck()
	}
	t.render()
}

func (t *Tab) startPreview() {
	view := t.View
	work.Start(t.previewing, "Checking the save", func(ctx context.Context) (*editor.Preview, error) {
		return view.Preview(ctx, func(done, total int, step *migrate.Step) {
			work.Report(ctx, fmt.Sprintf("Previewing step %d of %d", done+1, total), (float64(done)+0.5)/float64(total))
		})
	}, func(preview *editor.Preview, err error) {
		t.Preview = preview
		t.render()
		t.window.Fail("The preview could not be made", err)
	})
}

func (t *Tab) render() {
	if t.closed {
		return
	}
	t.Previewing = t.previewing.Busy()
	t.JustWritten = nil
	if t.wrote != nil {
		t.JustWritten = t.wrote.changes
	}
	t.toolbar.update()
	t.banner.Set(t.bannerMessage())
	t.sidebar.update()
	t.renderPaneBar()
	look.Swap(t.paneBox, t.panes[t.inView].Content())
	look.Arrange(t.layout)
	look.Arrange(t.split)
	t.panes[t.inView].Update()
	t.Page.Status = t.summary()
	t.Page.Title = t.View.Title
	t.Page.Path = t.View.Path
	t.Page.Unsaved = t.View.Dirty
	t.window.Update()
}

func (t *Tab) summary() string {
	var parts []string
	if p := t.Preview; p != nil && len(p.Steps) > 0 {
		parts = append(parts, look.Count(len(p.Steps), "step"), look.Count(len(p.Notes), "lossy note"))
	}
	switch {
	case !t.View.CanEdit():
		parts = append(parts, "read-only")
	case t.View.Dirty:
		parts = append(parts, "unsaved changes")
	case t.wrote != nil:
		parts = append(parts, "saved")
	case t.View.Status == editor.StatusOld:
		parts = append(parts, "nothing written yet")
	}
	if !t.HasSidebar() {
		parts = append(parts, t.View.Format)
	}
	return strings.Join(append(parts, t.View.Path), "  ·  ")
}
