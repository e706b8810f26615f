package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// State is how a domain's generation stands to its target.
type State string

// The states.
const (
	Current        State = "current"
	Old            State = "old"
	Ahead          State = "ahead" // known, but above the target
	AssumedCurrent State = "odd"   // the game reads it as current, with a warning
	Stuck          State = "stuck" // unusable, or with no way to the target
	TooNew         State = "too new"
	// Stepless is in place of Current where the profile has no steps, and so cannot tell: see SteplessRemark.
	Stepless State = "no steps"
)

// NoLabel is shown for the generation of a value that has none.
const NoLabel = "none"

// envelope is one instance of a domain in a document: a value with a generation and a payload.
type envelope struct {
	domain     *Domain
	path       doc.Path
	group      *envelopeGroup
	value      doc.Value
	parent     *envelope
	depth      int
	generation int
	between    bool // see generationInfo
	label      string
	state      State
	due        []*Step // the content steps whose tests hold
}

// envelopeGroup is the envelopes that one pattern matches, such as all the items of a list.
type envelopeGroup struct {
	pattern  doc.Path
	children map[*child]*envelopeGroup
}

// survey is every envelope of a document, parents before their children.
type survey struct {
	envelopes []*envelope
	warnings  []note.Problem
	err       error // a *TooNewError if there is one, else the first
	targets   map[*Domain]int
	document  doc.Document
	stepless  bool
	script    *script // nil unless the profile has functions for the survey to call
}

func (g Game) survey(ctx context.Context, d doc.Document, target Target) *survey {
	scripted := func(d *Domain) bool { return d.computeGeneration != nil || len(d.contentSteps) > 0 }
	if !slices.ContainsFunc(g.Domains, scripted) {
		return g.surveyWith(ctx, nil, d, target)
	}
	s, err := runScript(ctx, g.Profile, d.Size(), func(reader *script) (*survey, error) {
		reader.readOnly = true
		return g.surveyWith(ctx, reader, d, target), nil
	})
	if err != nil {
		return &survey{err: err}
	}
	return s
}

func (g Game) surveyWith(ctx context.Context, reader *script, d doc.Document, target Target) *survey {
	s := &survey{targets: map[*Domain]int{}, document: d, stepless: g.Stepless(), script: reader}
	for _, domain := range g.Domains {
		s.targets[domain] = target.For(domain)
	}
	for _, root := range g.Roots {
		s.visit(ctx, &envelope{
			domain: root.Domain,
			path:   root.Path,
			group:  &envelopeGroup{pattern: root.Path},
			value:  d.Get(root.Path),
		})
	}
	if ctx.Err() != nil {
		s.err = ctx.Err()
	}
	return s
}

func (s *survey) visit(ctx context.Context, e *envelope) {
	s.envelopes = append(s.envelopes, e)
	s.classify(e, s.readGeneration(e))
	if e.state == Current || e.state == Old {
		s.testContent(e)
	}
	if e.state == Current && s.stepless {
		e.state = Stepless
	}
	if len(e.domain.children) == 0 || e.state == TooNew || ctx.Err() != nil {
		return
	}
	payload := e.value.Get(e.domain.payload)
	for i := range e.domain.children {
		c := &e.domain.children[i]
		if c.at != nil && !slices.Contains(c.at, e.generation) {
			continue
		}
		for path, v := range payload.Select(c.path) {
			if v.Kind() == doc.Null {
				continue
			}
			s.visit(ctx, &envelope{
				domain: c.domain,
				path:   slices.Concat(e.path, e.domain.payload, path),
				group:  e.group.child(e.domain, c),
				value:  v,
				parent: e,
				depth:  e.depth + 1,
			})
		}
	}
}

func (s *survey) readGeneration(e *envelope) generationInfo {
	d := e.domain
	var r generationInfo
	if d.computeGeneration != nil {
		s.script.envelope = e
		r = d.compute(s.script, s.document.With(e.value))
	} else {
		r = d.read(e.value, s.document.Lead)
	}
	if r.absent && d.missing != nil {
		return generationInfo{generation: *d.missing, label: d.Label(*d.missing)}
	}
	return r
}

// testContent finds the content steps that are due. A test that fails while an earlier step is due may only be
// meeting what that step is about to change.
func (s *survey) testContent(e *envelope) {
	for _, step := range e.domain.contentSteps {
		if step.From > e.generation {
			continue
		}
		s.script.envelope = e
		holds, err := s.script.Call(step.test, s.script.handleOn(s.document.With(e.value.Get(e.domain.payload))))
		switch {
		case err != nil && e.due == nil:
			s.refuse(e, Stuck, scriptError("the test of step "+step.String(), step.declaredAt, e.path, err))
			return
		case err == nil && bool(holds.Truth()):
			e.due = append(e.due, step)
			e.state = Old
		}
	}
}

func (g *envelopeGroup) child(d *Domain, c *child) *envelopeGroup {
	if g.children == nil {
		g.children = map[*child]*envelopeGroup{}
	}
	if g.children[c] == nil {
		g.children[c] = &envelopeGroup{pattern: slices.Concat(g.pattern, d.payload, c.path)}
	}
	return g.children[c]
}

func (s *survey) classify(e *envelope, r generationInfo) {
	d := e.domain
	e.generation = r.generation
	e.between = r.between
	e.label = cmp.Or(r.label, NoLabel)
	unusable := func(reason string) {
		s.refuse(e, Stuck, &GenerationError{Domain: d.Name, Path: e.path, Reason: reason})
	}
	switch {
	case !d.HasCurrent():
		e.state = Current
		if r.invalid != "" || r.unordered || r.between {
			e.generation = noGeneration // so that no shape or child is taken to be its
		}
	case r.unordered || r.invalid == "" && e.isAbove(d.Current):
		s.refuse(e, TooNew, &TooNewError{
			Domain: d.Name, Path: e.path, Found: e.label, Newest: d.Label(d.Current), Unordered: r.unordered,
		})
	case r.duplicated:
		unusable(fmt.Sprintf("%s appears more than once; delete the wrong one", d.generation))
	case r.invalid != "" && !d.lenient:
		unusable(r.invalid)
	case r.invalid != "":
		s.odd(e, r.invalid)
	default:
		s.compareWithTarget(e, r.late)
	}
}

func (e *envelope) isAbove(generation int) bool {
	return e.generation > generation || e.generation == generation && e.between
}

// compareWithTarget classifies an envelope whose generation is usable.
func (s *survey) compareWithTarget(e *envelope, late bool) {
	d := e.domain
	target := s.targets[d]
	switch {
	case e.generation == target && !e.between:
		e.state = Current
	case d.lenient && e.generation != d.Current && d.stepFrom(e.generation, e.between) == nil:
		s.odd(e, fmt.Sprintf("there is no step from generation %s", e.label))
	case e.isAbove(target):
		e.state = Ahead
	case late && e.parent != nil:
		s.odd(e, fmt.Sprintf("%s comes after %s", d.generation, d.payload))
	default:
		e.state = Old
		if gap := e.gapBefore(target); gap != nil {
			s.refuse(e, Stuck, gap)
		}
	}
}

func (s *survey) refuse(e *envelope, state State, err error) {
	_, tooNew := errors.AsType[*TooNewError](s.err)
	if s.err == nil || state == TooNew && !tooNew {
		s.err = err
	}
	e.state = state
}

func (s *survey) odd(e *envelope, reason string) {
	e.state = AssumedCurrent
	e.generation = e.domain.Current
	e.between = false
	s.warnings = append(s.warnings, note.Problem{
		Severity: note.Warning, Path: e.path,
		Message: fmt.Sprintf("%s: %s, so the game reads it as current and migrates nothing.", e.domain.Name, reason),
		Advice:  "It is left as it is. Check that its content has the current shape.",
	})
}
