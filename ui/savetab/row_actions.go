package savetab

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/overview"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/table"
)

// rowAction acts on the selected row.
type rowAction struct {
	label    string
	shortcut fyne.Shortcut
	edits    bool // it is disabled in a read-only save
	several  bool // it also works on several rows, or a range
	do       func(*dataPane)
	inTable  func(*table.Pane) // what the Edit menu's item does under Table; nil if nothing
}

// rowActions is the right-click menu of a row under Data, and the end of the Edit menu. {} is a separator.
func rowActions() []rowAction {
	return []rowAction{
		{
			label: "Edit value", shortcut: shell.Bare(fyne.KeyReturn), edits: true, several: true,
			do: (*dataPane).editValue, inTable: (*table.Pane).Edit,
		},
		{label: "Edit as JSON…", shortcut: shell.Key(fyne.KeyE), edits: true, do: (*dataPane).editAsJSON},
		{label: "Rename", shortcut: shell.Bare(fyne.KeyF2), edits: true, do: (*dataPane).rename},
		{
			label: "Set every match…", shortcut: shell.ShiftKey(fyne.KeyE), edits: true,
			do: (*dataPane).askSetAll, inTable: (*table.Pane).AskChange,
		},
		{},
		{label: "Cut", shortcut: &fyne.ShortcutCut{}, edits: true, several: true, do: (*dataPane).cut},
		{
			label:    "Copy",
			shortcut: &fyne.ShortcutCopy{},
			several:  true,
			do:       (*dataPane).copy,
			inTable:  (*table.Pane).Copy,
		},
		{label: "Copy path", shortcut: shell.ShiftKey(fyne.KeyC), do: (*dataPane).copyPath},
		{label: "Paste over", shortcut: &fyne.ShortcutPaste{}, edits: true, do: (*dataPane).paste},
		{label: "Paste as new…", shortcut: shell.ShiftKey(fyne.KeyV), edits: true, do: (*dataPane).pasteAsNew},
		{
			label:   "Select all",
			several: true,
			do:      func(d *dataPane) { d.tree.SelectAll() },
			inTable: (*table.Pane).SelectAll,
		},
		{},
		{label: "Add…", shortcut: shell.Key(fyne.KeyN), edits: true, do: (*dataPane).askAdd},
		{label: "Duplicate", shortcut: shell.Key(fyne.KeyD), edits: true, do: (*dataPane).duplicate},
		{label: "Move up", shortcut: shell.AltKey(fyne.KeyUp), edits: true, do: func(d *dataPane) { d.move(-1) }},
		{label: "Move down", shortcut: shell.AltKey(fyne.KeyDown), edits: true, do: func(d *dataPane) { d.move(1) }},
		{
			label: "Delete", shortcut: shell.Bare(fyne.KeyDelete), edits: true, several: true,
			do: (*dataPane).delete, inTable: (*table.Pane).Delete,
		},
		{},
		{label: "Show as table", do: func(d *dataPane) { d.showTable(d.selected().Path()) }},
		{label: "Search in here", do: (*dataPane).searchHere},
		{label: "Pin to Overview…", do: func(d *dataPane) { overview.AskPin(d.host, d.selected().Path()) }},
		{label: "Mask in reports", do: func(d *dataPane) { d.maskInReports(d.selected().Path()) }},
	}
}

func (a rowAction) worksIn(d *dataPane) bool {
	if a.edits && !d.host.View.CanEdit() {
		return false
	}
	if d.isSeveral() {
		return a.several
	}
	return d.selected() != nil
}

// rowCommands makes commands of the row actions. bind gives what one does now, or nil.
func rowCommands(bind func(rowAction) func()) []shell.Command {
	var commands []shell.Command
	for _, action := range rowActions() {
		commands = append(commands, shell.Command{
			Label:    action.label,
			Shortcut: action.shortcut,
			Do:       func() { bind(action)() },
			Enabled:  func() bool { return bind(action) != nil },
		})
	}
	return commands
}

func (d *dataPane) commands() []shell.Command { return rowCommands(d.bind) }

func (d *dataPane) bind(a rowAction) func() {
	if !a.worksIn(d) {
		return nil
	}
	return func() { a.do(d) }
}

// EditCommands are the row actions for a menu of the bar. front returns the save in front, or nil.
func EditCommands(front func() *Tab) []shell.Command {
	return rowCommands(func(a rowAction) func() { return a.bind(front()) })
}

// bind returns what the action does in a tab's pane in view, or nil if it does not work there now.
func (a rowAction) bind(t *Tab) func() {
	switch {
	case t == nil || a.edits && !t.View.CanEdit():
	case t.inView == pane.Data:
		return t.data.bind(a)
	case t.inView == table.Name && a.inTable != nil && t.table().HasRows():
		return func() { a.inTable(t.table()) }
	}
	return nil
}
