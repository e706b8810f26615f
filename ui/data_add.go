package ui

import (
	"cmp"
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

// insertion is where a new entry goes.
type insertion struct {
	parent   *tree.Data
	position int
}

const atEnd = math.MaxInt32

func (at insertion) needsName() bool { return tree.HoldsFields(at.parent.Value) }
func (at insertion) place() string   { return look.Place(at.parent.Path().String()).Text }

// insertionPoint is inside the selected container, open or closed, and after any other row.
// It is false, after saying why, if nothing can be added now.
func (d *dataPane) insertionPoint() (insertion, bool) {
	data := d.target()
	switch {
	case data == nil && (d.selected() != nil || !d.tab.canEdit()):
		return insertion{}, false
	case data == nil:
		return insertion{parent: tree.NewData(d.tab.view.Document.Root), position: atEnd}, true
	case data.Value.IsContainer() || data.Branch():
		return insertion{parent: data, position: atEnd}, true
	}
	return insertion{parent: data.Parent, position: data.Position + 1}, true
}

func (d *dataPane) insert(ctx context.Context, at insertion, key, text string, kind doc.Kind) error {
	if at.needsName() && key == "" {
		return errors.New("give the field a name")
	}
	save := d.tab.save
	style := save.View().Document.Style
	value, err := input.Parse(text, kind, &style)
	if err != nil {
		return err
	}
	if kind == doc.Number {
		value = input.LikeSiblings(at.parent.Value, value, &style)
	}
	return save.Apply(ctx, editor.Insert(at.parent.Path(), at.position, key, value))
}

func (d *dataPane) showInserted(at insertion) {
	d.tab.refresh()
	d.revealChild(at.parent.Path(), at.position)
	d.tab.app.Say("Added to " + at.place() + ".")
}

// pasteAsNew adds the clipboard as an entry. Pasted on a closed item that is like it, it is the next item of that list.
func (d *dataPane) pasteAsNew() {
	text := fyne.CurrentApp().Clipboard().Content()
	if text == "" {
		d.askAdd()
		return
	}
	at, ok := d.insertionPoint()
	if !ok {
		return
	}
	item := d.selected()
	if item != at.parent || item.IsMember() || d.tree.SelectedIsOpen() {
		d.pasteAt(at, text)
		return
	}
	goesInside := func(context.Context) (bool, error) {
		pasted, err := input.Parse(text, doc.Missing, new(doc.Style))
		return input.IsEntryFor(item.Value, pasted), err
	}
	work.Quick(d.checking, "Pasting", goesInside, func(inside bool, err error) {
		if d.tab.app.Fail("The clipboard cannot be pasted here", err) {
			return
		}
		if !inside {
			at = insertion{parent: item.Parent, position: item.Position + 1}
		}
		d.pasteAt(at, text)
	})
}

// pasteAt adds JSON text as an entry. It asks for a name if one is needed.
func (d *dataPane) pasteAt(at insertion, text string) {
	paste := func(ctx context.Context, key string) error { return d.insert(ctx, at, key, text, doc.Missing) }
	done := func() { d.showInserted(at) }
	if !at.needsName() {
		d.tab.change("Pasting", func(ctx context.Context) error { return paste(ctx, "") }, done)
		return
	}
	name := look.NewCodeEntry("")
	d.tab.app.form("Paste into "+at.place(), "Paste", name, paste, done, look.Field("Name of the new field", name))
}

func (d *dataPane) askAdd() {
	at, ok := d.insertionPoint()
	if !ok {
		return
	}
	siblings := func(context.Context) (doc.Kind, error) { return input.EntryKind(at.parent.Value), nil }
	work.Quick(d.checking, "Reading", siblings, func(kind doc.Kind, _ error) { d.askNew(at, kind) })
}

func (d *dataPane) askNew(at insertion, siblings doc.Kind) {
	name := look.NewCodeEntry("")
	value := newValueField(siblings)
	title := "Add an item to "
	first := value.entry
	fields := []fyne.CanvasObject{look.Field("Type", value.kinds), look.Field("Value", value.entry)}
	if at.needsName() {
		title = "Add a field to "
		first = name
		fields = slices.Insert(fields, 0, look.Field("Name", name))
	}
	read := func() func(context.Context) error {
		key := name.Text
		text, kind := value.read()
		return func(ctx context.Context) error { return d.insert(ctx, at, key, text, kind) }
	}
	d.tab.app.formOf(title+at.place(), "Add", first, read, func() { d.showInserted(at) }, fields...)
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
	chosen := newKinds[f.kinds.Selected]
	return cmp.Or(f.entry.Text, chosen.blank), chosen.kind
}
