package migrate

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// maxSteps stops a profile whose steps keep creating old envelopes.
const maxSteps = 5000

// StepResult is a step that succeeded.
type StepResult struct {
	PlannedStep
	Before, After doc.Document // only with RunOptions.KeepDocuments
	Effects       []note.Note
}

// Result is a migration, whole or as far as it got.
type Result struct {
	Steps    []StepResult
	Document doc.Document   // after the last step that succeeded
	Problems []note.Problem // from frozen shapes, and what the steps printed
	Failed   *PlannedStep   // the step that Err is from, if any
	Err      error          // those of Plan, or a *ScriptError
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

// migration is what the steps of one Run have in common.
type migration struct {
	*Result
	game   Game
	target Target
	added  addedDefaults

	// These go by the identity of an envelope.
	origins       func() map[string]string // its generation before the first step
	shapeReported map[string]bool          // it is already among Problems
	prepared      map[string]bool          // its domain's prepare has run on it
}

// Run migrates a document. It looks at the envelopes again after every step, since a step may create some.
func (g Game) Run(ctx context.Context, d doc.Document, target Target, options RunOptions) *Result {
	m := &migration{
		Result:        &Result{Document: d},
		game:          g,
		target:        target,
		added:         addedDefaults{original: d},
		shapeReported: map[string]bool{},
		prepared:      map[string]bool{},
	}
	m.origins = sync.OnceValue(func() map[string]string {
		origins := map[string]string{}
		for _, e := range g.survey(ctx, d, target).envelopes {
			origins[e.identity()] = e.label
		}
		return origins
	})
	for {
		s := g.survey(ctx, m.Document, target)
		step, batch := s.next()
		m.Err = s.err
		if m.Err != nil || step == nil {
			return m.Result
		}
		if options.Progress != nil {
			options.Progress(len(m.Steps), step)
		}
		ran, err := m.run(ctx, step, batch)
		if err != nil {
			m.Failed = &ran.PlannedStep
			m.Err = err
			return m.Result
		}
		m.Document = ran.After
		if !options.KeepDocuments {
			ran.Before = doc.Document{}
			ran.After = doc.Document{}
		}
		m.Steps = append(m.Steps, ran)
	}
}

func (m *migration) run(ctx context.Context, step *Step, batch []*envelope) (StepResult, error) {
	ran := StepResult{PlannedStep: PlannedStep{Step: step, Count: len(batch)}, Before: m.Document}
	var attempt *script // the last one, since a script may be started over
	after, err := runScript(ctx, m.game.Profile, m.Document.Size(), func(s *script) (doc.Document, error) {
		attempt = s
		s.setTarget(m.target, step.Domain)
		s.added = new(m.added)
		run := stepRun{migration: m, step: step, batch: batch, script: s}
		return run.apply(&ran)
	})
	if attempt != nil {
		for _, line := range attempt.printed.lines {
			line.FromStep = true
			m.Problems = append(m.Problems, line)
		}
	}
	if err != nil {
		return ran, err
	}
	ran.After = after
	m.added.moves = attempt.movesSoFar()
	m.added.calls = attempt.added.calls
	if step.Domain.prepare != nil {
		for _, e := range batch {
			m.prepared[e.identity()] = true
		}
	}
	return ran, nil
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
