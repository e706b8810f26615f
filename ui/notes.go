package ui

import (
	"slices"
	"strconv"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// newFindingsList returns a list for notes and problems: a sign, a line, and the reason beneath.
func newFindingsList(runner *work.Runner, placeholder string) *tree.View {
	list := tree.NewList(runner, tree.Column{Weight: 1})
	list.Gutter, list.Placeholder = true, placeholder
	return list
}

// noteRows lists the lossy effects, those that must be accepted first. Each row's value is the path of its first value
// in a diff across all the effects.
func noteRows(effects []migrate.Effect) (rows []tree.Node) {
	urgent := 0
	for i, e := range effects {
		if len(migrate.Notes(effects[i:i+1])) == 0 {
			continue
		}
		path := migrate.Destination(effects[i+1:], e.First)
		if e.Kind == migrate.Lost {
			path = migrate.Origin(effects[:i], e.First) // what is gone is listed under its old name
		}
		row := &tree.Item[doc.Path]{ID: "note" + strconv.Itoa(i), Value: path, Shown: noteRow(e)}
		if e.Confirm {
			rows = slices.Insert(rows, urgent, tree.Node(row))
			urgent++
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}

func noteRow(note migrate.Effect) tree.Row {
	tone, word := diffview.ToneOf(note), look.Capital(diffview.KindWord(note.Kind))
	if note.Confirm {
		word += ", must be accepted"
	}
	line := tree.Cell{look.Strong(word).In(tone), pathSpan(note.Path)}
	if editor.Placeless(note) {
		line[1] = look.Text(editor.NoPlace)
	}
	if note.Count > 1 {
		line = append(line, look.Faint("· "+look.Count(note.Count, "value")))
	}
	if note.Step != "" {
		line = append(line, look.Faint("· "+note.Step))
	}
	return tree.Row{Sign: look.Sign(look.Warn).In(tone), Cells: []tree.Cell{line}, Detail: note.Why}
}

func pathSpan(path doc.Path) look.Span {
	if len(path) == 0 {
		return look.Text("the whole save")
	}
	return look.Span{Text: path.String(), Face: look.Path}
}

func isError(p migrate.Problem) bool { return p.Severity == migrate.Error }
func blocks(p migrate.Problem) bool  { return p.Blocks }

func countOf[T any](all []T, wanted func(T) bool) (n int) {
	for _, each := range all {
		if wanted(each) {
			n++
		}
	}
	return n
}

// problemRow is a problem as a row. A check can find very many, so each is worded only when it is drawn.
type problemRow struct{ tree.Item[*migrate.Problem] }

func problemRows(problems []migrate.Problem) []tree.Node {
	rows := make([]tree.Node, len(problems))
	for i := range problems {
		rows[i] = &problemRow{tree.Item[*migrate.Problem]{ID: strconv.Itoa(i), Value: &problems[i]}}
	}
	return rows
}

func (r *problemRow) Row() tree.Row {
	p := r.Value
	tone, word := look.Warn, "Warning"
	if p.Blocks {
		tone, word = look.Bad, "Error, blocks saving"
	} else if isError(*p) {
		tone, word = look.Bad, "Error"
	}
	line, detail := tree.Cell{look.Strong(word).In(tone), pathSpan(p.Path)}, look.Sentence(p.Message)
	if p.Fix != nil {
		line = append(line, look.Text("· has a fix").In(look.Accent))
	}
	if p.Advice != "" {
		detail += "\nWhat to do: " + p.Advice
	}
	return tree.Row{Sign: look.Sign(tone), Cells: []tree.Cell{line}, Detail: detail}
}

// counted is a tab's title with a number, if there is anything to count.
func counted(title string, n int, tone look.Tone) []look.Span {
	if n == 0 {
		return []look.Span{look.Text(title)}
	}
	return []look.Span{look.Text(title), look.Sign(tone), look.Strong(look.Number(n)).In(tone)}
}

func problemsTitle(problems []migrate.Problem) []look.Span {
	if slices.ContainsFunc(problems, isError) {
		return counted("Problems", len(problems), look.Bad)
	}
	return counted("Problems", len(problems), look.Warn)
}
