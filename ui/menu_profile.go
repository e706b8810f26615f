package ui

import (
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) profileMenu() shell.Menu {
	hasEdits := a.frontSaveIs(func(t *savetab.Tab) bool { return t.View.HasEdits() })
	hasProfile := a.frontSaveIs(func(t *savetab.Tab) bool { return t.View.Profile != nil })
	return shell.Menu{Title: "Profile", Commands: []shell.Command{
		{Label: "All profiles", Do: a.profiles.ShowProfiles},
		{Label: "Import a profile…", Do: a.profiles.PickImport},
		{},
		{Label: "New profile from this save…", Do: a.profiles.NewProfile, Enabled: a.frontSaveIs(anySave)},
		{Label: "Draft a step from two saves…", Do: a.profiles.DraftStep},
		{Label: "Turn my edits into a step…", Do: a.profiles.StepFromEdits, Enabled: hasEdits},
		{Label: "Turn my edits into a fix…", Do: a.profiles.FixFromEdits, Enabled: hasEdits},
		{Label: "Freeze a shape from samples…", Do: a.profiles.FreezeShape, Enabled: hasProfile},
		{},
		{Label: "Show profile folder", Do: a.profiles.ShowProfileFolder},
	}}
}
