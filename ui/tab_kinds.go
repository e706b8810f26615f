package ui

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/backups"
	"github.com/savewright/savewright/ui/folders"
	"github.com/savewright/savewright/ui/profiles"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/timeline"
)

// connectTabKinds gives each kind of tab what it needs of the others. None of them imports this package.
func (a *App) connectTabKinds() {
	a.backups = &backups.Host{
		Shell:       a.Shell,
		Workspace:   a.workspace,
		Opening:     a.opening,
		ShowSave:    func(save *editor.Save) { a.showSave(save) },
		OpenWritten: a.openWritten,
		FindOpen:    a.findOpen,
	}
	a.repairs = repairtab.New(repairtab.Host{
		Shell:       a.Shell,
		Workspace:   a.workspace,
		OpenSave:    a.OpenWith,
		OpenWritten: a.openWritten,
		OpenBackups: a.openBackups,
	})
	a.folders = folders.New(folders.Host{
		Shell:       a.Shell,
		Workspace:   a.workspace,
		OpenSave:    a.OpenWith,
		CompareRuns: a.compareRuns,
	})
	a.profiles = profiles.New(profiles.Host{
		Shell:          a.Shell,
		Workspace:      a.workspace,
		FrontView:      a.frontView,
		ReloadProfiles: a.ReloadProfiles,
	})
	a.saveWindow = &savetab.Window{
		Shell:         a.Shell,
		Workspace:     a.workspace,
		Backups:       a.backups,
		Repairs:       a.repairs,
		OpenSaves:     a.openSaves,
		PickSave:      a.pickSave,
		NewProfile:    a.profiles.NewProfile,
		AddRecent:     a.addRecent,
		WatchProfiles: a.watchProfiles,
		Closed:        func(t *savetab.Tab) { delete(a.saves, &t.Page) },
	}
}

func (a *App) openBackups(path string) { backups.Open(a.backups, path) }

func (a *App) compareRuns(folder string) {
	timeline.AskRuns(timeline.Host{Shell: a.Shell, Workspace: a.workspace}, folder)
}

// findOpen returns the open save of a path, or nil.
func (a *App) findOpen(path string) *backups.OpenSave {
	for _, t := range a.saveTabs() {
		if disk.SamePath(t.View.Path, path) {
			return t.ForBackups()
		}
	}
	return nil
}
