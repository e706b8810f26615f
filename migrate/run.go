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
)

// maxSteps stops a profile whose steps keep creating old envelopes.
const maxSteps = 5000

// Ran is a step that succeeded.
type Ran struct {
	Planned
	Before, After doc.Document // only with RunOptions.KeepDocuments
	Effects       []Effect
}

// Result is a migration, whole or as far as it got.
type Result struct {
	Steps    []Ran
	Document doc.Document // after the last step that succeeded
	Problems []Problem    // from frozen shapes
	Failed   *Planned     // the step that Err is from, if any
	Err      error        // those of Plan, or a *ScriptError

	misfits map[string]bool       // envelopes that are already among Problems
	origins func() map[string]int // each envelope's generation before the first step
}

// RunOptions are what a preview needs and a plain migration does not.
type RunOptions struct {
	KeepDocuments bool
	Progress      func(done int, next *Step)
}

// Effects returns those of all steps, in order.
func (r *Result) Effects() (effects []Effect) {
	for _, step := range r.Steps {
		effects = append(effects, step.Effects...)
	}
	return effects
}

// Run migrates a document. It looks at the envelopes again after every step, since a step may create some.
func (g Game) Run(ctx context.Context, d doc.Document, target Target, options RunOptions) *Result {
	r := &Result{Document: d, misfits: map[string]bool{}}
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
		if r.Err = s.err; r.Err != nil || step == nil {
			return r
		}
		if options.Progress != nil {
			options.Progress(len(r.Steps), step)
		}
		ran := Ran{Planned: Planned{step, len(batch)}}
		run := stepRun{game: g, step: step, batch: batch, target: target, result: r}
		after, err := run.apply(ctx, &ran)
		if err != nil {
			r.Failed, r.Err = &ran.Planned, err
			return r
		}
		if options.KeepDocuments {
			ran.Before, ran.After = r.Document, after
		}
		r.Steps, r.Document = append(r.Steps, ran), after
	}
}

// stepRun is one step over all the envelopes that take it.
type stepRun struct {
	game   Game
	step   *Step
	batch  []*envelope
	target Target
	result *Result
	script *script
}

func (g Game) newScript(ctx context.Context, d doc.Document, target Target, domain *Domain) *script {
	s := &script{sandbox: newSandbox(ctx, d.Size())}
	s.target = func(name string) (starlark.Value, error) {
		asked := domain
		if name != "" {
			asked = g.Domain(name)
		}
		switch {
		case asked == nil:
			return nil, fmt.Errorf("target: there is no domain %q", name)
		case target.For(asked) == noGeneration:
			return starlark.None, nil
		}
		return asked.scriptGeneration(target.For(asked)), nil
	}
	return s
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

// failure names the profile's line and the place in the save. Where the error has no path of its own,
// that is the last one that the script used.
func (s *script) failure(doing, where string, path doc.Path, err error) error {
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	if s.last.cursor != nil {
		path, _ = s.last.cursor.Path()
		path = path.Join(s.lastPlace.path...)
	}
	return scriptError(doing, where, path, err)
}

func (r *stepRun) apply(ctx context.Context, ran *Ran) (doc.Document, error) {
	before, domain := r.result.Document, r.step.Domain
	r.script = r.game.newScript(ctx, before, r.target, domain)
	defer r.script.close()
	fail := func(path doc.Path, err error) (doc.Document, error) {
		return before, r.script.failure("step "+r.step.String(), r.step.declaredAt, path, err)
	}
	if len(r.result.Steps) == maxSteps {
		return fail(nil, errors.New("the steps keep creating envelopes that need more steps"))
	}
	root := cursor.Root(ctx, before)
	for _, group := range byKin(r.batch) {
		if path, err := r.migrate(root, before, group); err != nil {
			return fail(path, err)
		}
	}
	r.script.last = handle{}
	value, err := root.Finish()
	after := before.With(value)
	if err == nil && domain.header != nil {
		after.Lead, err = domain.stampHeader(after.Lead, r.step.To)
	}
	if ran.Effects = r.script.recorder.result(r.step.String()); err == nil {
		after, err = r.game.storeNotes(after, ran.Effects)
	}
	if err != nil {
		return fail(nil, err)
	}
	return after, nil
}

func byKin(envelopes []*envelope) (groups [][]*envelope) {
	index := map[*kin]int{}
	for _, e := range envelopes {
		if _, seen := index[e.kin]; !seen {
			index[e.kin], groups = len(groups), append(groups, nil)
		}
		groups[index[e.kin]] = append(groups[index[e.kin]], e)
	}
	return groups
}

// eachEnvelope calls visit with a handle on the payload of each of one kin's envelopes, and names one that fails.
func (s *script) eachEnvelope(root *cursor.Cursor, group []*envelope, visit func(*envelope, *handle) error) (doc.Path, error) {
	pattern := group[0].kin.pattern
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
		misfit := domain.misfit(e)
		if misfit != nil && !r.result.misfits[e.identity()] {
			misfit.FromStep, misfit.Blocks = true, misfit.Severity == Error // the steps would run on content that they were not written for
			r.result.Problems, r.result.misfits[e.identity()] = append(r.result.Problems, *misfit), true
		}
		returned, err := r.script.call(r.step.run, h)
		if err != nil {
			return err
		}
		if _, isObject := returned.(*starlark.Dict); isObject {
			return errors.New("what a step returns is not stored; change the save with verbs such as set and move")
		}
		r.script.last = handle{}
		if domain.header == nil {
			if _, err := h.cursor.Grow(domain.stamp(r.step.To)); err != nil {
				return err
			}
		}
		return r.verify(e, h, before, misfit == nil)
	})
}

// verify holds a step to its own expectation and to the frozen shape of its target.
func (r *stepRun) verify(e *envelope, h *handle, before doc.Document, checkShape bool) error {
	shape := e.domain.shapes[r.step.To]
	if r.step.expect == nil && (shape == nil || !checkShape) {
		return nil
	}
	payload, err := h.cursor.Get(h.prefix)
	if err != nil {
		return err
	}
	if shape != nil && checkShape {
		if path, complaint := shape.validate(payload); complaint != "" {
			whole := slices.Concat(e.path, h.prefix, path)
			return &doc.PathError{Path: whole, Err: fmt.Errorf("the result does not have the shape of generation %s: %s", e.domain.Label(r.step.To), complaint)}
		}
	}
	if r.step.expect == nil {
		return nil
	}
	reader := &script{sandbox: r.script.sandbox, readOnly: true}
	holds, err := reader.call(r.step.expect, reader.handleOn(before.With(e.value.Get(h.prefix))), reader.handleOn(before.With(payload)))
	if err == nil && holds == starlark.False {
		err = fmt.Errorf("the step's expectation %s does not hold", r.step.expect.Name())
	}
	return err
}

func (s *script) handleOn(d doc.Document) *handle {
	return &handle{&scope{script: s, isPayload: true}, cursor.Root(s.ctx, d)}
}

// storeNotes appends a step's notes to the field that the profile names for them.
func (g Game) storeNotes(d doc.Document, effects []Effect) (_ doc.Document, err error) {
	if g.notesField == nil {
		return d, nil
	}
	for _, note := range Notes(effects) {
		root := g.Roots[max(0, slices.IndexFunc(g.Roots, func(r Root) bool { return r.Path.Contains(note.First) }))]
		field := root.Path.Join(g.notesField...)
		if !d.Get(field).IsData() {
			if d, err = d.Set(field, doc.List()); err != nil {
				return d, err
			}
		}
		line := fmt.Sprintf("%s: %s %s (%d): %s", note.Step, note.Kind, note.Path, note.Count, note.Why)
		if d, err = d.Insert(field, d.Get(field).Len(), "", d.Style.String(line)); err != nil {
			return d, err
		}
	}
	return d, nil
}
