package ui

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) toolsMenu() shell.Menu {
	hasPastedText := func(t *savetab.Tab) bool { return t.View.HasPastedText() }
	return shell.Menu{Title: "Tools", Commands: []shell.Command{
		a.onSave("Compare with a file…", shell.Key(fyne.KeyK), (*savetab.Tab).CompareWithFile, anySave),
		a.onSave("Take the other's value", shell.Key(fyne.KeyT), (*savetab.Tab).TakeOther, (*savetab.Tab).CanTakeOther),
		{Label: "Find where two runs diverge…", Do: func() { a.compareRuns("") }},
		a.onSave("Apply a patch…", nil, (*savetab.Tab).ApplyPatch, canEdit),
		a.onSave("Migrate without saving", shell.ShiftKey(fyne.KeyM), (*savetab.Tab).MigrateInMemory, canMigrate),
		a.onSave("Remove pasted text…", nil, (*savetab.Tab).Repair, hasPastedText),
		{},
		a.onSave("Report for a ticket…", shell.ShiftKey(fyne.KeyR), (*savetab.Tab).Report, anySave),
	}}
}
