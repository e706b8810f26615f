package savetab

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/editing"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// editValue opens the editor that fits the selected value, or the form for several.
func (d *dataPane) editValue() {
	if d.isSeveral() {
		d.askChange()
	} else if data := d.target(); data != nil {
		d.values.Edit(data.Path(), data.Value, valueColumn)
	}
}

func (d *dataPane) editAsJSON() {
	if data := d.target(); data != nil {
		d.values.EditAsJSON(data.Path(), data.Value)
	}
}

func (d *dataPane) delete() {
	if d.isSeveral() {
		d.values.Delete(d.selection())
	} else if data := d.target(); data != nil {
		d.host.Apply(editor.Delete(data.Path()), func() {
			d.host.Say("Deleted " + data.Path().String() + ". Undo brings it back.")
		})
	}
}

func (d *dataPane) duplicate() {
	data := d.target()
	if data == nil {
		return
	}
	d.host.Apply(editor.Duplicate(data.Path()), func() {
		if data.IsMember() && data.Value.IsLoneItem() { // it has become a list of two
			d.revealChild(data.Path(), 1)
			return
		}
		d.revealSibling(data, 1)
	})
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

func (d *dataPane) copy() { d.values.Copy(d.selection(), nil) }

func (d *dataPane) cut() {
	targets := d.selection()
	if d.isSeveral() {
		d.values.Copy(targets, func() { d.values.Delete(targets) })
		return
	}
	data := d.selected()
	d.values.Copy(targets, func() {
		if d.selected() == data && !d.isSeveral() {
			d.delete()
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
	clipping := *d.host.Clipping
	var isEntry bool
	work.Quick(d.checking, "Pasting", func(ctx context.Context) (editing.Input, error) {
		in, err := editing.ReadInput(ctx, view, data.Path(), text, doc.Missing)
		isEntry = input.IsEntryFor(data.Value, in.Value)
		if !isEntry && data.Value.Kind() == doc.String && in.Value.Kind() != doc.String {
			return editing.ReadInput(ctx, view, data.Path(), text, doc.String)
		}
		if in.Value.IsContainer() { // a plain value takes the type of its place
			in.Value = clipping.AsCopied(view.Document, text, in.Value)
		}
		return in, err
	}, func(in editing.Input, err error) {
		if d.host.Fail("The clipboard cannot be pasted here", err) {
			return
		}
		if isEntry {
			d.pasteAt(input.EndOf(data.Path(), data.Value), text)
			return
		}
		d.host.Apply(editor.Set(data.Path(), in.Value), func() { d.host.Say("Pasted. " + in.Caution) })
	})
}
