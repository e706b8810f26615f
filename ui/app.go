// Package ui is the window. It drives package editor, and holds no file, JSON or migration logic of its own.
//
// App wires the shell to the tabs. A saveTab is one open save, with a file for each of its panes.
package ui

import (
	"context"
	"log"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/library"
	tabs "github.com/savewright/savewright/ui/library"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// App is the window and what is open in it.
type App struct {
	*shell.Shell
	workspace *editor.Workspace
	saves     map[*shell.Tab]*saveTab
	repairs   []*repairTab
	welcome   *welcomeView
	library   *tabs.Library

	opening, reloading *work.Lane
}

// New builds the window. It watches the profile folder until ctx ends.
func New(
	ctx context.Context, app fyne.App, workspace *editor.Workspace, runner *work.Runner, picker shell.Picker,
) *App {
	a := &App{
		Shell: shell.New(app, workspace.Home, runner, picker), workspace: workspace, saves: map[*shell.Tab]*saveTab{},
		opening: runner.Lane(), reloading: runner.Lane(),
	}
	a.library = tabs.New(a.Shell, workspace, tabs.Host{
		Open:              a.OpenWith,
		Current:           a.currentView,
		ReloadProfiles:    a.reloadProfiles,
		ShowProfileFolder: a.showProfileFolder,
	})
	a.welcome = newWelcomeView(a)
	a.SetWelcome(&a.welcome.tab)
	a.buildMenus()
	a.Window.SetOnDropped(a.dropped)
	a.watchProfiles(ctx, workspace.Home.ProfilesDir())
	return a
}

func (a *App) dropped(_ fyne.Position, files []fyne.URI) {
	for _, file := range files {
		a.OpenPath(file.Path())
	}
}

// current returns the save in front, or nil.
func (a *App) current() *saveTab { return a.saves[a.Current()] }

func (a *App) currentView() *editor.View {
	if t := a.current(); t != nil {
		return t.view
	}
	return nil
}

// openSaves returns the saves in the order of their tabs.
func (a *App) openSaves() (saves []*saveTab) {
	for _, tab := range a.Tabs() {
		if t := a.saves[tab]; t != nil {
			saves = append(saves, t)
		}
	}
	return saves
}

// watchProfiles reloads the profiles into every open save when a file or folder changes, until ctx ends.
func (a *App) watchProfiles(ctx context.Context, path string) {
	work.Run(a.Runner.Lane(), "", func(context.Context) error {
		return library.Watch(ctx, path, func() { a.Runner.Post(a.reloadProfiles) })
	}, func(err error) {
		if err != nil {
			log.Print("profiles will not reload by themselves: ", err)
		}
	})
}

func (a *App) listProfiles(ctx context.Context) ([]library.Entry, error) {
	return a.workspace.Profiles(ctx), ctx.Err()
}

func (a *App) reloadProfiles() {
	work.Start(a.reloading, "Loading profiles", func(ctx context.Context) ([]library.Entry, error) {
		a.workspace.Reload()
		return a.listProfiles(ctx)
	}, func(profiles []library.Entry, err error) {
		if err != nil {
			return
		}
		for _, t := range a.openSaves() {
			t.refreshProfile(profiles)
		}
		a.library.ProfilesChanged()
	})
}

func (a *App) showProfileFolder() {
	work.Start(
		a.Runner.Lane(),
		"",
		func(context.Context) (string, error) { return a.workspace.Folder() },
		func(folder string, err error) {
			if !a.Fail("The profile folder could not be made", err) {
				a.ShowFolder(folder)
			}
		},
	)
}
