package savetab

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func needsName(at input.Slot) bool { return tree.HoldsFields(at.Container) }
func placeOf(at input.Slot) string { return look.Place(at.Path.String()).Text }

// selectionForAdding describes the selected row, or with none the whole save.
// It is false, after saying why, if nothing can be added now.
func (d *dataPane) selectionForAdding() (input.Selection, bool) {
	data := d.target()
	if data == nil {
		whole := input.Selection{Value: d.host.View.Document.Root, HoldsJSON: true}
		return whole, d.selected() == nil && d.host.View.CanEdit()
	}
	return input.Selection{
		Path:       data.Path(),
		Value:      data.Value,
		Slot:       input.Slot{Path: data.Parent.Path(), Container: data.Parent.Value, Position: data.Position},
		HoldsJSON:  data.Branch(),
		ClosedItem: !data.IsMember() && !d.tree.SelectedIsOpen(),
	}, true
}

// insert adds an entry, unless the save's format could not hold it.
func (d *dataPane) insert(ctx context.Context, at input.Slot, key string, value doc.Value) error {
	if needsName(at) && key == "" {
		return errors.New("give the field a name")
	}
	edit := editor.Insert(at.Path, at.Position, key, value)
	if strings.HasPrefix(at.Container.Member(key).Type(), doc.Repeats) { // one more element of that name
		edit = editor.Insert(at.Path.Join(doc.Key(key)), math.MaxInt32, "", value)
	}
	save := d.host.Save
	view := save.View()
	after, _, err := view.Try(ctx, edit)
	if err != nil {
		return err
	}
	if err := checkFormat(view, after); err != nil {
		return err
	}
	return save.Apply(ctx, edit)
}

// pasteAsNew adds the clipboard as an entry.
func (d *dataPane) pasteAsNew() {
	text := fyne.CurrentApp().Clipboard().Content()
	if text == "" {
		d.askAdd()
		return
	}
	selection, ok := d.selectionForAdding()
	if !ok {
		return
	}
	findSlot := func(context.Context) (input.Slot, error) { return selection.PasteSlot(text) }
	work.Quick(d.checking, "Pasting", findSlot, func(at input.Slot, err error) {
		if !d.host.Fail("The clipboard cannot be pasted here", err) {
			d.pasteAt(at, text)
		}
	})
}

func (d *dataPane) showInserted(at input.Slot, key string) {
	d.host.Refresh()
	if at.Container.Member(key).Exists() {
		d.revealChild(at.Path.Join(doc.Key(key)), math.MaxInt32)
	} else {
		d.revealChild(at.Path, at.Position)
	}
	d.host.Say("Added to " + placeOf(at) + ".")
}

// pasteAt adds JSON text as an entry. It asks for a name if one is needed.
func (d *dataPane) pasteAt(at input.Slot, text string) {
	var name string
	clipping := *d.host.Clipping
	document := d.host.View.Document
	paste := func(ctx context.Context, key string) error {
		value, err := input.Parse(text, doc.Missing, nil)
		if err != nil {
			return err
		}
		name = key
		if value.IsContainer() || needsName(at) { // a plain item takes the type of its list
			value = clipping.AsCopied(document, text, value)
		}
		return d.insert(ctx, at, key, value)
	}
	done := func() { d.showInserted(at, name) }
	if !needsName(at) {
		d.host.Change("Pasting", func(ctx context.Context) error { return paste(ctx, "") }, done)
		return
	}
	entry := look.NewCodeEntry("")
	d.host.Form("Paste into "+placeOf(at), "Paste", entry, paste, done, look.Field("Name of the new field", entry))
}

func (d *dataPane) askAdd() {
	selection, ok := d.selectionForAdding()
	if !ok {
		return
	}
	at := selection.AddSlot()
	document := d.host.View.Document
	choices := func(context.Context) (input.NewEntry, error) { return input.NewEntryAt(document, at), nil }
	work.Quick(d.checking, "Reading", choices, func(entry input.NewEntry, err error) {
		if !d.host.Fail("Nothing can be added here", err) {
			d.askNew(entry)
		}
	})
}

func (d *dataPane) askNew(entry input.NewEntry) {
	at := entry.Slot
	name := look.NewCodeEntry("")
	value := newValueField(entry)
	title := "Add an item to "
	first := value.entry
	fields := []fyne.CanvasObject{look.Field("Type", value.types), look.Field("Value", value.entry)}
	if needsName(at) {
		title = "Add a field to "
		first = name
		fields = slices.Insert(fields, 0, look.Field("Name", name))
	}
	var key string
	read := func() func(context.Context) error {
		key = name.Text
		value.form.Focus = first
		if key != "" { // then a refusal is most likely of the value
			value.form.Focus = value.entry
		}
		text := value.entry.Text
		chosen := entry.Types[value.chosen]
		return func(ctx context.Context) error {
			v, _, err := entry.Read(text, chosen)
			if err != nil {
				return err
			}
			return d.insert(ctx, at, key, v)
		}
	}
	value.form = d.host.FormOf(title+placeOf(at), "Add", first, read, func() { d.showInserted(at, key) }, fields...)
}
