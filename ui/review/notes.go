package review

import (
	"slices"
	"strconv"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// MostProblems is how many problems are listed. The rest are counted.
const MostProblems = 5000

// IsError reports whether a problem is worse than a warning.
func IsError(p note.Problem) bool { return p.Severity == note.Error }

// NoteRows lists the lossy effects, those that must be accepted first. Each row's value is the path of its first value
// in a diff across all the effects.
func NoteRows(effects []note.Note) (rows []tree.Node) {
	urgent := 0
	i := -1
	for _, e := range note.Lossy(effects) {
		i += 1 + slices.IndexFunc(effects[i+1:], func(other note.Note) bool { return isFirstOf(e, other) })
		path := note.Destination(effects[i+1:], e.First)
		if e.Kind == note.Lost {
			path = note.Origin(effects[:i], e.First) // what is gone is listed under its old name
		}
		row := &tree.Item[doc.Path]{ID: "note" + strconv.Itoa(i), Value: path, Shown: findings.Note(e, "")}
		if e.Confirm {
			rows = slices.Insert(rows, urgent, tree.Node(row))
			urgent++
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}

// isFirstOf reports whether an effect is the one that a folded note starts with.
func isFirstOf(folded, effect note.Note) bool {
	return effect.Kind == folded.Kind && effect.Step == folded.Step && effect.Why == folded.Why &&
		slices.Equal(effect.Path, folded.Path)
}

// riskRows lists notes on a write itself. Nothing in the save is lost by them, so they are not worded as a loss.
func riskRows(risks []note.Note) []tree.Node {
	var rows []tree.Node
	for i, risk := range risks {
		shown := findings.Remark(look.Bad, risk.Why, look.Strong("Must be accepted").In(look.Bad))
		shown.Sign = look.Sign(look.Warn).In(look.Bad)
		rows = append(rows, &tree.Item[doc.Path]{ID: "risk" + strconv.Itoa(i), Value: risk.Path, Shown: shown})
	}
	return rows
}

// ProblemRow is a problem as a row. A check can find very many, so each is worded only when it is drawn.
type ProblemRow struct{ tree.Item[*note.Problem] }

// ProblemRows returns a *ProblemRow for each problem.
func ProblemRows(problems []note.Problem) []tree.Node {
	rows := make([]tree.Node, len(problems))
	for i := range problems {
		rows[i] = &ProblemRow{tree.Item[*note.Problem]{ID: strconv.Itoa(i), Value: &problems[i]}}
	}
	return rows
}

// Row words the problem.
func (r *ProblemRow) Row() tree.Row {
	p := r.Value
	after := ""
	if p.Blocks {
		after = ", blocks saving"
	}
	row := findings.Problem(*p, after)
	if p.Fix != nil {
		row.Cells[0] = append(row.Cells[0], look.Text("· has a fix").In(look.Accent))
	}
	if p.Advice != "" {
		row.Detail += "\nWhat to do: " + p.Advice
	}
	return row
}

// NotesBadge counts the lossy effects, or is a tick if there are none.
func NotesBadge(effects []note.Note) tree.Cell {
	if n := len(note.Lossy(effects)); n > 0 {
		return findings.Badge(n, look.Warn)
	}
	return tree.Cell{look.Sign(look.Good)}
}
