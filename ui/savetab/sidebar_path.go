package savetab

import (
	"strconv"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/trace"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/tree"
)

// pathList collects the rows of the migration path. A row's value is the index of its first step.
type pathList struct {
	rows       []tree.Node
	steps      int    // listed so far
	onlyDomain string // is left out of the steps' names
	unverified bool   // the last step was
}

func (s *sidebar) pathRows() []tree.Node {
	if len(s.view.Steps) == 0 || s.view.Status != editor.StatusOld {
		return nil
	}
	var list pathList
	if domains := s.view.Profile.Domains; len(domains) == 1 {
		list.onlyDomain = domains[0].Name
	}
	all := tree.Cell{look.Strong("All steps")}
	p := s.preview
	if p == nil {
		list.add(pane.AllSteps, all, tree.Cell{look.Faint("…")})
		for _, planned := range s.view.Steps {
			list.addStep(planned.Step, tree.Cell{look.Faint("…")})
		}
		return list.rows
	}
	if p.Err == nil {
		list.add(pane.AllSteps, all, review.NotesBadge(p.Effects))
	} else {
		list.add(pane.AllSteps, all, tree.Cell{look.Sign(look.Bad)})
	}
	for _, fold := range trace.Folds(p.Steps) {
		list.addFold(fold, review.NotesBadge(fold.Steps[0].Effects))
	}
	if p.Failed != nil {
		list.addStep(p.Failed.Step, tree.Cell{look.Text("failed").In(look.Bad)})
	}
	for _, planned := range p.Remaining {
		list.addStep(planned.Step, tree.Cell{look.Faint("–")})
	}
	return list.rows
}

func (l *pathList) add(index int, name, badge tree.Cell) {
	shown := tree.Row{Cells: []tree.Cell{name, badge}}
	l.rows = append(l.rows, &tree.Item[int]{ID: strconv.Itoa(index), Value: index, Shown: shown})
}

func (l *pathList) addStep(step *migrate.Step, badge tree.Cell) {
	l.addFold(trace.Fold{Steps: []migrate.StepResult{{PlannedStep: migrate.PlannedStep{Step: step}}}}, badge)
}

func (l *pathList) addFold(fold trace.Fold, badge tree.Cell) {
	doubt := look.Strong("?").In(look.Warn)
	if !fold.Verified() && !l.unverified {
		caution := tree.Cell{doubt, look.Text("Not verified against the game:").In(look.Warn)}
		shown := tree.Row{Cells: []tree.Cell{caution}, Tint: look.Warn}
		l.rows = append(l.rows, &tree.Item[string]{ID: "?" + strconv.Itoa(l.steps), Shown: shown})
	}
	l.unverified = !fold.Verified()
	var name tree.Cell
	if l.unverified {
		name = append(name, doubt)
	}
	name = append(name, look.Text(strings.TrimPrefix(fold.String(), l.onlyDomain+" ")), look.Faint(fold.Title()))
	l.add(l.steps, name, badge)
	l.steps += len(fold.Steps)
}
