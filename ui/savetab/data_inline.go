package savetab

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// longestInline is the largest text that is edited in its row.
const longestInline = 200

const longestName = 1000

// A text field and the clipboard turn bytes that are not UTF-8 into U+FFFD, so such text is never put in either.
const (
	typeAfresh = "This text is not UTF-8, so it cannot be changed in part. What you type replaces all of it."
	keepBytes  = "It holds text that is not UTF-8, whose bytes would be spoilt. " +
		"You can still edit each value in its row, and duplicate or move it."
)

// editable returns the text that a field starts with.
func editable(text string) string {
	if !utf8.ValidString(text) {
		return ""
	}
	return text
}

// typedValue is what the user typed, as a value, and what they should know before setting it.
type typedValue struct {
	value   doc.Value
	caution string
}

func readInput(ctx context.Context, view *editor.View, path doc.Path, text string, kind doc.Kind) (typedValue, error) {
	style := view.Document.Style
	value, err := input.Parse(text, kind, &style)
	if err != nil {
		return typedValue{}, err
	}
	return typedValue{value: value, caution: strings.Join(view.Cautions(ctx, path, value), " ")}, nil
}

// editValue opens the editor that fits the selected value.
func (d *dataPane) editValue() {
	data := d.target()
	if data == nil {
		return
	}
	v := data.Value
	switch {
	case v.IsContainer():
		d.editAsJSON()
	case v.Kind() == doc.Bool:
		d.host.Apply(editor.Set(data.Path(), doc.Boolean(!v.IsTrue())), nil)
	case v.Kind() == doc.String && v.Size() <= longestText && !utf8.ValidString(v.Raw()):
		d.editInline(data, doc.String)
		d.tree.Hint(look.Warn, typeAfresh)
	case v.Kind() == doc.String && (v.Size() > longestInline || strings.ContainsAny(v.Text(), "\r\n")):
		d.editInDialog(data, doc.String, doc.Value.Text)
	case v.Kind() == doc.Null:
		d.editInline(data, doc.Missing)
		d.tree.Hint(look.Muted, `Type a number, true, false, or text in "quotes".`)
	default:
		d.editInline(data, v.Kind())
	}
}

// inlineEdit is a value being typed in its row.
type inlineEdit struct {
	*dataPane
	path    doc.Path
	kind    doc.Kind
	initial string
	entry   *look.Entry
	warned  string // the caution that the user has been shown
}

func (d *dataPane) editInline(data *tree.Data, kind doc.Kind) {
	e := &inlineEdit{dataPane: d, path: data.Path(), kind: kind, initial: editable(data.Value.Text())}
	e.entry = look.NewCodeEntry(e.initial)
	e.entry.OnChanged = func(string) { e.check(func(typedValue) {}) }
	e.entry.OnSubmitted = func(string) { e.submit() }
	d.tree.Edit(1, e.entry, e.leave)
	d.host.Refresh()
}

// check shows the hint for what is typed, and calls valid if that is a value.
func (e *inlineEdit) check(valid func(typedValue)) {
	text := e.entry.Text
	view := e.host.View
	read := func(ctx context.Context) (typedValue, error) { return readInput(ctx, view, e.path, text, e.kind) }
	work.Quick(e.checking, "", read, func(in typedValue, err error) {
		if e.tree.Editing() != e.entry {
			return
		}
		if err != nil {
			e.tree.Hint(look.Bad, "✗ "+look.Sentence(err.Error()))
			return
		}
		if in.caution == "" {
			e.tree.Hint(look.Plain, "")
		} else {
			e.tree.Hint(look.Warn, in.caution+" Press Enter to keep it, or Esc to leave the value as it was.")
		}
		valid(in)
		e.warned = in.caution
	})
}

// submit sets the value, unless that would skip a caution that the user has not had the chance to see.
func (e *inlineEdit) submit() {
	if e.entry.Text == e.initial {
		e.tree.EndEdit()
		return
	}
	e.check(func(in typedValue) {
		if in.caution == "" || in.caution == e.warned {
			e.tree.EndEdit()
			e.host.Apply(editor.Set(e.path, in.value), nil)
		}
	})
}

// leave keeps what was typed when the user moves on without pressing Enter.
func (e *inlineEdit) leave() {
	text := e.entry.Text
	host := e.host
	if text == e.initial {
		return
	}
	work.Queue(host.Changing, "Setting "+e.path.String(), func(ctx context.Context) (typedValue, error) {
		in, err := readInput(ctx, host.Save.View(), e.path, text, e.kind)
		if err == nil {
			err = host.Save.Apply(ctx, editor.Set(e.path, in.value))
		}
		return in, err
	}, func(in typedValue, err error) {
		host.Refresh()
		if err != nil {
			host.Say(e.path.String() + " was left as it was. " + shell.Explain(err))
		} else if in.caution != "" {
			host.Say(in.caution)
		}
	})
}

func (d *dataPane) rename() {
	data := d.target()
	if data == nil {
		return
	}
	if !data.IsMember() {
		d.host.Say("An item of a list has a position and no name. Move it up or down instead.")
		return
	}
	key := data.Entry.Key()
	if len(key) > longestName {
		d.host.Say("This name is too long to edit here.")
		return
	}
	initial := editable(key)
	entry := look.NewCodeEntry(initial)
	commit := func(done func()) {
		if entry.Text != initial {
			d.host.Apply(editor.Rename(data.Path(), entry.Text), done)
		}
	}
	entry.OnSubmitted = func(string) {
		d.tree.EndEdit()
		commit(func() { d.revealSibling(data, 0) })
	}
	d.tree.Edit(0, entry, func() { commit(nil) })
	if initial != key {
		d.tree.Hint(look.Warn, typeAfresh)
	}
}
