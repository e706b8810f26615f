package trace

import (
	"fmt"
	"slices"

	"github.com/savewright/savewright/migrate"
)

// leastFolded is the shortest row of idle steps that is worth showing as one.
const leastFolded = 2

// Fold is one step, or a row of steps of one domain that only raise this save's generation.
type Fold struct {
	First int // the index of its first step
	Steps []migrate.StepResult
}

// Folds groups steps for showing, so that a long path stays readable.
func Folds(steps []migrate.StepResult) (folds []Fold) {
	for first := 0; first < len(steps); {
		end := first
		for end < len(steps) && len(steps[end].Effects) == 0 && steps[end].Domain == steps[first].Domain {
			end++
		}
		if end-first < leastFolded {
			end = first + 1
		}
		folds = append(folds, Fold{First: first, Steps: steps[first:end]})
		first = end
	}
	return folds
}

// IsIdle reports whether the fold stands for several steps that do nothing to this save.
func (f Fold) IsIdle() bool { return len(f.Steps) > 1 }

// String names the fold as a step is named, such as "Save 3 → 9".
func (f Fold) String() string {
	first := f.Steps[0]
	last := f.Steps[len(f.Steps)-1]
	if !f.IsIdle() {
		return first.String()
	}
	from, _ := first.Ends()
	_, to := last.Ends()
	if from == "" || to == "" { // a step that goes by the content has no generations
		return first.Domain.Name
	}
	return fmt.Sprintf("%s %s → %s", first.Domain.Name, from, to)
}

// Title says what the fold does.
func (f Fold) Title() string {
	if !f.IsIdle() {
		return f.Steps[0].Title
	}
	return fmt.Sprintf("%d steps that change nothing else in this save", len(f.Steps))
}

// Verified reports whether every step of the fold was verified against the game.
func (f Fold) Verified() bool {
	return !slices.ContainsFunc(f.Steps, func(step migrate.StepResult) bool { return !step.Verified })
}
