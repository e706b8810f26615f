package savetab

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
		d.host.Apply(editor.Delete(data.Path()), func() {
			d.host.Say("Deleted " + data.Path().String() + ". Undo brings it back.")
		})
	}
}

func (d *dataPane) duplicate() {
	if data := d.target(); data != nil {
		d.host.Apply(editor.Duplicate(data.Path()), func() { d.revealSibling(data, 1) })
	}
}

func (d *dataPane) move(by int) {
	if data := d.target(); data != nil && data.Position+by >= 0 {
		d.host.Apply(editor.Reorder(data.Path(), by), func() { d.revealSibling(data, by) })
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
		d.host.Copy("Copied the path.", data.Path().String())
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
		if d.host.Fail("This cannot be copied", err) {
			return
		}
		d.host.Copy("Copied as JSON.", text)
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
	view := d.host.View
	var isEntry bool
	work.Quick(d.checking, "Pasting", func(ctx context.Context) (typedValue, error) {
		in, err := readInput(ctx, view, data.Path(), text, doc.Missing)
		isEntry = input.IsEntryFor(data.Value, in.value)
		if !isEntry && data.Value.Kind() == doc.String && in.value.Kind() != doc.String {
			return readInput(ctx, view, data.Path(), text, doc.String)
		}
		return in, err
	}, func(in typedValue, err error) {
		if d.host.Fail("The clipboard cannot be pasted here", err) {
			return
		}
		if isEntry {
			d.pasteAt(input.EndOf(data.Path(), data.Value), text)
			return
		}
		d.host.Apply(editor.Set(data.Path(), in.value), func() { d.host.Say("Pasted. " + in.caution) })
	})
}

// rowAction acts on the selected row.
type rowAction struct {
	label    string
	shortcut fyne.Shortcut
	edits    bool // it is disabled in a read-only save
	do       func(*dataPane)
}

// rowCommands binds the row actions to the Data pane that is in view. inView returns nil if none is.
func rowCommands(inView func() *dataPane) []shell.Command {
	var commands []shell.Command
	for _, action := range rowActions() {
		commands = append(commands, shell.Command{
			Label:    action.label,
			Shortcut: action.shortcut,
			Do:       func() { action.do(inView()) },
			Enabled: func() bool {
				d := inView()
				return d != nil && d.selected() != nil && (!action.edits || d.host.View.CanEdit())
			},
		})
	}
	return commands
}

func (d *dataPane) commands() []shell.Command { return rowCommands(func() *dataPane { return d }) }
