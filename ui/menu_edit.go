package ui

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) editMenu() shell.Menu {
	redo := a.onSave("Redo", &fyne.ShortcutRedo{}, (*savetab.Tab).Redo, (*savetab.Tab).CanRedo)
	redo.Alias = shell.ShiftKey(fyne.KeyZ)
	commands := []shell.Command{
		a.onSave("Undo", &fyne.ShortcutUndo{}, (*savetab.Tab).Undo, (*savetab.Tab).CanUndo),
		redo,
		{},
	}
	return shell.Menu{Title: "Edit", Commands: append(commands, savetab.EditCommands(a.FrontSave)...)}
}
