package ui

import (
	"runtime"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) findMenu() shell.Menu {
	next := func(t *savetab.Tab) { t.NextHit(1) }
	previous := func(t *savetab.Tab) { t.NextHit(-1) }
	return shell.Menu{Title: "Find", Commands: []shell.Command{
		a.onSave("Find…", shell.Key(fyne.KeyF), (*savetab.Tab).FindOrFilter, anySave),
		a.onSave("Find and replace…", replaceKey(), (*savetab.Tab).Replace, canEdit),
		a.onSave("Go to path…", shell.Key(fyne.KeyL), (*savetab.Tab).GoToPath, anySave),
		a.onSave("Query…", shell.ShiftKey(fyne.KeyF), (*savetab.Tab).Query, anySave),
		{},
		a.onSave("Next hit or change", shell.Key(fyne.KeyG), next, anySave),
		a.onSave("Previous hit or change", shell.ShiftKey(fyne.KeyG), previous, anySave),
	}}
}

func replaceKey() fyne.Shortcut {
	if runtime.GOOS == "darwin" {
		return shell.ShiftKey(fyne.KeyH) // Command+H hides the app
	}
	return shell.Key(fyne.KeyH)
}
