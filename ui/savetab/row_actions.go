package savetab

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/shell"
)

// rowActions is the right-click menu of a row under Data, and the end of the Edit menu. {} is a separator.
func rowActions() []rowAction {
	return []rowAction{
		{label: "Edit value", shortcut: shell.Bare(fyne.KeyReturn), edits: true, do: (*dataPane).editValue},
		{label: "Edit as JSON…", shortcut: shell.Key(fyne.KeyE), edits: true, do: (*dataPane).editAsJSON},
		{label: "Rename", shortcut: shell.Bare(fyne.KeyF2), edits: true, do: (*dataPane).rename},
		{label: "Set every match…", shortcut: shell.ShiftKey(fyne.KeyE), edits: true, do: (*dataPane).askSetAll},
		{},
		{label: "Cut", shortcut: &fyne.ShortcutCut{}, edits: true, do: func(d *dataPane) { d.copyValue(d.delete) }},
		{label: "Copy", shortcut: &fyne.ShortcutCopy{}, do: func(d *dataPane) { d.copyValue(nil) }},
		{label: "Copy path", shortcut: shell.ShiftKey(fyne.KeyC), do: (*dataPane).copyPath},
		{label: "Paste over", shortcut: &fyne.ShortcutPaste{}, edits: true, do: (*dataPane).paste},
		{label: "Paste as new…", shortcut: shell.ShiftKey(fyne.KeyV), edits: true, do: (*dataPane).pasteAsNew},
		{},
		{label: "Add…", shortcut: shell.Key(fyne.KeyN), edits: true, do: (*dataPane).askAdd},
		{label: "Duplicate", shortcut: shell.Key(fyne.KeyD), edits: true, do: (*dataPane).duplicate},
		{label: "Move up", shortcut: shell.AltKey(fyne.KeyUp), edits: true, do: func(d *dataPane) { d.move(-1) }},
		{label: "Move down", shortcut: shell.AltKey(fyne.KeyDown), edits: true, do: func(d *dataPane) { d.move(1) }},
		{label: "Delete", shortcut: shell.Bare(fyne.KeyDelete), edits: true, do: (*dataPane).delete},
		{},
		{label: "Mask in reports", do: func(d *dataPane) { d.maskInReports(d.selected().Path()) }},
	}
}
