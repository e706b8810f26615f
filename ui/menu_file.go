package ui

import (
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/backups"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) fileMenu() shell.Menu {
	canSaveAs := func(t *savetab.Tab) bool { return t.View.CanSaveAs() }
	canReload := func(t *savetab.Tab) bool { return t.View.HasFile() && !t.View.IsBackup() }
	return shell.Menu{Title: "File", Commands: []shell.Command{
		{Label: "Open…", Shortcut: shell.Key(fyne.KeyO), Do: a.pickSave},
		{Label: "Open folder…", Shortcut: shell.ShiftKey(fyne.KeyO), Do: a.pickFolder},
		{Label: "Open from the clipboard", Do: a.openClipboard},
		{Label: "Find my saves", Do: a.folders.Search},
		{Label: "Open recent", Items: a.recentCommands()},
		{Label: "Open a sample", Items: a.sampleCommands()},
		{Label: "All backups", Do: func() { backups.OpenAll(a.backups) }},
		{},
		{
			Label:    "Migrate and save…",
			Shortcut: shell.Key(fyne.KeyM),
			Do:       func() { a.migration()() },
			Enabled:  func() bool { return a.migration() != nil },
		},
		a.onSave("Migrate and save as…", nil, (*savetab.Tab).MigrateAndSaveAs, canMigrate),
		a.onSave("Save…", shell.Key(fyne.KeyS), (*savetab.Tab).SaveEdits, (*savetab.Tab).CanSave),
		a.onSave("Save as…", shell.ShiftKey(fyne.KeyS), (*savetab.Tab).SaveAs, canSaveAs),
		a.onSave("Copy as code", nil, (*savetab.Tab).CopyAsCode, canEdit),
		a.onSave("Reload from disk", shell.Key(fyne.KeyR), func(t *savetab.Tab) { t.Reload(false) }, canReload),
		{},
		{Label: "Close tab", Shortcut: shell.Key(fyne.KeyW), Do: func() { a.Close(a.Current()) }, Enabled: a.hasTabs},
		{Label: "Quit", Shortcut: shell.Key(fyne.KeyQ), Do: a.Quit, IsQuit: true},
	}}
}

// migration returns what migrates the save or the folder in front, or nil if there is nothing to migrate.
func (a *App) migration() func() {
	if t := a.FrontSave(); t != nil && canMigrate(t) {
		return t.MigrateAndSave
	}
	return a.folders.Migration()
}

func (a *App) recentCommands() []shell.Command {
	var commands []shell.Command
	for _, path := range a.Settings.Recent {
		label, _ := look.Body.Fit(filepath.Base(path)+"  –  "+filepath.Dir(path), 480)
		commands = append(commands, shell.Command{Label: label, Do: func() { a.OpenPath(path) }})
	}
	return append(commands, shell.Command{Label: "Clear this list", Do: func() {
		a.Settings.Recent = nil
		a.recentChanged()
	}})
}

func (a *App) sampleCommands() []shell.Command {
	var commands []shell.Command
	for _, sample := range Samples {
		commands = append(commands, shell.Command{Label: sample.Title, Do: func() { a.openSample(sample.File) }})
	}
	return commands
}
