package migrate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/cursor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// fixAction is the function behind a fix.
type fixAction struct {
	run   starlark.Callable
	where string
	path  doc.Path // of the handle that it gets, if bound
	bound bool     // a check offered it for one value; otherwise it gets the payload of every root
}

func (a *fixAction) Where() string { return a.where }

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
	p := note.Problem{Severity: note.Warning, Path: base.Join(c.to.path...), Rule: c.where()}
	if c.name == "error" {
		p.Severity = note.Error
	}
	var messageErr, adviceErr error
	p.Message, messageErr = optionalText(c.args[1], "message")
	p.Advice, adviceErr = optionalText(c.args[2], "advice")
	switch fix := c.args[3].(type) {
	case nil, starlark.NoneType:
	case starlark.Callable:
		action := &fixAction{run: fix, where: p.Rule, path: base.Join(c.prefix...), bound: true}
		p.Fix = &note.Fix{Title: "Fix: " + p.Message, Action: action}
	default:
		return nil, fmt.Errorf("%s: fix must be a function, not %s", c.name, fix.Type())
	}
	*c.script.problems = append(*c.script.problems, p)
	return starlark.None, errors.Join(messageErr, adviceErr)
}

// Check runs the profile's rules and frozen shapes on a document. A rule that fails is itself reported as an error.
func (g Game) Check(ctx context.Context, d doc.Document, target Target) ([]note.Problem, error) {
	problems, err := g.check(ctx, d, target, false)
	if err != nil {
		return nil, err
	}
	return g.checkFields(ctx, d, problems)
}

func (g Game) check(ctx context.Context, d doc.Document, target Target, everyGeneration bool) ([]note.Problem, error) {
	if !g.HasRules() {
		return nil, nil
	}
	var problems []note.Problem
	for _, group := range groupEnvelopes(g.survey(ctx, d, target).envelopes) {
		domain := group[0].domain
		if len(domain.checks)+len(domain.shapes) == 0 {
			continue
		}
		found, err := runScript(ctx, g.Profile, d.Size(), func(s *script) (found []note.Problem, err error) {
			s.setTarget(target, domain)
			s.readOnly = true
			s.problems = &found
			_, err = s.eachEnvelope(cursor.Root(ctx, d), group, func(e *envelope, h *handle) error {
				return s.checkEnvelope(e, h, everyGeneration)
			})
			return append(found, s.printed.lines...), err
		})
		if err != nil {
			return nil, err
		}
		problems = append(problems, found...)
	}
	return problems, ctx.Err()
}

func (s *script) checkEnvelope(e *envelope, h *handle, everyGeneration bool) error {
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
		if !everyGeneration && !c.appliesTo(e) {
			continue
		}
		_, err := s.Call(c.run, h)
		if err == nil {
			continue
		}
		err = s.failure("check "+c.run.Name(), e.domain.declaredAt, e.path, err)
		if failure, ok := errors.AsType[*ScriptError](err); ok {
			*s.problems = append(*s.problems, note.Problem{
				Severity: note.Error, Path: failure.Path, Message: failure.Error(), Rule: failure.Where,
				Advice: "The value may have a type that the game does not expect. If it is sound, the profile's " +
					"check is at fault.",
			})
		}
	}
	return s.Context().Err()
}

func (c check) appliesTo(e *envelope) bool {
	if c.at == nil {
		return e.generation == e.domain.Current || !e.domain.HasCurrent()
	}
	return slices.Contains(c.at, e.generation)
}

// MarkIntroduced sets Blocks on the errors of after that original did not have. An error is the same one if the
// same rule objects to the same value, wherever in its list that now is, or if the effects only moved its value.
func (g Game) MarkIntroduced(
	ctx context.Context, problems []note.Problem, original, after doc.Document, effects []note.Note, target Target,
) error {
	if !slices.ContainsFunc(problems, func(p note.Problem) bool { return p.Severity == note.Error }) ||
		original.SameBytes(after) {
		return nil
	}
	migrated := len(effects) > 0
	earlier, err := g.check(ctx, original, target, migrated)
	key := func(p note.Problem, d doc.Document) string {
		if v := d.Get(p.Path); !v.IsContainer() {
			return p.Rule + "\x00" + p.Path.WithWildcards().String() + "\x00" + v.Raw()
		}
		return p.Rule + "\x00" + p.Path.WithWildcards().String()
	}
	had := map[string]int{}
	for _, p := range earlier {
		// What an old generation lacks, it may lack rightly: a step was meant to add it.
		if p.Severity == note.Error && (!migrated || original.Get(p.Path).Exists()) {
			had[key(p, original)]++
		}
	}
	moves := note.MovesOf(effects)
	for i, p := range problems {
		if p.Severity != note.Error {
			continue
		}
		v := after.Get(p.Path)
		origin := moves.Origin(p.Path)
		if k := key(p, after); had[k] > 0 {
			had[k]--
		} else if origin.Matches(p.Path) || !v.Exists() || !doc.Equal(v, original.Get(origin)) {
			problems[i].Blocks = true
		}
	}
	return err
}

// Apply runs a fix. One that a check offered applies to the document that was checked.
func (g Game) Apply(
	ctx context.Context, fix *note.Fix, d doc.Document, target Target,
) (doc.Document, []note.Note, error) {
	action, ok := fix.Action.(*fixAction)
	if !ok {
		return d, nil, fmt.Errorf("%q is not a fix of a profile", fix.Title)
	}
	paths := []doc.Path{action.path}
	if !action.bound {
		paths = nil
		for _, root := range g.Roots {
			paths = append(paths, root.Path.Join(root.Domain.payload...))
		}
	}
	var effects []note.Note
	fixed, err := runScript(ctx, g.Profile, d.Size(), func(s *script) (doc.Document, error) {
		s.setTarget(target, g.Roots[0].Domain)
		root := cursor.Root(ctx, d)
		for _, path := range paths {
			set, err := root.Each(path)
			if err == nil && set.Len() > 0 {
				_, err = s.Call(action.run, &handle{scope: &scope{script: s, pattern: path}, cursor: set.At(0)})
			}
			if err != nil {
				return d, s.failure(fix.Title, action.where, path, err)
			}
		}
		v, err := root.Finish()
		if err != nil {
			return d, s.failure(fix.Title, action.where, nil, err)
		}
		effects = s.recorder.result(fix.Title)
		return d.With(v), nil
	})
	return fixed, effects, err
}
