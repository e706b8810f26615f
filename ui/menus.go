package ui

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) buildMenus() {
	a.SetMenus(a.fileMenu(), a.editMenu(), a.findMenu(), a.viewMenu(), a.toolsMenu(), a.profileMenu(), a.helpMenu())
}

// saveTest says whether a command applies to a save.
type saveTest func(*savetab.Tab) bool

func anySave(*savetab.Tab) bool      { return true }
func canEdit(t *savetab.Tab) bool    { return t.View.CanEdit() }
func canMigrate(t *savetab.Tab) bool { return t.View.CanMigrate() }

// onSave is a command for the save in front.
func (a *App) onSave(label string, shortcut fyne.Shortcut, do func(*savetab.Tab), applies saveTest) shell.Command {
	return shell.Command{
		Label:    label,
		Shortcut: shortcut,
		Do:       func() { do(a.FrontSave()) },
		Enabled:  a.frontSaveIs(applies),
	}
}

// frontSaveIs returns a test that there is a save in front, and that a command applies to it.
func (a *App) frontSaveIs(applies saveTest) func() bool {
	return func() bool {
		t := a.FrontSave()
		return t != nil && applies(t)
	}
}

func (a *App) hasTabs() bool { return len(a.Tabs()) > 0 }
