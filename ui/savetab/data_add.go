package savetab

import (
	"cmp"
	"context"
	"errors"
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

// newKind is what the Add dialog can make.
type newKind struct {
	name  string
	kind  doc.Kind
	blank string // what an empty field stands for
}

var newKinds = []newKind{
	{name: "Text", kind: doc.String},
	{name: "Number", kind: doc.Number, blank: "0"},
	{name: "True / false", kind: doc.Bool, blank: "true"},
	{name: "List", kind: doc.Array, blank: "[]"},
	{name: "Fields", kind: doc.Object, blank: "{}"},
	{name: "Any JSON", kind: doc.Missing, blank: "null"},
}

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

func (d *dataPane) insert(ctx context.Context, at input.Slot, key, text string, kind doc.Kind) error {
	if needsName(at) && key == "" {
		return errors.New("give the field a name")
	}
	save := d.host.Save
	value, err := at.Parse(text, kind, save.View().Document.Style)
	if err != nil {
		return err
	}
	return save.Apply(ctx, editor.Insert(at.Path, at.Position, key, value))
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

func (d *dataPane) showInserted(at input.Slot) {
	d.host.Refresh()
	d.revealChild(at.Path, at.Position)
	d.host.Say("Added to " + placeOf(at) + ".")
}

// pasteAt adds JSON text as an entry. It asks for a name if one is needed.
func (d *dataPane) pasteAt(at input.Slot, text string) {
	paste := func(ctx context.Context, key string) error { return d.insert(ctx, at, key, text, doc.Missing) }
	done := func() { d.showInserted(at) }
	if !needsName(at) {
		d.host.Change("Pasting", func(ctx context.Context) error { return paste(ctx, "") }, done)
		return
	}
	name := look.NewCodeEntry("")
	d.host.Form("Paste into "+placeOf(at), "Paste", name, paste, done, look.Field("Name of the new field", name))
}

func (d *dataPane) askAdd() {
	selection, ok := d.selectionForAdding()
	if !ok {
		return
	}
	at := selection.AddSlot()
	siblings := func(context.Context) (doc.Kind, error) { return input.EntryKind(at.Container), nil }
	work.Quick(d.checking, "Reading", siblings, func(kind doc.Kind, _ error) { d.askNew(at, kind) })
}

func (d *dataPane) askNew(at input.Slot, siblings doc.Kind) {
	name := look.NewCodeEntry("")
	value := newValueField(siblings)
	title := "Add an item to "
	first := value.entry
	fields := []fyne.CanvasObject{look.Field("Type", value.kinds), look.Field("Value", value.entry)}
	if needsName(at) {
		title = "Add a field to "
		first = name
		fields = slices.Insert(fields, 0, look.Field("Name", name))
	}
	read := func() func(context.Context) error {
		key := name.Text
		text, kind := value.read()
		return func(ctx context.Context) error { return d.insert(ctx, at, key, text, kind) }
	}
	d.host.FormOf(title+placeOf(at), "Add", first, read, func() { d.showInserted(at) }, fields...)
}

// valueField is a new value with its type. That starts as the siblings' kind. If they share none, it follows what is
// typed until the user chooses one.
type valueField struct {
	entry   *look.Entry
	kinds   *look.Choice
	follows bool
}

func newValueField(siblings doc.Kind) *valueField {
	f := &valueField{entry: look.NewCodeEntry(""), follows: siblings == doc.Missing}
	var names []string
	for _, k := range newKinds {
		names = append(names, k.name)
	}
	f.kinds = look.NewChoice(names, func(picked int) {
		f.follows = false
		f.show(newKinds[picked].kind)
	})
	f.entry.OnChanged = f.follow
	f.show(cmp.Or(siblings, doc.String))
	return f
}

func (f *valueField) follow(text string) {
	if !f.follows {
		return
	}
	kind := input.TypedKind(text)
	if kind == doc.Null || strings.HasPrefix(text, `"`) {
		kind = doc.Missing
	}
	f.show(kind)
}

func (f *valueField) show(kind doc.Kind) {
	f.kinds.Selected = slices.IndexFunc(newKinds, func(k newKind) bool { return k.kind == kind })
	f.kinds.Refresh()
	f.entry.SetPlaceHolder(newKinds[f.kinds.Selected].blank)
}

func (f *valueField) read() (text string, kind doc.Kind) {
	selected := newKinds[f.kinds.Selected]
	return cmp.Or(f.entry.Text, selected.blank), selected.kind
}
