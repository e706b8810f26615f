package ui

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) viewMenu() shell.Menu {
	commands := []shell.Command{
		{},
		{
			Label:    "Sidebar",
			Shortcut: shell.Key(fyne.KeyB),
			Do:       func() { a.FrontSave().ToggleSidebar() },
			Enabled:  a.frontSaveIs(anySave),
			Checked:  a.frontSaveIs((*savetab.Tab).HasSidebar),
		},
		a.onSave("Next step", shell.Key(fyne.KeyDown), func(t *savetab.Tab) { t.NextStep(1) }, canMigrate),
		a.onSave("Previous step", shell.Key(fyne.KeyUp), func(t *savetab.Tab) { t.NextStep(-1) }, canMigrate),
		a.onSave("Collapse all", shell.Key(fyne.KeyMinus), (*savetab.Tab).CollapseAll, anySave),
		{},
		{
			Label:    "Next tab",
			Shortcut: controlTab(0),
			Alias:    shell.Key(fyne.KeyPageDown),
			Do:       func() { a.Cycle(1) },
			Enabled:  a.hasTabs,
		},
		{
			Label:    "Previous tab",
			Shortcut: controlTab(fyne.KeyModifierShift),
			Alias:    shell.Key(fyne.KeyPageUp),
			Do:       func() { a.Cycle(-1) },
			Enabled:  a.hasTabs,
		},
		{},
		{Label: "Theme", Items: []shell.Command{
			a.themeCommand("Like the system", look.System),
			a.themeCommand("Light", look.Light),
			a.themeCommand("Dark", look.Dark),
		}},
	}
	return shell.Menu{Title: "View", Commands: append(a.paneCommands(), commands...)}
}

func (a *App) paneCommands() []shell.Command {
	var commands []shell.Command
	for i, name := range savetab.PaneNames() {
		shortcut := shell.Key(fyne.KeyName(strconv.Itoa(i + 1)))
		show := func(t *savetab.Tab) { t.ShowPane(name) }
		commands = append(commands, a.onSave(string(name), shortcut, show, anySave))
	}
	return commands
}

func (a *App) themeCommand(label, choice string) shell.Command {
	return shell.Command{
		Label:   label,
		Do:      func() { a.SetTheme(choice) },
		Checked: func() bool { return a.Settings.Theme == choice },
	}
}

// controlTab is Ctrl+Tab, on a Mac too, where Command+Tab belongs to the system.
func controlTab(more fyne.KeyModifier) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: fyne.KeyTab, Modifier: fyne.KeyModifierControl | more}
}
