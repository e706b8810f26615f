// Package library is the part of the window that is about more than one save: folders, timelines of snapshots,
// the list of profiles, and writing a profile.
package library

import (
	"context"
	"fmt"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Host is what the library needs of the rest of the window.
type Host struct {
	Open              func(path string, options store.Options)
	Current           func() *editor.View // the save in front, or nil
	ReloadProfiles    func()              // into the open saves
	ShowProfileFolder func()
}

// Library opens its tabs and dialogs in a shell.
type Library struct {
	*shell.Shell
	workspace *editor.Workspace
	host      Host

	folders  map[string]*folderTab // by path
	profiles *profilesTab          // nil while it is closed
	found    *foundList
}

// New returns a library with nothing open.
func New(s *shell.Shell, workspace *editor.Workspace, host Host) *Library {
	return &Library{Shell: s, workspace: workspace, host: host, folders: map[string]*folderTab{}}
}

// Menu is the commands for profiles.
func (l *Library) Menu() shell.Menu {
	hasSave := func() bool { return l.host.Current() != nil }
	hasEdits := func() bool { return hasSave() && l.host.Current().HasEdits() }
	return shell.Menu{Title: "Profile", Commands: []shell.Command{
		{Label: "All profiles", Do: l.ShowProfiles},
		{Label: "Import a profile…", Do: l.importProfile},
		{},
		{Label: "New profile from this save…", Do: l.NewProfile, Enabled: hasSave},
		{Label: "Draft a step from two saves…", Do: l.DraftStep},
		{Label: "Turn my edits into a step…", Do: l.stepFromEdits, Enabled: hasEdits},
		{Label: "Turn my edits into a fix…", Do: l.fixFromEdits, Enabled: hasEdits},
		{Label: "Freeze a shape from samples…", Do: l.freezeShape, Enabled: func() bool {
			return hasSave() && l.host.Current().Profile != nil
		}},
		{},
		{Label: "Show profile folder", Do: l.host.ShowProfileFolder},
	}}
}

// ProfilesChanged brings what is shown in line with profiles that were reloaded.
func (l *Library) ProfilesChanged() {
	if l.profiles != nil {
		l.profiles.load()
	}
	l.LookForSaves()
	for _, t := range l.folders {
		t.outdated = true
		t.render()
	}
}

func (l *Library) listProfiles(ctx context.Context) ([]library.Entry, error) {
	return l.workspace.Profiles(ctx), nil
}

// reporter shows a batch's progress in the status bar.
func reporter(ctx context.Context, verb string) func(done, total int) {
	return func(done, total int) {
		work.Report(
			ctx, fmt.Sprintf("%s %s of %s", verb, look.Number(done), look.Number(total)), float64(done)/float64(total),
		)
	}
}
