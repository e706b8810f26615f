package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/cursor"
	"github.com/savewright/savewright/model/doc"
)

// Severity is how much a problem matters.
type Severity string

// The severities.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Problem is one finding about a save.
type Problem struct {
	Severity Severity `json:"severity"`
	Path     doc.Path `json:"path"`
	Message  string   `json:"message"`
	Advice   string   `json:"advice,omitempty"`
	Blocks   bool     `json:"blocks,omitempty"` // the write would introduce this error
	Fix      *Fix     `json:"fix,omitempty"`

	FromStep bool `json:"-"` // found while a step ran, so checking the result does not find it again

	rule string // the line that reported it
}

// Fix is a repair that a profile offers.
type Fix struct {
	Title string `json:"title"`

	run   starlark.Callable
	where string
	path  doc.Path // of the handle that it gets; nil for the payload of every root
	bound bool
}

type check struct {
	run starlark.Callable
	at  []int // generations; nil for current
}

var checkingVerbs = []*verb{
	{name: "error", params: []string{"path", "message", "advice", "fix"}, required: 2, run: (*call).report},
	{name: "warn", params: []string{"path", "message", "advice", "fix"}, required: 2, run: (*call).report},
}

func (c *call) report() (starlark.Value, error) {
	if c.script.problems == nil {
		return nil, fmt.Errorf("%s: only a check can report a problem; a step uses note or fail", c.name)
	}
	base, _ := c.cursor.Path()
	p := Problem{Severity: Warning, Path: base.Join(c.to.path...), rule: c.where()}
	if c.name == "error" {
		p.Severity = Error
	}
	var messageErr, adviceErr error
	p.Message, messageErr = c.text(1, "message")
	p.Advice, adviceErr = c.text(2, "advice")
	switch fix := c.args[3].(type) {
	case nil, starlark.NoneType:
	case starlark.Callable:
		p.Fix = &Fix{Title: "Fix: " + p.Message, run: fix, where: p.rule, path: base.Join(c.prefix...), bound: true}
	default:
		return nil, fmt.Errorf("%s: fix must be a function, not %s", c.name, fix.Type())
	}
	*c.script.problems = append(*c.script.problems, p)
	return starlark.None, errors.Join(messageErr, adviceErr)
}

// Check runs the profile's rules and frozen shapes on a document. A rule that fails is itself reported as an error.
func (g Game) Check(ctx context.Context, d doc.Document, target Target) ([]Problem, error) {
	return g.check(ctx, d, target, false)
}

func (g Game) check(ctx context.Context, d doc.Document, target Target, anyGeneration bool) ([]Problem, error) {
	if !g.HasRules() {
		return nil, nil
	}
	var problems []Problem
	for _, group := range groupEnvelopes(g.survey(ctx, d, target).envelopes) {
		domain := group[0].domain
		if len(domain.checks)+len(domain.shapes) == 0 {
			continue
		}
		found, err := runScript(ctx, g.Profile, d.Size(), func(s *script) (found []Problem, err error) {
			s.setTarget(target, domain)
			s.readOnly = true
			s.problems = &found
			_, err = s.eachEnvelope(cursor.Root(ctx, d), group, func(e *envelope, h *handle) error {
				return s.checkEnvelope(e, h, anyGeneration)
			})
			return found, err
		})
		if err != nil {
			return nil, err
		}
		problems = append(problems, found...)
	}
	return problems, ctx.Err()
}

func (s *script) checkEnvelope(e *envelope, h *handle, anyGeneration bool) error {
	if e.state == TooNew || e.state == Stuck {
		return nil
	}
	shapeProblem, err := e.domain.shapeProblem(e)
	if err != nil {
		return err
	}
	if shapeProblem != nil {
		*s.problems = append(*s.problems, *shapeProblem)
	}
	for _, c := range e.domain.checks {
		if !anyGeneration && !c.appliesTo(e) {
			continue
		}
		_, err := s.Call(c.run, h)
		if err == nil {
			continue
		}
		err = s.failure("check "+c.run.Name(), e.domain.declaredAt, e.path, err)
		if failure, ok := errors.AsType[*ScriptError](err); ok {
			*s.problems = append(*s.problems, Problem{
				Severity: Error, Path: failure.Path, Message: failure.Error(), rule: failure.Where,
				Advice: "The value may have a type that the game does not expect. If it is sound, the profile's check is at fault.",
			})
		}
	}
	return s.Context().Err()
}

func (c check) appliesTo(e *envelope) bool {
	if c.at == nil {
		return e.generation == e.domain.Current
	}
	return slices.Contains(c.at, e.generation)
}

// MarkIntroduced sets Blocks on the errors of after that original did not have. An error is the same one if the
// same rule objects to the same value, wherever in its list that now is, or if the effects only moved its value.
func (g Game) MarkIntroduced(ctx context.Context, problems []Problem, original, after doc.Document, effects []Effect, target Target) error {
	if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Severity == Error }) || original.Identical(after) {
		return nil
	}
	migrated := len(effects) > 0
	earlier, err := g.check(ctx, original, target, migrated)
	key := func(p Problem, d doc.Document) string {
		if v := d.Get(p.Path); !v.IsContainer() {
			return p.rule + "\x00" + p.Path.General().String() + "\x00" + v.Raw()
		}
		return p.rule + "\x00" + p.Path.General().String()
	}
	had := map[string]int{}
	for _, p := range earlier {
		// What an old generation lacks, it may lack rightly: a step was meant to add it.
		if p.Severity == Error && (!migrated || original.Get(p.Path).Exists()) {
			had[key(p, original)]++
		}
	}
	for i, p := range problems {
		if p.Severity != Error {
			continue
		}
		v, origin := after.Get(p.Path), Origin(effects, p.Path)
		if k := key(p, after); had[k] > 0 {
			had[k]--
		} else if origin.Matches(p.Path) || !v.Exists() || !doc.Equal(v, original.Get(origin)) {
			problems[i].Blocks = true
		}
	}
	return err
}

// Apply runs a fix. One that a check offered applies to the document that was checked.
func (g Game) Apply(ctx context.Context, fix *Fix, d doc.Document, target Target) (doc.Document, []Effect, error) {
	paths := []doc.Path{fix.path}
	if !fix.bound {
		paths = nil
		for _, root := range g.Roots {
			paths = append(paths, root.Path.Join(root.Domain.payload...))
		}
	}
	var effects []Effect
	fixed, err := runScript(ctx, g.Profile, d.Size(), func(s *script) (doc.Document, error) {
		s.setTarget(target, g.Roots[0].Domain)
		root := cursor.Root(ctx, d)
		for _, path := range paths {
			set, err := root.Each(path)
			if err == nil && set.Len() > 0 {
				_, err = s.Call(fix.run, &handle{scope: &scope{script: s, pattern: path}, cursor: set.At(0)})
			}
			if err != nil {
				return d, s.failure(fix.Title, fix.where, path, err)
			}
		}
		v, err := root.Finish()
		if err != nil {
			return d, s.failure(fix.Title, fix.where, nil, err)
		}
		effects = s.recorder.result(fix.Title)
		return d.With(v), nil
	})
	return fixed, effects, err
}
