// Package findings words notes and problems as rows: a sign, a line, and the reason beneath.
package findings

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// Consent labels the box that accepts the notes that need it.
const Consent = "I have read the notes that must be accepted, and accept what they say"

// AskConsent has a dialog ask that some notes be accepted, and returns their reasons for its text.
func AskConsent(dialog *look.Dialog, notes []note.Note) (reasons []look.Span) {
	const mostShown = 4 // a batch may have one for each save
	for _, n := range notes[:min(len(notes), mostShown)] {
		reasons = append(reasons, look.Text(n.Why).In(look.Bad))
		dialog.Consent = Consent
	}
	if more := len(notes) - mostShown; more > 0 {
		reasons = append(reasons, look.Text("And "+look.Count(more, "more such note")+".").In(look.Bad))
	}
	return reasons
}

// NewList returns a list for such rows.
func NewList(runner *work.Runner, placeholder string) *tree.View {
	list := tree.NewList(runner, tree.Column{Weight: 1})
	list.Gutter = true
	list.Placeholder = placeholder
	return list
}

// Remark is a row under its tone's sign.
func Remark(tone look.Tone, detail string, line ...look.Span) tree.Row {
	return tree.Row{Sign: look.Sign(tone), Cells: []tree.Cell{line}, Detail: detail}
}

// Note is a lossy note. in, if not empty, says where its values are, such as "3 saves".
func Note(n note.Note, in string) tree.Row {
	tone := diffview.ToneOf(n)
	word := look.Capital(diffview.KindWord(n.Kind))
	if n.Confirm {
		word += ", must be accepted"
	}
	line := tree.Cell{look.Strong(word).In(tone), look.Place(n.Path.String())}
	if editor.Placeless(n) {
		line[1] = look.Text(editor.NoPlace)
	}
	if len(n.Also) > 0 {
		line = append(line, look.Text("and "+look.Count(len(n.Also), "more path")))
	}
	values := "· " + look.Count(n.Count, "value")
	if in != "" {
		line = append(line, look.Faint(values+" in "+in))
	} else if n.Count > 1 {
		line = append(line, look.Faint(values))
	}
	if n.Step != "" {
		line = append(line, look.Faint("· "+n.Step))
	}
	return tree.Row{Sign: look.Sign(look.Warn).In(tone), Cells: []tree.Cell{line}, Detail: n.Why}
}

// Problem is what a check found. after, such as ", blocks saving", follows the severity.
func Problem(p note.Problem, after string) tree.Row {
	tone := ToneOf(p.Severity)
	return Remark(
		tone,
		look.Sentence(p.Message),
		look.Strong(look.Capital(string(p.Severity))+after).In(tone),
		look.Place(p.Path.String()),
	)
}

// ToneOf is the tone of a severity.
func ToneOf(severity note.Severity) look.Tone {
	if severity == note.Error {
		return look.Bad
	}
	return look.Warn
}

// Badge is a count under its tone's sign, or nothing for none.
func Badge(n int, tone look.Tone) tree.Cell {
	if n == 0 {
		return nil
	}
	return tree.Cell{look.Sign(tone), look.Strong(look.Number(n)).In(tone)}
}
