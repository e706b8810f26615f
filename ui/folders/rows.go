package folders

import (
	"cmp"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

type folderColumn struct {
	tree.Column
	order func(a, b *batch.Row) int
}

// Counts sort with the most first, and states with those that need attention first.
var folderColumns = []folderColumn{
	{tree.Column{Title: "Save", Weight: 31}, func(a, b *batch.Row) int { return display.NaturalOrder(a.Name, b.Name) }},
	{tree.Column{Title: "Game", Weight: 15}, func(a, b *batch.Row) int { return cmp.Compare(a.Game, b.Game) }},
	{tree.Column{Title: "Generations", Weight: 38}, func(a, b *batch.Row) int {
		return display.NaturalOrder(a.Generations(1), b.Generations(1))
	}},
	{tree.Column{Title: "State", Width: 130}, func(a, b *batch.Row) int {
		return slices.Index(batch.StatusOrder, a.Status) - slices.Index(batch.StatusOrder, b.Status)
	}},
	{tree.Column{Title: "Lossy notes", Width: 104, Right: true}, func(a, b *batch.Row) int {
		return len(b.Notes) - len(a.Notes)
	}},
	{tree.Column{Title: "Problems", Width: 96, Right: true}, func(a, b *batch.Row) int {
		return b.ProblemCount - a.ProblemCount
	}},
}

// saveRow is a row of the table. It is worded only when it is drawn.
type saveRow struct{ tree.Item[*batch.Row] }

func rowOf(n tree.Node) *batch.Row {
	if r, ok := n.(*saveRow); ok {
		return r.Value
	}
	return nil
}

func (n *saveRow) Row() tree.Row {
	r := n.Value
	notes := look.Warn
	problems := look.Warn
	if mustAccept(r) && !r.Written {
		notes = look.Bad
	}
	if r.ProblemCount > 0 {
		problems = findings.ToneOf(r.Problems[0].Severity)
	}
	return tree.Row{Cells: []tree.Cell{
		{look.Text(r.Name)},
		{look.Text(r.Game)},
		{look.Text(r.Generations(6))},
		stateCell(r),
		findings.Badge(len(r.Notes), notes),
		findings.Badge(r.ProblemCount, problems),
	}}
}

func stateCell(r *batch.Row) tree.Cell {
	word := look.Text(string(r.Status))
	switch {
	case r.Failure != nil && r.Failure.Class == failure.ToWrite:
		return tree.Cell{look.Sign(look.Bad), look.Text("not written").In(look.Bad)}
	case r.Failure != nil:
		return tree.Cell{look.Sign(look.Bad), word.In(look.Bad)}
	case r.Status == editor.StatusOld:
		return tree.Cell{look.Symbol("↑", look.Accent), word.In(look.Accent)}
	case r.Status == editor.StatusNoProfile:
		return tree.Cell{word.In(look.Muted)}
	}
	return tree.Cell{look.Sign(look.Good), word.In(look.Good)}
}

// detailsOf says all that a row knows.
func detailsOf(r *batch.Row) (rows []tree.Row) {
	if r.Failure != nil {
		message := strings.TrimPrefix(r.Failure.Message, string(r.Status)+": ")
		rows = append(
			rows,
			findings.Remark(
				look.Bad,
				look.Sentence(message)+" "+r.Failure.Next,
				look.Strong(look.Capital(stateCell(r)[1].Text)).In(look.Bad),
			),
		)
	}
	for _, file := range r.Backups {
		rows = append(rows, findings.Remark(look.Good, file, look.Strong("The old file is kept as a backup")))
	}
	if r.Status == editor.StatusNoProfile {
		rows = append(
			rows,
			findings.Remark(
				look.Muted,
				"It is left alone. Open it to make a profile for its game.",
				look.Strong("No profile knows this file"),
			),
		)
	}
	for _, p := range r.Problems {
		rows = append(rows, findings.Problem(p, ""))
	}
	if more := r.ProblemCount - len(r.Problems); more > 0 {
		rows = append(
			rows,
			findings.Remark(look.Muted, "", look.Faint("Open the save to see "+look.Count(more, "more problem")+".")),
		)
	}
	for _, n := range r.Notes {
		rows = append(rows, findings.Note(n, ""))
	}
	return rows
}
