package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// The most that goes in a text field. Fyne lays all of it out again at every key.
const (
	longestText = 32 << 10
	mostLines   = 1000
)

func (d *dataPane) editAsJSON() {
	if data := d.target(); data != nil {
		d.editInDialog(data, doc.Missing, doc.Value.Pretty)
	}
}

func (d *dataPane) editInDialog(data *tree.Data, kind doc.Kind, spell func(doc.Value) string) {
	t, path := d.tab, data.Path()
	text, fits := "", data.Value.Size() <= longestText
	if fits {
		text, fits = look.Fold(spell(data.Value))
	}
	if !fits || strings.Count(text, "\n") > mostLines {
		look.Ask(t.app.Canvas(), "This is too long to edit as text here",
			"It is "+look.Bytes(int64(data.Value.Size()))+". Copy it, change it in any text editor, and bring it back with Edit › Paste over.",
			look.Primary("Copy", func() { d.copyValue(nil) }))
		return
	}
	entry := look.NewCodeEntry(text)
	entry.MultiLine = true
	set := d.setter(func() (doc.Path, doc.Kind, error) { return path, kind, nil })
	f := t.app.form("Edit "+look.Place(path.String()).Text, "Apply", entry, func(ctx context.Context, text string) error { return set(ctx, look.Unfold(text)) }, t.refresh, entry)
	if look.Unfold(text) != text {
		f.Say(look.Muted, "A line that ends in a hooked arrow goes on in the next. That break is not part of the value.")
	}
}

// setter returns a form's job that sets a value. It stops once at each caution, so that the user sees it.
func (d *dataPane) setter(where func() (doc.Path, doc.Kind, error)) func(context.Context, string) error {
	save, warned := d.tab.save, ""
	return func(ctx context.Context, text string) error {
		path, kind, err := where()
		if err != nil {
			return err
		}
		in, err := readInput(ctx, save.View(), path, text, kind)
		if err != nil {
			return err
		}
		if in.caution != warned && in.caution != "" {
			warned = in.caution
			return caution{errors.New(in.caution + " To do it anyway, press the button again.")}
		}
		return save.Apply(ctx, editor.Set(path, in.value))
	}
}

func (d *dataPane) askSetAll() {
	data := d.target()
	if data == nil {
		return
	}
	t, root := d.tab, d.tab.view.Document.Root
	pattern, value, matches := look.NewCodeEntry(data.Path().General().String()), look.NewCodeEntry(""), look.Line()
	if data.Value.Size() <= longestInline {
		value.Text = data.Value.Compact()
	}
	pattern.OnChanged = func(text string) {
		work.Quick(d.checking, "", func(ctx context.Context) (results, error) { return findPath(ctx, root, text) }, func(found results, err error) {
			if err != nil {
				matches.Set(look.Text(look.Sentence(err.Error())).In(look.Bad))
			} else {
				matches.Set(look.Strong(look.Count(found.count, "value")), look.Faint("will be set. # is every item of a list, and * every field."))
			}
		})
	}
	var path string
	set := d.setter(func() (doc.Path, doc.Kind, error) {
		parsed, err := doc.ParsePath(path)
		return parsed, doc.Missing, err
	})
	t.app.formOf("Set every match", "Set all", value, func() func(context.Context) error {
		text := value.Text
		path = pattern.Text
		return func(ctx context.Context) error { return set(ctx, text) }
	}, t.refresh, look.Field("Path", pattern), matches, look.Field(`New value: a number, true, false, null, or text in "quotes"`, value))
	pattern.OnChanged(pattern.Text)
	value.SelectAll()
}

// newKind is what the Add dialog can make.
type newKind struct {
	name  string
	kind  doc.Kind
	empty string
}

var newKinds = []newKind{
	{"Text", doc.String, ""},
	{"Number", doc.Number, "0"},
	{"True / false", doc.Bool, "true"},
	{"List", doc.Array, "[]"},
	{"Fields", doc.Object, "{}"},
	{"Any JSON", doc.Missing, "null"},
}

func (d *dataPane) askAdd()     { d.askInsert("") }
func (d *dataPane) pasteAsNew() { d.askInsert(fyne.CurrentApp().Clipboard().Content()) }

// insertionPoint is inside the selected container if that is open or empty, and otherwise after the selected row.
func (d *dataPane) insertionPoint() (parent *tree.Data, position int) {
	data := d.selected()
	switch {
	case data == nil:
		parent = tree.NewData(d.tab.view.Document.Root)
	case d.tree.SelectedIsOpen() || data.Value.IsContainer() && !data.Branch():
		parent = data
	default:
		return data.Parent, data.Position + 1
	}
	return parent, atEnd
}

const atEnd = 1<<31 - 1

// askInsert adds a field or an item. With pasted text, it asks only for a name, and only if one is needed.
func (d *dataPane) askInsert(pasted string) {
	t := d.tab
	if d.target() == nil && (d.selected() != nil || !t.canEdit()) {
		return
	}
	parent, position := d.insertionPoint()
	path, named := parent.Path(), tree.HoldsFields(parent.Value)
	insert := func(ctx context.Context, key, text string, kind doc.Kind) error {
		if named && key == "" {
			return errors.New("give the field a name")
		}
		style := t.save.View().Document.Style
		value, err := editor.ParseInput(text, kind, &style)
		if err != nil {
			return err
		}
		return t.save.Apply(ctx, editor.Insert(path, position, key, value))
	}
	done := func() {
		t.refresh()
		d.revealChild(path, position)
	}
	name := look.NewCodeEntry("")
	switch {
	case pasted != "" && !named:
		t.change("Pasting", func(ctx context.Context) error { return insert(ctx, "", pasted, doc.Missing) }, done)
	case pasted != "":
		t.app.form("Paste into "+look.Place(path.String()).Text, "Paste", name,
			func(ctx context.Context, key string) error { return insert(ctx, key, pasted, doc.Missing) }, done, look.Field("Name of the new field", name))
	default:
		d.askNew(path, named, insert, done)
	}
}

func (d *dataPane) askNew(path doc.Path, named bool, insert func(context.Context, string, string, doc.Kind) error, done func()) {
	name, value, chosen := look.NewCodeEntry(""), look.NewCodeEntry(""), newKinds[0]
	var names []string
	for _, k := range newKinds {
		names = append(names, k.name)
	}
	kinds := look.NewChoice(names, func(picked int) {
		was := chosen
		if chosen = newKinds[picked]; strings.TrimSpace(value.Text) == was.empty {
			value.SetText(chosen.empty)
		}
	})
	title, first, fields := "Add an item to ", value, []fyne.CanvasObject{look.Field("Type", kinds), look.Field("Value", value)}
	if named {
		title, first, fields = "Add a field to ", name, slices.Insert(fields, 0, look.Field("Name", name))
	}
	d.tab.app.formOf(title+look.Place(path.String()).Text, "Add", first, func() func(context.Context) error {
		key, text, kind := name.Text, value.Text, chosen.kind
		return func(ctx context.Context) error { return insert(ctx, key, text, kind) }
	}, done, fields...)
}
