package ui

import (
	"context"
	"errors"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func (d *dataPane) delete() {
	if data := d.target(); data != nil {
		d.tab.apply(editor.Delete(data.Path()), func() {
			d.tab.app.Say("Deleted " + data.Path().String() + ". Undo brings it back.")
		})
	}
}

func (d *dataPane) duplicate() {
	if data := d.target(); data != nil {
		d.tab.apply(editor.Duplicate(data.Path()), func() { d.revealSibling(data, 1) })
	}
}

func (d *dataPane) move(by int) {
	if data := d.target(); data != nil && data.Position+by >= 0 {
		d.tab.apply(editor.Reorder(data.Path(), by), func() { d.revealSibling(data, by) })
	}
}

func (d *dataPane) revealSibling(data *tree.Data, offset int) {
	d.revealChild(data.Parent.Path(), data.Position+offset)
}

func (d *dataPane) revealChild(parent doc.Path, position int) {
	d.tree.Reveal(tree.ToEntry(parent, position))
}

func (d *dataPane) copyPath() {
	if data := d.selected(); data != nil {
		d.tab.app.Copy("Copied the path.", data.Path().String())
	}
}

func (d *dataPane) copyValue(then func()) {
	data := d.selected()
	if data == nil {
		return
	}
	spell := func(context.Context) (string, error) {
		text := data.Value.Pretty()
		if !utf8.ValidString(text) {
			return "", errors.New(keepBytes)
		}
		return text, nil
	}
	work.Quick(d.checking, "Copying", spell, func(text string, err error) {
		if d.tab.app.Fail("This cannot be copied", err) {
			return
		}
		d.tab.app.Copy("Copied as JSON.", text)
		if then != nil && d.selected() == data {
			then()
		}
	})
}

// paste replaces the selected value, unless the clipboard holds one more entry for it.
// Onto text, what is not JSON text is taken as it is.
func (d *dataPane) paste() {
	data := d.target()
	if data == nil {
		return
	}
	text := fyne.CurrentApp().Clipboard().Content()
	view := d.tab.view
	var isEntry bool
	work.Quick(d.checking, "Pasting", func(ctx context.Context) (typedValue, error) {
		in, err := readInput(ctx, view, data.Path(), text, doc.Missing)
		isEntry = input.IsEntryFor(data.Value, in.value)
		if !isEntry && data.Value.Kind() == doc.String && in.value.Kind() != doc.String {
			return readInput(ctx, view, data.Path(), text, doc.String)
		}
		return in, err
	}, func(in typedValue, err error) {
		if d.tab.app.Fail("The clipboard cannot be pasted here", err) {
			return
		}
		if isEntry {
			d.pasteAt(insertion{parent: data, position: atEnd}, text)
			return
		}
		d.tab.apply(editor.Set(data.Path(), in.value), func() { d.tab.app.Say("Pasted. " + in.caution) })
	})
}

// rowCommands act on the selected row of the Data pane in front. They are in the Edit menu and the row's own.
func (a *App) rowCommands() []shell.Command {
	row := func(label string, shortcut fyne.Shortcut, edits bool, do func(*dataPane)) shell.Command {
		return shell.Command{
			Label:    label,
			Shortcut: shortcut,
			Do:       func() { do(a.current().data) },
			Enabled: func() bool {
				t := a.current()
				return t != nil && t.pane() == t.data && t.data.selected() != nil && (!edits || t.canEdit())
			},
		}
	}
	return []shell.Command{
		row("Edit value", shell.Bare(fyne.KeyReturn), true, (*dataPane).editValue),
		row("Edit as JSON…", shell.Key(fyne.KeyE), true, (*dataPane).editAsJSON),
		row("Rename", shell.Bare(fyne.KeyF2), true, (*dataPane).rename),
		row("Set every match…", shell.ShiftKey(fyne.KeyE), true, (*dataPane).askSetAll),
		{},
		row("Cut", &fyne.ShortcutCut{}, true, func(d *dataPane) { d.copyValue(d.delete) }),
		row("Copy", &fyne.ShortcutCopy{}, false, func(d *dataPane) { d.copyValue(nil) }),
		row("Copy path", shell.ShiftKey(fyne.KeyC), false, (*dataPane).copyPath),
		row("Paste over", &fyne.ShortcutPaste{}, true, (*dataPane).paste),
		row("Paste as new…", shell.ShiftKey(fyne.KeyV), true, (*dataPane).pasteAsNew),
		{},
		row("Add…", shell.Key(fyne.KeyN), true, (*dataPane).askAdd),
		row("Duplicate", shell.Key(fyne.KeyD), true, (*dataPane).duplicate),
		row("Move up", shell.AltKey(fyne.KeyUp), true, func(d *dataPane) { d.move(-1) }),
		row("Move down", shell.AltKey(fyne.KeyDown), true, func(d *dataPane) { d.move(1) }),
		row("Delete", shell.Bare(fyne.KeyDelete), true, (*dataPane).delete),
		{},
		row("Mask in reports", nil, false, func(d *dataPane) { d.tab.maskInReports(d.selected().Path()) }),
	}
}
