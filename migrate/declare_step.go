package migrate

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
)

// declaredStep keeps its generations as the script wrote them, until the domain knows how the game counts.
type declaredStep struct {
	Step
	from, to starlark.Value // nil where its kind has none
}

func startStep(a library.Call, kind StepKind) declaredStep {
	return declaredStep{Step: Step{Kind: kind, Verified: true, declaredAt: callerOf(a.Thread)}}
}

func newExactStep(a library.Call) (starlark.Value, error) {
	s := startStep(a, ExactStep)
	err := a.Unpack(
		"old", &s.from, "new", &s.to, "fn", &s.run, "title?", &s.Title, "expect??", &s.expect, "verified?", &s.Verified,
	)
	return declare(a, s, err)
}

func newThresholdStep(a library.Call) (starlark.Value, error) {
	s := startStep(a, ThresholdStep)
	err := a.Unpack("new", &s.to, "fn", &s.run, "title?", &s.Title, "expect??", &s.expect, "verified?", &s.Verified)
	return declare(a, s, err)
}

func newContentStep(a library.Call) (starlark.Value, error) {
	s := startStep(a, ContentStep)
	err := a.Unpack("test", &s.test, "fn", &s.run, "title", &s.Title, "expect??", &s.expect, "verified?", &s.Verified)
	return declare(a, s, err)
}

func (d *Domain) addSteps(steps []declaredStep) error {
	reached := noGeneration
	for _, declared := range steps {
		step, err := d.resolveStep(declared, reached)
		if err == nil {
			err = d.addStep(step)
		}
		if err != nil {
			return &ScriptError{Where: declared.declaredAt, Message: err.Error()}
		}
		reached = max(reached, step.To)
	}
	if !d.HasCurrent() {
		d.Current = reached
	}
	d.Steps = slices.Concat(d.exactSteps, d.thresholds)
	for _, threshold := range d.thresholds {
		for _, earlier := range d.Steps {
			if earlier.To < threshold.To {
				threshold.From = max(threshold.From, earlier.To)
			}
		}
	}
	byStart := func(a, b *Step) int { return cmp.Compare(a.From, b.From) }
	slices.SortFunc(d.exactSteps, byStart)
	slices.SortFunc(d.thresholds, byStart)
	slices.SortStableFunc(d.Steps, byStart)
	d.Steps = append(d.Steps, d.contentSteps...)
	return nil
}

// resolveStep gives a step its generations. The steps listed before it lead as far as reached.
func (d *Domain) resolveStep(declared declaredStep, reached int) (step *Step, err error) {
	step = &declared.Step
	step.Domain = d
	switch step.Kind {
	case ContentStep:
		step.From = reached
		step.To = reached
		return step, nil
	case ThresholdStep:
		step.From = anyGeneration
	case ExactStep:
		step.From, err = d.asGeneration(declared.from)
		if err != nil {
			return nil, err
		}
	}
	step.To, err = d.asGeneration(declared.to)
	return step, err
}

func (d *Domain) addStep(s *Step) error {
	switch {
	case s.Kind == ContentStep:
		d.contentSteps = append(d.contentSteps, s)
		return nil
	case s.To <= s.From:
		return fmt.Errorf("step %s does not go up", s)
	case d.HasCurrent() && s.To > d.Current:
		return fmt.Errorf("step %s goes past current, which is %s", s, d.Label(d.Current))
	}
	list := &d.exactSteps
	if s.Kind == ThresholdStep {
		list = &d.thresholds
	}
	for _, other := range *list {
		if other.From == s.From && (s.Kind == ExactStep || other.To == s.To) {
			from, _ := s.Ends()
			return fmt.Errorf("%s has two steps from generation %s; the other is at %s", d.Name, from, other.declaredAt)
		}
	}
	*list = append(*list, s)
	return nil
}
