package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/cursor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// stepRun is one step over all the envelopes that take it.
type stepRun struct {
	*migration
	step   *Step
	batch  []*envelope
	script *script
}

// origin is the generation that the script's envelope had in the file, or its present one if a step created it.
func (r *stepRun) origin() starlark.Value {
	e := r.script.envelope
	return e.domain.scriptGeneration(cmp.Or(r.origins()[e.identity()], e.label))
}

func (r *stepRun) apply(ran *StepResult) (doc.Document, error) {
	before := r.Document
	domain := r.step.Domain
	fail := func(path doc.Path, err error) (doc.Document, error) {
		return before, r.script.failure("step "+r.step.String(), r.step.declaredAt, path, err)
	}
	if len(r.Steps) == maxSteps {
		return fail(nil, errors.New("the steps keep creating envelopes, or content, that need more steps"))
	}
	r.script.origin = r.origin
	root := cursor.Root(r.script.Context(), before)
	for _, group := range groupEnvelopes(r.batch) {
		if path, err := r.script.eachEnvelope(root, group, r.migrate); err != nil {
			return fail(path, err)
		}
	}
	r.script.last = handle{}
	value, err := root.Finish()
	after := before.With(value)
	if err == nil && domain.header != nil && r.step.Kind != ContentStep {
		after.Lead, err = domain.writeHeaderGeneration(after.Lead, r.step.To)
	}
	ran.Effects = r.script.recorder.result(r.step.String())
	if err == nil {
		after, err = r.game.storeNotes(after, ran.Effects)
	}
	if err != nil {
		return fail(nil, err)
	}
	return after, nil
}

func groupEnvelopes(envelopes []*envelope) (groups [][]*envelope) {
	index := map[*envelopeGroup]int{}
	for _, e := range envelopes {
		if _, seen := index[e.group]; !seen {
			index[e.group] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[e.group]] = append(groups[index[e.group]], e)
	}
	return groups
}

// eachEnvelope calls visit with a handle on the payload of each of the envelopes of one group, and names one that
// fails.
func (s *script) eachEnvelope(
	root *cursor.Cursor, group []*envelope, visit func(*envelope, *handle) error,
) (doc.Path, error) {
	pattern := group[0].group.pattern
	payloads := &scope{script: s, pattern: pattern, prefix: group[0].domain.payload, isPayload: true}
	set, err := root.EachLenient(pattern)
	for i := 0; err == nil && i < set.Len() && len(group) > 0; i++ {
		if path, _ := set.At(i).Path(); path.Matches(group[0].path) {
			s.last = handle{}
			s.envelope = group[0]
			if err := visit(group[0], &handle{payloads, set.At(i)}); err != nil {
				return path, err
			}
			group = group[1:]
		}
	}
	return nil, err
}

// migrate takes one envelope through the step.
func (r *stepRun) migrate(e *envelope, h *handle) error {
	shapeProblem, err := e.domain.shapeProblem(e)
	if err != nil {
		return err
	}
	if r.step.Kind == ContentStep { // the content is known not to be what its generation says
		shapeProblem = nil
	}
	if shapeProblem != nil && !r.shapeReported[e.identity()] {
		shapeProblem.FromStep = true
		// The steps would run on content that they were not written for.
		shapeProblem.Blocks = shapeProblem.Severity == note.Error
		r.Problems = append(r.Problems, *shapeProblem)
		r.shapeReported[e.identity()] = true
	}
	if e.domain.prepare != nil && !r.prepared[e.identity()] {
		if err := r.call(e.domain.prepare, h); err != nil {
			return err
		}
	}
	if err := r.call(r.step.run, h); err != nil {
		return err
	}
	if r.step.Kind == ContentStep {
		err = r.testAgain(h)
	} else {
		err = r.stamp(e, h)
	}
	if err != nil {
		return err
	}
	return r.verify(e, h, shapeProblem == nil && r.step.Kind != ContentStep)
}

func (r *stepRun) call(fn starlark.Callable, args ...starlark.Value) error {
	returned, err := r.script.Call(fn, args...)
	if err != nil {
		return err
	}
	if _, isObject := returned.(*starlark.Dict); isObject {
		return errors.New("what a step returns is not stored; change the save with verbs such as set and move")
	}
	r.script.last = handle{}
	return nil
}

// testAgain fails a content step that would be due again.
func (r *stepRun) testAgain(h *handle) error {
	payload, err := h.cursor.Get(h.prefix)
	if err != nil {
		return err
	}
	reader := r.script.reader()
	holds, err := reader.Call(r.step.test, reader.handleOn(r.Document.With(payload)))
	if err == nil && holds.Truth() {
		err = errors.New("its test still holds afterwards, so it would run again on every load")
	}
	return err
}

// stamp gives an envelope the generation that the step leads to. A header line is written once, by apply.
func (r *stepRun) stamp(e *envelope, h *handle) error {
	d := e.domain
	if len(d.generation) > 0 {
		_, err := h.cursor.Grow(d.generationUpdate(r.step.To, r.script.numberRule(doc.KeepKinds)))
		return err
	}
	if d.computeGeneration == nil {
		return nil
	}
	label := d.Label(r.step.To)
	if d.stamp != nil {
		// Like any write of a generation, this one leaves no notes.
		notes := r.script.recorder
		added := r.script.added
		r.script.recorder = recorder{}
		r.script.added = nil
		whole := &handle{scope: &scope{script: r.script, pattern: h.pattern, isPayload: true}, cursor: h.cursor}
		err := r.call(d.stamp, whole, d.scriptGeneration(label))
		r.script.recorder = notes
		r.script.added = added
		if err != nil {
			return err
		}
	}
	value, err := h.cursor.Get(nil)
	if err != nil {
		return err
	}
	now := d.compute(r.script.reader(), r.Document.With(value))
	switch {
	case now.absent && d.missing != nil && *d.missing >= r.step.To:
	case now.invalid != "":
		return errors.New("afterwards, " + now.invalid)
	case now.unordered || now.generation < r.step.To:
		return fmt.Errorf("afterwards the generation function gives %s, not %s", now.label, label)
	}
	return nil
}

// verify holds a step to its own expectation and to the frozen shape of its target.
func (r *stepRun) verify(e *envelope, h *handle, checkShape bool) error {
	checkShape = checkShape && e.domain.shapes[r.step.To] != nil
	if r.step.expect == nil && !checkShape {
		return nil
	}
	payload, err := h.cursor.Get(h.prefix)
	if err != nil {
		return err
	}
	if checkShape {
		departure, err := e.domain.departure(r.step.To, payload)
		if err != nil {
			return err
		}
		if departure != nil {
			err = fmt.Errorf(
				"the result does not have the shape of generation %s: %w", e.domain.Label(r.step.To), departure.Err,
			)
			return &doc.PathError{Path: slices.Concat(e.path, h.prefix, departure.Path), Err: err}
		}
	}
	if r.step.expect == nil {
		return nil
	}
	reader := r.script.reader()
	before := reader.handleOn(r.Document.With(e.value.Get(h.prefix)))
	after := reader.handleOn(r.Document.With(payload))
	holds, err := reader.Call(r.step.expect, before, after)
	if err == nil && holds == starlark.False {
		err = fmt.Errorf("the step's expectation %s does not hold", r.step.expect.Name())
	}
	return err
}
