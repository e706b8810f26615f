package ui

import (
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

func (a *App) buildMenus() {
	a.SetMenus(a.fileMenu(), a.editMenu(), a.findMenu(), a.viewMenu(), a.toolsMenu(), a.library.Menu(), a.helpMenu())
}

// onSave is a command for the save in front. With no test of its own, it applies whenever there is one.
func (a *App) onSave(
	label string, shortcut fyne.Shortcut, do func(*saveTab), applies func(*saveTab) bool,
) shell.Command {
	return shell.Command{Label: label, Shortcut: shortcut, Do: func() { do(a.current()) }, Enabled: func() bool {
		t := a.current()
		return t != nil && (applies == nil || applies(t))
	}}
}

func (a *App) hasTabs() bool { return len(a.Tabs()) > 0 }

// migration returns what migrates the save or the folder in front, or nil if there is nothing to migrate.
func (a *App) migration() func() {
	if t := a.current(); t != nil && t.canMigrate() {
		return t.migrateAndSave
	}
	return a.library.Migration()
}

func (a *App) fileMenu() shell.Menu {
	var recent, examples []shell.Command
	for _, path := range a.Settings.Recent {
		label, _ := look.Body.Fit(filepath.Base(path)+"  –  "+filepath.Dir(path), 480)
		recent = append(recent, shell.Command{Label: label, Do: func() { a.OpenPath(path) }})
	}
	recent = append(recent, shell.Command{Label: "Clear this list", Do: func() {
		a.Settings.Recent = nil
		a.recentChanged()
	}})
	for _, s := range samples {
		examples = append(examples, shell.Command{Label: s.title, Do: func() { a.openSample(s.file) }})
	}
	return shell.Menu{Title: "File", Commands: []shell.Command{
		{Label: "Open…", Shortcut: shell.Key(fyne.KeyO), Do: a.pickSave},
		{Label: "Open folder…", Shortcut: shell.ShiftKey(fyne.KeyO), Do: a.pickFolder},
		{Label: "Open recent", Items: recent},
		{Label: "Open a sample", Items: examples},
		{Label: "All backups", Do: a.openAllBackups},
		{},
		{
			Label:    "Migrate and save…",
			Shortcut: shell.Key(fyne.KeyM),
			Do:       func() { a.migration()() },
			Enabled:  func() bool { return a.migration() != nil },
		},
		a.onSave("Migrate and save as…", nil, func(t *saveTab) { t.writeAs(true) }, (*saveTab).canMigrate),
		a.onSave("Save…", shell.Key(fyne.KeyS), (*saveTab).saveEdits, (*saveTab).canSave),
		a.onSave("Save as…", shell.ShiftKey(fyne.KeyS), (*saveTab).saveAs, (*saveTab).canSaveAs),
		a.onSave("Reload from disk", shell.Key(fyne.KeyR), func(t *saveTab) { t.reload(false) }, (*saveTab).canReload),
		{},
		{Label: "Close tab", Shortcut: shell.Key(fyne.KeyW), Do: func() { a.Close(a.Current()) }, Enabled: a.hasTabs},
		{Label: "Quit", Shortcut: shell.Key(fyne.KeyQ), Do: a.Quit},
	}}
}

func (a *App) editMenu() shell.Menu {
	canRedo := func(t *saveTab) bool { return t.view.RedoLabel != "" }
	redo := a.onSave("Redo", &fyne.ShortcutRedo{}, (*saveTab).redo, canRedo)
	redo.Alias = shell.ShiftKey(fyne.KeyZ)
	return shell.Menu{Title: "Edit", Commands: append([]shell.Command{
		a.onSave(
			"Undo", &fyne.ShortcutUndo{}, (*saveTab).undo, func(t *saveTab) bool { return t.view.UndoLabel != "" },
		), redo, {},
	}, a.rowCommands()...)}
}

func (a *App) findMenu() shell.Menu {
	return shell.Menu{Title: "Find", Commands: []shell.Command{
		a.onSave("Find…", shell.Key(fyne.KeyF), func(t *saveTab) { t.searchBar().openPlain() }, nil),
		a.onSave("Go to path…", shell.Key(fyne.KeyL), (*saveTab).goToPath, nil),
		a.onSave("Query…", shell.ShiftKey(fyne.KeyF), func(t *saveTab) { t.searchBar().open(editor.ByQuery) }, nil),
		{},
		a.onSave("Next hit or change", shell.Key(fyne.KeyG), func(t *saveTab) { t.step(1) }, nil),
		a.onSave("Previous hit or change", shell.ShiftKey(fyne.KeyG), func(t *saveTab) { t.step(-1) }, nil),
	}}
}

// searchBar returns the search of the pane in front. From a pane with no values to search, it turns to Data.
func (t *saveTab) searchBar() *searchBar {
	switch {
	case t.pane() == t.migration && t.migration.showsChanges():
		return t.migration.search
	case t.pane() == t.compare && t.compare.source != nil:
		return t.compare.search
	}
	t.turnTo(dataPaneID)
	return t.data.search
}

func (t *saveTab) goToPath() {
	t.turnTo(dataPaneID)
	t.data.search.open(editor.ByPath)
}

// step goes to the next hit, or in a diff that has none to the next change.
func (t *saveTab) step(by int) {
	stepIn := func(changes *diffview.View, search *searchBar) {
		if search.found.Count > 0 {
			search.step(by)
		} else {
			changes.Step(by)
		}
	}
	switch paneID(t.paneBar.Selected) {
	case migrationPaneID:
		stepIn(t.migration.diff, t.migration.search)
	case dataPaneID:
		t.data.search.step(by)
	case comparePaneID:
		stepIn(t.compare.diff, t.compare.search)
	}
}

func (a *App) viewMenu() shell.Menu {
	var panes, themes []shell.Command
	for i, name := range paneNames {
		panes = append(
			panes,
			a.onSave(name, shell.Key(fyne.KeyName(strconv.Itoa(i+1))), func(t *saveTab) { t.showPane(paneID(i)) }, nil),
		)
	}
	for _, theme := range [][2]string{{"Like the system", look.System}, {"Light", look.Light}, {"Dark", look.Dark}} {
		themes = append(themes, shell.Command{
			Label:   theme[0],
			Do:      func() { a.SetTheme(theme[1]) },
			Checked: func() bool { return a.Settings.Theme == theme[1] },
		})
	}
	step := func(by int) func(*saveTab) {
		return func(t *saveTab) { t.sidebar.path.Select(t.sidebar.path.SelectedRow() + by) }
	}
	ctrlTab := func(more fyne.KeyModifier) fyne.Shortcut {
		return &desktop.CustomShortcut{KeyName: fyne.KeyTab, Modifier: fyne.KeyModifierControl | more}
	}
	return shell.Menu{Title: "View", Commands: slices.Concat(panes, []shell.Command{
		{},
		a.onSave("Next step", shell.Key(fyne.KeyDown), step(1), (*saveTab).canMigrate),
		a.onSave("Previous step", shell.Key(fyne.KeyUp), step(-1), (*saveTab).canMigrate),
		a.onSave("Collapse all", shell.Key(fyne.KeyMinus), (*saveTab).collapseAll, nil),
		{},
		{
			Label:    "Next tab",
			Shortcut: ctrlTab(0),
			Alias:    shell.Key(fyne.KeyPageDown),
			Do:       func() { a.Cycle(1) },
			Enabled:  a.hasTabs,
		},
		{
			Label:    "Previous tab",
			Shortcut: ctrlTab(fyne.KeyModifierShift),
			Alias:    shell.Key(fyne.KeyPageUp),
			Do:       func() { a.Cycle(-1) },
			Enabled:  a.hasTabs,
		},
		{},
		{Label: "Theme", Items: themes},
	})}
}

func (t *saveTab) collapseAll() {
	switch paneID(t.paneBar.Selected) {
	case migrationPaneID:
		t.migration.diff.Tree.CollapseAll()
	case dataPaneID:
		t.data.tree.CollapseAll()
	case comparePaneID:
		t.compare.diff.Tree.CollapseAll()
	}
}

func (a *App) toolsMenu() shell.Menu {
	return shell.Menu{Title: "Tools", Commands: []shell.Command{
		a.onSave("Compare with a file…", shell.Key(fyne.KeyK), func(t *saveTab) { t.compare.pick() }, nil),
		a.onSave("Take the other's value", shell.Key(fyne.KeyT), func(t *saveTab) { t.compare.takeSelected() },
			func(t *saveTab) bool { return t.pane() == t.compare && t.compare.canTake() }),
		{Label: "Find where two runs diverge…", Do: a.library.PickRuns},
		a.onSave("Apply a patch…", nil, (*saveTab).applyPatch, (*saveTab).canEdit),
		a.onSave(
			"Migrate without saving", shell.ShiftKey(fyne.KeyM), (*saveTab).migrateInMemory, (*saveTab).canMigrate,
		),
		{},
		a.onSave("Report for a ticket…", shell.ShiftKey(fyne.KeyR), (*saveTab).report, nil),
	}}
}
