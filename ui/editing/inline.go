package editing

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/bulk"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// longestInline is the largest text that is edited in its row.
const longestInline = 200

// Edit opens the editor that fits a value of the selected row, which may be missing.
func (e *Editor) Edit(path doc.Path, v doc.Value, column int) {
	switch {
	case input.TypeAt(e.host.View.Document, path).Opaque:
		e.host.Say(look.Sentence(input.ErrOpaque.Error()))
	case v.IsContainer():
		e.EditAsJSON(path, v)
	case v.Kind() == doc.Bool:
		e.host.Apply(editor.Set(path, doc.Boolean(!v.IsTrue())), nil)
	case v.Kind() == doc.String && v.Size() <= longestText && !utf8.ValidString(v.Raw()):
		e.editInline(path, v, doc.String, column)
		e.rows.Hint(look.Warn, TypeAfresh)
	case v.Kind() == doc.String && (v.Size() > longestInline || strings.ContainsAny(v.Text(), "\r\n")):
		e.editInDialog(path, v, doc.String, doc.Value.Text)
	case !v.IsData():
		e.editInline(path, v, doc.Missing, column)
		e.rows.Hint(look.Muted, `Type a number, true, false, or text in "quotes".`)
	default:
		e.editInline(path, v, v.Kind(), column)
	}
}

// inlineEdit is a value being typed in its row.
type inlineEdit struct {
	*Editor
	path    doc.Path
	kind    doc.Kind
	initial string
	entry   *look.Entry
	warned  string // the caution that the user has been shown
}

func (e *Editor) editInline(path doc.Path, v doc.Value, kind doc.Kind, column int) {
	edit := &inlineEdit{Editor: e, path: path, kind: kind, initial: InitialText(v.Text())}
	edit.entry = look.NewCodeEntry(edit.initial)
	edit.entry.OnChanged = func(string) { edit.check(func(Input) {}) }
	edit.entry.OnSubmitted = func(string) { edit.submit() }
	e.rows.Edit(column, edit.entry, edit.leave)
	e.host.Refresh()
}

// check shows the hint for what is typed, and calls valid if that is a value.
func (e *inlineEdit) check(valid func(Input)) {
	text := e.entry.Text
	view := e.host.View
	read := func(ctx context.Context) (Input, error) { return ReadInput(ctx, view, e.path, text, e.kind) }
	work.Quick(e.checking, "", read, func(in Input, err error) {
		if e.rows.Editing() != e.entry {
			return
		}
		if err != nil {
			e.rows.Hint(look.Bad, look.Complaint(err))
			return
		}
		switch {
		case in.Caution != "":
			e.rows.Hint(look.Warn, in.Caution+" Press Enter to keep it, or Esc to leave the value as it was.")
		case in.Remark != "":
			e.rows.Hint(look.Muted, in.Remark)
		case e.kind == doc.Number && bulk.IsArithmetic(text):
			e.rows.Hint(look.Muted, "That makes "+display.Grouped(in.Value.Raw())+".")
		default:
			e.rows.Hint(look.Plain, "")
		}
		valid(in)
		e.warned = in.Caution
	})
}

// submit sets the value, unless that would skip a caution that the user has not had the chance to see.
func (e *inlineEdit) submit() {
	if e.entry.Text == e.initial {
		e.rows.EndEdit()
		return
	}
	e.check(func(in Input) {
		if in.Caution == "" || in.Caution == e.warned {
			e.rows.EndEdit()
			e.host.Apply(editor.Set(e.path, in.Value), nil)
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
	work.Queue(host.Changing, "Setting "+e.path.String(), func(ctx context.Context) (Input, error) {
		in, err := ReadInput(ctx, host.Save.View(), e.path, text, e.kind)
		if err == nil {
			err = host.Save.Apply(ctx, editor.Set(e.path, in.Value))
		}
		return in, err
	}, func(in Input, err error) {
		host.Refresh()
		if err != nil {
			host.Say(e.path.String() + " was left as it was. " + shell.Explain(err))
		} else if said := cmp.Or(in.Caution, in.Remark); said != "" {
			host.Say(said)
		}
	})
}
