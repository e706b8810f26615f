package migrate

import (
	"context"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Root is where a save starts in a document, and which domain it is. A shared store or a bundle has several.
type Root struct {
	Path   doc.Path
	Domain *Domain
}

// Game is a profile applied to one document.
type Game struct {
	*Profile
	Roots []Root
}

// State is how a domain's generation stands to its target.
type State string

// The states.
const (
	Current State = "current"
	Old     State = "old"
	Ahead   State = "ahead" // known, but above the target
	Odd     State = "odd"   // the game reads it as current, with a warning
	Stuck   State = "stuck" // unusable, or with no way to the target
	TooNew  State = "too new"
)

// envelope is one instance of a domain in a document: a value with a generation and a payload.
type envelope struct {
	domain     *Domain
	path       doc.Path
	group      *envelopeGroup
	value      doc.Value
	parent     *envelope
	depth      int
	generation int
	label      string
	state      State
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
}

func (g Game) survey(ctx context.Context, d doc.Document, target Target) *survey {
	s := &survey{targets: map[*Domain]int{}}
	for _, domain := range g.Domains {
		s.targets[domain] = target.For(domain)
	}
	for _, root := range g.Roots {
		s.visit(
			ctx,
			&envelope{
				domain: root.Domain,
				path:   root.Path,
				group:  &envelopeGroup{pattern: root.Path},
				value:  d.Get(root.Path),
			},
			d.Lead,
		)
	}
	if ctx.Err() != nil {
		s.err = ctx.Err()
	}
	return s
}

func (s *survey) visit(ctx context.Context, e *envelope, lead string) {
	s.envelopes = append(s.envelopes, e)
	s.classify(e, e.domain.read(e.value, lead))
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
			if v.Kind() != doc.Null {
				whole := slices.Concat(e.path, e.domain.payload, path)
				s.visit(
					ctx,
					&envelope{
						domain: c.domain,
						path:   whole,
						group:  e.group.child(e.domain, c),
						value:  v,
						parent: e,
						depth:  e.depth + 1,
					},
					lead,
				)
			}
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
	target := s.targets[e.domain]
	if r.absent && d.missing != nil {
		r = generationInfo{generation: *d.missing, label: d.Label(*d.missing)}
	}
	e.generation = r.generation
	e.label = r.label
	if e.label == "" {
		e.label = "none"
	}
	switch {
	case r.unordered || r.invalid == "" && r.generation > d.Current:
		s.refuse(e, TooNew, &TooNewError{
			Domain: d.Name, Path: e.path, Found: e.label, Newest: d.Label(d.Current), Unordered: r.unordered,
		})
	case r.duplicated:
		s.refuse(
			e,
			Stuck,
			&GenerationError{
				Domain: d.Name,
				Path:   e.path,
				Reason: fmt.Sprintf("%s appears more than once; delete the wrong one", d.generation),
			},
		)
	case r.invalid != "" && !d.lenient:
		s.refuse(e, Stuck, &GenerationError{Domain: d.Name, Path: e.path, Reason: r.invalid})
	case r.invalid != "":
		s.odd(e, r.invalid)
	case r.generation == target:
		e.state = Current
	case d.lenient && r.generation != d.Current && d.stepFrom(r.generation) == nil:
		s.odd(e, fmt.Sprintf("there is no step from generation %s", r.label))
	case r.generation > target:
		e.state = Ahead
	case r.late && e.parent != nil:
		s.odd(e, fmt.Sprintf("%s comes after %s", d.generation, d.payload))
	default:
		e.state = Old
		if _, gap := d.chain(r.generation, target); gap != nil {
			gap.Path = e.path
			if r.generation == unknownVersion && d.versions != nil {
				gap.From = r.label
			}
			s.refuse(e, Stuck, gap)
		}
	}
}

func (s *survey) refuse(e *envelope, state State, err error) {
	_, tooNew := s.err.(*TooNewError)
	if s.err == nil || state == TooNew && !tooNew { //nolint:errorlint // never wrapped here
		s.err = err
	}
	e.state = state
}

func (s *survey) odd(e *envelope, reason string) {
	e.state = Odd
	e.generation = e.domain.Current
	s.warnings = append(s.warnings, note.Problem{
		Severity: note.Warning, Path: e.path,
		Message: fmt.Sprintf("%s: %s, so the game reads it as current and migrates nothing.", e.domain.Name, reason),
		Advice:  "It is left as it is. Check that its content has the current shape.",
	})
}

// chain returns the steps from one generation to another, or those before the gap.
func (d *Domain) chain(from, to int) (steps []*Step, gap *MissingStepError) {
	for from < to {
		step := d.stepFrom(from)
		if step == nil || step.To > to {
			next := to
			if i := slices.IndexFunc(d.Steps, func(s *Step) bool { return s.From > from }); i >= 0 {
				next = min(next, d.Steps[i].From)
			}
			return steps, &MissingStepError{Domain: d.Name, From: d.Label(from), To: d.Label(next)}
		}
		steps = append(steps, step)
		from = step.To
	}
	return steps, nil
}

// next picks the step to run and its envelopes: the deepest first, and none whose children are still old.
func (s *survey) next() (*Step, []*envelope) {
	var lead *envelope
	waiting := map[*envelope]bool{}
	for _, e := range s.envelopes {
		if e.state != Old {
			continue
		}
		for parent := e.parent; parent != nil && !waiting[parent]; parent = parent.parent {
			waiting[parent] = true
		}
		if lead == nil || e.depth > lead.depth ||
			e.depth == lead.depth && e.domain == lead.domain && e.generation < lead.generation {
			lead = e
		}
	}
	if lead == nil {
		return nil, nil
	}
	var batch []*envelope
	for _, e := range s.envelopes {
		if e.state == Old && e.domain == lead.domain && e.generation == lead.generation && !waiting[e] {
			batch = append(batch, e)
		}
	}
	return lead.domain.stepFrom(lead.generation), batch
}
