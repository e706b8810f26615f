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
	host := d.host
	path := data.Path()
	text := ""
	fits := data.Value.Size() <= longestText
	if fits {
		text, fits = look.Fold(spell(data.Value))
	}
	if !fits || strings.Count(text, "\n") > mostLines {
		look.Ask(host.Canvas(), "This is too long to edit as text here",
			"It is "+look.Bytes(int64(data.Value.Size()))+
				". Copy it, change it in any text editor, and bring it back with Edit › Paste over.",
			look.Primary("Copy", func() { d.copyValue(nil) }))
		return
	}
	if !utf8.ValidString(text) {
		look.Tell(host.Canvas(), "This cannot be edited as JSON", keepBytes)
		return
	}
	entry := look.NewCodeEntry(text)
	entry.MultiLine = true
	set := d.setter(path, kind)
	f := host.Form(
		"Edit "+look.Place(path.String()).Text,
		"Apply",
		entry,
		func(ctx context.Context, text string) error { return set(ctx, look.Unfold(text)) },
		host.Refresh,
		entry,
	)
	if look.Unfold(text) != text {
		f.Say(
			look.Muted, "A line that ends in a hooked arrow goes on in the next. That break is not part of the value.",
		)
	}
}

// cautioner stops a form once at each caution, so that the user sees it.
type cautioner struct{ shown string }

func (c *cautioner) stop(text string) error {
	if text == "" || text == c.shown {
		return nil
	}
	c.shown = text
	return shell.Caution(text + " To do it anyway, press the button again.")
}

// setter returns a form's job that sets a value. Its numbers keep the kind that they are typed in.
func (d *dataPane) setter(path doc.Path, kind doc.Kind) func(context.Context, string) error {
	save := d.host.Save
	var cautions cautioner
	return func(ctx context.Context, text string) error {
		in, err := readInput(ctx, save.View(), path, text, kind)
		if err != nil {
			return err
		}
		if err := cautions.stop(in.caution); err != nil {
			return err
		}
		return save.Apply(ctx, editor.SetWith(path, in.value, editor.SetOptions{Exact: true}))
	}
}

// askSetAll sets the hits of the search. With no search, it offers the selected field in every item of its lists.
func (d *dataPane) askSetAll() {
	data := d.target()
	if data == nil {
		return
	}
	search := d.search.search()
	if search.Text == "" {
		search = editor.Search{Mode: editor.ByPath, Text: data.Path().General().String()}
	}
	matches := look.Line()
	pattern := look.NewCodeEntry(search.Text)
	pattern.OnChanged = func(text string) {
		search.Text = text
		d.countMatches(search, matches)
	}
	modes := look.NewChoice(searchModeNames(), func(mode int) {
		search.Mode = editor.SearchMode(mode)
		d.countMatches(search, matches)
	})
	modes.Selected = int(search.Mode)
	value := look.NewCodeEntry("")
	if data.Value.Size() <= longestInline {
		value.Text = editable(data.Value.Compact())
	}

	save := d.host.Save
	var cautions cautioner
	read := func() func(context.Context) error {
		search := search
		text := value.Text
		return func(ctx context.Context) error { return setMatches(ctx, save, search, text, &cautions) }
	}
	done := func() {
		d.host.Refresh()
		look.Focus(d.tree) // in the search field, Ctrl+Z would undo the typing
	}
	d.host.FormOf("Set every match", "Set all", value, read, done,
		modes, pattern, matches, look.Field(`New value: a number, true, false, null, or text in "quotes"`, value))
	d.countMatches(search, matches)
	value.SelectAll()
}

func (d *dataPane) countMatches(search editor.Search, label *look.Label) {
	find := d.finder()
	count := func(ctx context.Context) (editor.Hits, error) { return find(ctx, search) }
	label.Set(look.Faint("Counting…"))
	work.Quick(d.checking, "", count, func(found editor.Hits, err error) {
		if err != nil {
			label.Set(look.Text(look.Sentence(err.Error())).In(look.Bad))
			return
		}
		about := "will be set."
		if search.Mode == editor.ByPath {
			about += " # is every item of a list, and * every field."
		}
		label.Set(look.Strong(look.Count(found.Count, "value")), look.Faint(about))
	})
}

func setMatches(ctx context.Context, save *editor.Save, search editor.Search, text string, cautions *cautioner) error {
	view := save.View()
	style := view.Document.Style
	value, err := input.Parse(text, doc.Missing, &style)
	if err != nil {
		return err
	}
	found, err := view.MatchCautions(ctx, search, value)
	if err != nil {
		return err
	}
	if err := cautions.stop(strings.Join(found, " ")); err != nil {
		return err
	}
	return save.Apply(ctx, editor.SetMatches(search, value))
}
