package folders

import (
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// saveRow is a row of the table. It is worded only when it is drawn.
type saveRow struct {
	tree.Item[*batch.Row]
	columns []column
}

func rowOf(n tree.Node) *batch.Row {
	if r, ok := n.(*saveRow); ok {
		return r.Value
	}
	return nil
}

func (n *saveRow) Row() tree.Row {
	var row tree.Row
	for _, c := range n.columns {
		row.Cells = append(row.Cells, c.cell(n.Value))
	}
	return row
}

func notesCell(r *batch.Row) tree.Cell {
	if mustAccept(r) && !r.Written {
		return findings.Badge(len(r.Notes), look.Bad)
	}
	return findings.Badge(len(r.Notes), look.Warn)
}

func problemsCell(r *batch.Row) tree.Cell {
	if r.ProblemCount == 0 {
		return nil
	}
	return findings.Badge(r.ProblemCount, findings.ToneOf(r.Problems[0].Severity))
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
	case r.Status == editor.StatusNoProfile || r.Status == editor.StatusNoSteps:
		return tree.Cell{word.In(look.Muted)}
	}
	return tree.Cell{look.Sign(look.Good), word.In(look.Good)}
}

// detailsOf says all that a row knows.
func detailsOf(r *batch.Row) (rows []tree.Row) {
	if r.Failure != nil {
		message := strings.TrimPrefix(r.Failure.Message, string(r.Status)+": ")
		title := look.Strong(look.Capital(stateCell(r)[1].Text)).In(look.Bad)
		rows = append(rows, findings.Remark(look.Bad, look.Sentence(message)+" "+r.Failure.Next, title))
	}
	for _, file := range r.Backups {
		rows = append(rows, findings.Remark(look.Good, file, look.Strong("The old file is kept as a backup")))
	}
	if r.Status == editor.StatusNoProfile {
		const text = "It can be edited, but not migrated. Open it to make a profile for its game."
		rows = append(rows, findings.Remark(look.Muted, text, look.Strong("No profile knows this file")))
	}
	for _, p := range r.Problems {
		rows = append(rows, findings.Problem(p, ""))
	}
	if more := r.ProblemCount - len(r.Problems); more > 0 {
		line := look.Faint("Open the save to see " + look.Count(more, "more problem") + ".")
		rows = append(rows, findings.Remark(look.Muted, "", line))
	}
	for _, n := range r.Notes {
		rows = append(rows, findings.Note(n, ""))
	}
	return rows
}
