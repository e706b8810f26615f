package library

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

type folderColumn struct {
	tree.Column
	order func(a, b *editor.Row) int
}

// Counts sort with the most first, and states with those that need attention first.
var folderColumns = []folderColumn{
	{tree.Column{Title: "Save", Weight: 34}, func(a, b *editor.Row) int { return display.NaturalOrder(a.Name, b.Name) }},
	{tree.Column{Title: "Game", Weight: 17}, func(a, b *editor.Row) int { return cmp.Compare(a.Game, b.Game) }},
	{tree.Column{Title: "Generations", Weight: 33}, func(a, b *editor.Row) int { return display.NaturalOrder(a.Generations(1), b.Generations(1)) }},
	{tree.Column{Title: "State", Width: 130}, func(a, b *editor.Row) int {
		return slices.Index(editor.StatusOrder, a.Status) - slices.Index(editor.StatusOrder, b.Status)
	}},
	{tree.Column{Title: "Lossy notes", Width: 104, Right: true}, func(a, b *editor.Row) int { return len(b.Notes) - len(a.Notes) }},
	{tree.Column{Title: "Problems", Width: 96, Right: true}, func(a, b *editor.Row) int { return b.ProblemCount - a.ProblemCount }},
}

// saveRow is a row of the table. It is worded only when it is drawn.
type saveRow struct{ tree.Item[*editor.Row] }

func rowOf(n tree.Node) *editor.Row {
	if r, ok := n.(*saveRow); ok {
		return r.Value
	}
	return nil
}

func (n *saveRow) Row() tree.Row {
	r := n.Value
	notes, problems := look.Warn, look.Warn
	if mustAccept(r) {
		notes = look.Bad
	}
	if r.ProblemCount > 0 && r.Problems[0].Severity == migrate.Error {
		problems = look.Bad
	}
	return tree.Row{Cells: []tree.Cell{
		{look.Text(r.Name)}, {look.Text(r.Game)}, {look.Code(r.Generations(6))}, stateCell(r), countCell(len(r.Notes), notes), countCell(r.ProblemCount, problems),
	}}
}

func countCell(n int, tone look.Tone) tree.Cell {
	if n == 0 {
		return nil
	}
	return tree.Cell{look.Sign(tone), look.Text(look.Number(n)).In(tone)}
}

func stateCell(r *editor.Row) tree.Cell {
	word := look.Text(string(r.Status))
	switch {
	case r.Failure != nil && r.Failure.Class == editor.FailedToWrite:
		return tree.Cell{look.Sign(look.Bad), look.Text("not written").In(look.Bad)}
	case r.Failure != nil:
		return tree.Cell{look.Sign(look.Bad), word.In(look.Bad)}
	case r.Status == editor.StatusOld:
		return tree.Cell{look.Span{Text: "↑", Face: look.Glyph, Tone: look.Accent}, word.In(look.Accent)}
	case r.Status == editor.StatusNoProfile:
		return tree.Cell{word.In(look.Muted)}
	}
	return tree.Cell{look.Sign(look.Good), word.In(look.Good)}
}

// findings makes the rows of a list of notes, problems and remarks.
type findings []tree.Node

func (f *findings) add(tone look.Tone, detail string, line ...look.Span) {
	*f = append(*f, &tree.Item[struct{}]{ID: strconv.Itoa(len(*f)), Shown: tree.Row{Sign: look.Sign(tone), Cells: []tree.Cell{line}, Detail: detail}})
}

func (f *findings) addNote(n editor.RowNote, extent string) {
	tone, word := diffview.ToneOf(migrate.Effect{Kind: n.Kind, Why: n.Why, Confirm: n.Confirm}), look.Capital(diffview.KindWord(n.Kind))
	if n.Confirm {
		word += ", must be accepted"
	}
	place := pathSpan(n.Path)
	if n.Path == "" && editor.Placeless(migrate.Effect{Kind: n.Kind}) {
		place = look.Text(editor.NoPlace)
	}
	f.add(tone, n.Why, look.Strong(word).In(tone), place, look.Faint("· "+look.Count(n.Count, "value")+extent))
}

func (l *Library) newFindings(placeholder string) *tree.View {
	list := tree.NewList(l.Runner, tree.Column{Weight: 1})
	list.Gutter, list.Placeholder = true, placeholder
	return list
}

// detailsOf says all that a row knows.
func detailsOf(r *editor.Row) (f findings) {
	if r.Failure != nil {
		message := strings.TrimPrefix(r.Failure.Message, string(r.Status)+": ")
		f.add(look.Bad, look.Sentence(message)+" "+r.Failure.Next, look.Strong(look.Capital(stateCell(r)[1].Text)).In(look.Bad))
	}
	for _, backup := range r.Backups {
		f.add(look.Good, backup, look.Strong("The old file is kept as a backup"))
	}
	if r.Status == editor.StatusNoProfile {
		f.add(look.Muted, "It is left alone. Open it to make a profile for its game.", look.Strong("No profile knows this file"))
	}
	for _, p := range r.Problems {
		tone := look.Warn
		if p.Severity == migrate.Error {
			tone = look.Bad
		}
		f.add(tone, look.Sentence(p.Message), look.Strong(look.Capital(string(p.Severity))).In(tone), pathSpan(p.Path))
	}
	if more := r.ProblemCount - len(r.Problems); more > 0 {
		f.add(look.Muted, "", look.Faint("Open the save to see "+look.Count(more, "more problem")+"."))
	}
	for _, n := range r.Notes {
		f.addNote(n, "")
	}
	return f
}

// tickStrip lies over a table's gutter, so that a click on a row's box is told from one on the row.
type tickStrip struct {
	widget.BaseWidget
	table   *tree.View
	tapping bool
}

const tickWidth = 26

func newTickStrip(table *tree.View) *tickStrip {
	s := &tickStrip{table: table}
	s.ExtendBaseWidget(s)
	return s
}

func (s *tickStrip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(look.Sized(tickWidth, 0, container.NewStack()))
}

func (s *tickStrip) Tapped(event *fyne.PointEvent) {
	s.tapping = true
	s.table.Tapped(event)
	s.tapping = false
}
