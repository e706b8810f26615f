package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/cursor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// maxSteps stops a profile whose steps keep creating old envelopes.
const maxSteps = 5000

// Ran is a step that succeeded.
type Ran struct {
	Planned
	Before, After doc.Document // only with RunOptions.KeepDocuments
	Effects       []note.Note
}

// Result is a migration, whole or as far as it got.
type Result struct {
	Steps    []Ran
	Document doc.Document   // after the last step that succeeded
	Problems []note.Problem // from frozen shapes
	Failed   *Planned       // the step that Err is from, if any
	Err      error          // those of Plan, or a *ScriptError

	shapeReported map[string]bool       // envelopes that are already among Problems
	origins       func() map[string]int // each envelope's generation before the first step
}

// RunOptions are what a preview needs and a plain migration does not.
type RunOptions struct {
	KeepDocuments bool
	Progress      func(done int, next *Step)
}

// Effects returns those of all steps, in order.
func (r *Result) Effects() (effects []note.Note) {
	for _, step := range r.Steps {
		effects = append(effects, step.Effects...)
	}
	return effects
}

// Run migrates a document. It looks at the envelopes again after every step, since a step may create some.
func (g Game) Run(ctx context.Context, d doc.Document, target Target, options RunOptions) *Result {
	r := &Result{Document: d, shapeReported: map[string]bool{}}
	r.origins = sync.OnceValue(func() map[string]int {
		origins := map[string]int{}
		for _, e := range g.survey(ctx, d, target).envelopes {
			origins[e.identity()] = e.generation
		}
		return origins
	})
	defer func() { r.origins = nil }() // it holds on to the old document
	for {
		s := g.survey(ctx, r.Document, target)
		step, batch := s.next()
		r.Err = s.err
		if r.Err != nil || step == nil {
			return r
		}
		if options.Progress != nil {
			options.Progress(len(r.Steps), step)
		}
		ran := Ran{Planned: Planned{step, len(batch)}}
		after, err := runScript(ctx, g.Profile, r.Document.Size(), func(s *script) (doc.Document, error) {
			s.setTarget(target, step.Domain)
			run := stepRun{game: g, step: step, batch: batch, result: r, script: s}
			return run.apply(&ran)
		})
		if err != nil {
			r.Failed = &ran.Planned
			r.Err = err
			return r
		}
		if options.KeepDocuments {
			ran.Before = r.Document
			ran.After = after
		}
		r.Steps = append(r.Steps, ran)
		r.Document = after
	}
}

// stepRun is one step over all the envelopes that take it.
type stepRun struct {
	game   Game
	step   *Step
	batch  []*envelope
	result *Result
	script *script
}

// scriptGeneration spells a generation as the profile does.
func (d *Domain) scriptGeneration(generation int) starlark.Value {
	if d.versions != nil {
		return starlark.String(d.Label(generation))
	}
	return starlark.MakeInt(generation)
}

// origin is the generation that an envelope had in the file, or the step's own for one that a step created.
func (r *stepRun) origin(e *envelope) starlark.Value {
	generation, known := r.result.origins()[e.identity()]
	if !known {
		generation = r.step.From
	}
	return e.domain.scriptGeneration(generation)
}

func (r *stepRun) apply(ran *Ran) (doc.Document, error) {
	before := r.result.Document
	domain := r.step.Domain
	fail := func(path doc.Path, err error) (doc.Document, error) {
		return before, r.script.failure("step "+r.step.String(), r.step.declaredAt, path, err)
	}
	if len(r.result.Steps) == maxSteps {
		return fail(nil, errors.New("the steps keep creating envelopes that need more steps"))
	}
	root := cursor.Root(r.script.Context(), before)
	for _, group := range groupEnvelopes(r.batch) {
		if path, err := r.migrate(root, before, group); err != nil {
			return fail(path, err)
		}
	}
	r.script.last = handle{}
	value, err := root.Finish()
	after := before.With(value)
	if err == nil && domain.header != nil {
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
			if err := visit(group[0], &handle{payloads, set.At(i)}); err != nil {
				return path, err
			}
			group = group[1:]
		}
	}
	return nil, err
}

func (r *stepRun) migrate(root *cursor.Cursor, before doc.Document, group []*envelope) (doc.Path, error) {
	domain := r.step.Domain
	var current *envelope
	r.script.origin = func() starlark.Value { return r.origin(current) }
	return r.script.eachEnvelope(root, group, func(e *envelope, h *handle) error {
		current = e
		shapeProblem, err := domain.shapeProblem(e)
		if err != nil {
			return err
		}
		if shapeProblem != nil && !r.result.shapeReported[e.identity()] {
			shapeProblem.FromStep = true
			// The steps would run on content that they were not written for.
			shapeProblem.Blocks = shapeProblem.Severity == note.Error
			r.result.Problems = append(r.result.Problems, *shapeProblem)
			r.result.shapeReported[e.identity()] = true
		}
		returned, err := r.script.Call(r.step.run, h)
		if err != nil {
			return err
		}
		if _, isObject := returned.(*starlark.Dict); isObject {
			return errors.New("what a step returns is not stored; change the save with verbs such as set and move")
		}
		r.script.last = handle{}
		if domain.header == nil {
			if _, err := h.cursor.Grow(domain.generationUpdate(r.step.To)); err != nil {
				return err
			}
		}
		return r.verify(e, h, before, shapeProblem == nil)
	})
}

// verify holds a step to its own expectation and to the frozen shape of its target.
func (r *stepRun) verify(e *envelope, h *handle, before doc.Document, checkShape bool) error {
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
	reader := &script{Sandbox: r.script.Sandbox, codec: codec{box: r.script.Sandbox}, readOnly: true}
	holds, err := reader.Call(
		r.step.expect, reader.handleOn(before.With(e.value.Get(h.prefix))), reader.handleOn(before.With(payload)),
	)
	if err == nil && holds == starlark.False {
		err = fmt.Errorf("the step's expectation %s does not hold", r.step.expect.Name())
	}
	return err
}

// storeNotes appends a step's notes to the field that the profile names for them.
func (g Game) storeNotes(d doc.Document, effects []note.Note) (_ doc.Document, err error) {
	if g.notesField == nil {
		return d, nil
	}
	for _, n := range note.Lossy(effects) {
		root := g.Roots[max(0, slices.IndexFunc(g.Roots, func(r Root) bool { return r.Path.Contains(n.First) }))]
		field := root.Path.Join(g.notesField...)
		if !d.Get(field).IsData() {
			d, err = d.Set(field, doc.List())
			if err != nil {
				return d, err
			}
		}
		line := fmt.Sprintf("%s: %s %s (%d): %s", n.Step, n.Kind, n.Path, n.Count, n.Why)
		d, err = d.Insert(field, d.Get(field).Len(), "", d.Style.String(line))
		if err != nil {
			return d, err
		}
	}
	return d, nil
}
