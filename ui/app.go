// Package ui is the window: the menus, the welcome view, and opening a path in the right kind of tab.
// Each kind of tab is a package below it. None holds file, JSON or migration logic of its own.
package ui

import (
	"context"
	"log"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/ui/backups"
	"github.com/savewright/savewright/ui/folders"
	"github.com/savewright/savewright/ui/profiles"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tryout"
	"github.com/savewright/savewright/ui/work"
)

// App is the window and what is open in it.
type App struct {
	*shell.Shell
	workspace *editor.Workspace
	welcome   *welcomeView

	saves      map[*shell.Tab]*savetab.Tab
	saveWindow *savetab.Window
	backups    *backups.Host
	repairs    *repairtab.Tabs
	folders    *folders.Folders
	profiles   *profiles.Manager
	reminder   *tryout.Reminder

	opening, reloading *work.Lane
	codesPasted        int
}

// New builds the window. It watches the profile folder until ctx ends.
func New(
	ctx context.Context, toolkit fyne.App, workspace *editor.Workspace, runner *work.Runner, picker shell.Picker,
) *App {
	a := &App{
		Shell:     shell.New(toolkit, workspace.Home, runner, picker),
		workspace: workspace,
		saves:     map[*shell.Tab]*savetab.Tab{},
		opening:   runner.Lane(),
		reloading: runner.Lane(),
	}
	a.connectTabKinds()
	a.welcome = newWelcomeView(a)
	a.SetWelcome(&a.welcome.tab)
	a.reminder = tryout.NewReminder(a.Shell, workspace, a.Window.Content())
	a.reminder.OnPutBack = a.repairs.CloseFor // such a tab is of the damaged save that was tried
	a.Window.SetContent(a.reminder.Content)
	a.buildMenus()
	a.Window.SetOnDropped(a.OpenDropped)
	a.watchProfiles(ctx, workspace.Home.ProfilesDir())
	return a
}

// CameToFront takes up what other programs may have done while the window was behind them.
func (a *App) CameToFront() { a.reminder.Refresh() }

// OpenDropped opens the files that were dropped on the window.
func (a *App) OpenDropped(_ fyne.Position, files []fyne.URI) {
	for _, file := range files {
		a.OpenPath(file.Path())
	}
}

// FrontSave returns the save in front, or nil.
func (a *App) FrontSave() *savetab.Tab { return a.saves[a.Current()] }

func (a *App) frontView() *editor.View {
	if t := a.FrontSave(); t != nil {
		return t.View
	}
	return nil
}

// saveTabs returns the tabs of the open saves, in order.
func (a *App) saveTabs() []*savetab.Tab {
	var tabs []*savetab.Tab
	for _, page := range a.Tabs() {
		if t := a.saves[page]; t != nil {
			tabs = append(tabs, t)
		}
	}
	return tabs
}

func (a *App) openSaves() []*editor.Save {
	var saves []*editor.Save
	for _, t := range a.saveTabs() {
		saves = append(saves, t.Save)
	}
	return saves
}

// watchProfiles reloads the profiles into every open save when a file or folder changes, until ctx ends.
func (a *App) watchProfiles(ctx context.Context, path string) {
	work.Run(a.Runner.Lane(), "", func(context.Context) error {
		return library.Watch(ctx, path, func() { a.Runner.Post(a.ReloadProfiles) })
	}, func(err error) {
		if err != nil {
			log.Print("profiles will not reload by themselves: ", err)
		}
	})
}

// ReloadProfiles reads the profiles again, and hands them to all that is open.
func (a *App) ReloadProfiles() {
	reload := func(ctx context.Context) ([]library.Entry, error) {
		a.workspace.Reload()
		return a.workspace.Profiles(ctx), ctx.Err()
	}
	work.Start(a.reloading, "Loading profiles", reload, func(entries []library.Entry, err error) {
		if err != nil {
			return
		}
		for _, t := range a.saveTabs() {
			t.RefreshProfile(entries)
		}
		a.profiles.ProfilesChanged()
		a.folders.ProfilesChanged()
	})
}
