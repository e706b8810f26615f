package migrate

import (
	"fmt"
	"slices"

	"go.starlark.net/syntax"

	"github.com/savewright/savewright/model/doc"
)

// Kind says how far a changed value can be trusted.
type Kind string

// The kinds. The last four are lossy.
const (
	Exact         Kind = "exact"
	Derived       Kind = "derived"
	Defaulted     Kind = "defaulted"
	Reconstructed Kind = "reconstructed"
	Replaced      Kind = "replaced"
	Lost          Kind = "lost"
	Undeclared    Kind = "undeclared"
)

// Lossy reports whether something was invented or discarded.
func (k Kind) Lossy() bool { return k != Exact && k != Derived && k != Defaulted }

// Effect is what one call of a verb did, over all its matches. A lossy one is a note.
type Effect struct {
	Kind    Kind     `json:"kind"`
	Path    doc.Path `json:"path"`           // from the document's root, with wildcards
	From    doc.Path `json:"from,omitempty"` // of a move or copy
	Moved   bool     `json:"moved,omitempty"`
	First   doc.Path `json:"first"` // the first value that it applies to
	Count   int      `json:"count"`
	Why     string   `json:"why,omitempty"`
	Confirm bool     `json:"confirm,omitempty"` // it must be accepted before the write
	Step    string   `json:"step,omitempty"`
	Where   string   `json:"where,omitempty"` // file and line of the call
}

// Notes returns the lossy effects.
func Notes(effects []Effect) []Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(e Effect) bool { return !e.Kind.Lossy() })
}

// maxPerCall bounds the effects of one line of a profile that builds its paths or reasons from the save.
const maxPerCall = 64

// recorder groups effects by call.
type recorder struct {
	effects []*Effect
	byLine  map[lineKey][]*Effect
}

// recentEffect spares a call in a loop from building its paths and finding its group again.
type recentEffect struct {
	caller syntax.Position
	from   *parsedPath
	why    string
	effect *Effect
}

// maxRecent is how many of them a place keeps.
const maxRecent = 8

// recall returns the effect of this kind that the same call has had before, if it is among the recent ones.
func (c *call) recall(kind Kind) *Effect {
	caller := c.thread.CallFrame(1).Pos
	for _, r := range c.to.recent {
		if r.caller == caller && r.from == c.from && r.effect.Kind == kind && r.why == c.why {
			return r.effect
		}
	}
	return nil
}

type lineKey struct {
	where string
	kind  Kind
}

func (c *call) record(kind Kind, tally doc.Tally) {
	if tally.Count == 0 {
		return
	}
	effect := c.recall(kind)
	if effect == nil {
		effect = c.script.recorder.find(c.effect(kind, tally.First))
		if len(c.to.recent) == maxRecent {
			c.to.recent = c.to.recent[1:]
		}
		recent := recentEffect{caller: c.thread.CallFrame(1).Pos, from: c.from, why: c.why, effect: effect}
		c.to.recent = append(c.to.recent, recent)
	}
	effect.Count += tally.Count
	effect.Confirm = effect.Confirm || c.confirm
}

func (c *call) effect(kind Kind, first doc.Path) *Effect {
	base, _ := c.cursor.Path()
	e := &Effect{Kind: kind, Path: c.to.pattern, First: base.Join(first...), Why: c.why, Where: c.where()}
	if c.from != nil {
		e.From, e.Moved = c.from.pattern, c.name == "move"
	}
	if kind == Undeclared {
		e.Confirm = true
		e.Why = fmt.Sprintf("The profile discards data here without saying why (%s at %s).", c.name, e.Where)
	}
	return e
}

// find returns the effect that e adds to, which is e itself if it is the first of its call.
func (r *recorder) find(e *Effect) *Effect {
	if r.byLine == nil {
		r.byLine = map[lineKey][]*Effect{}
	}
	key := lineKey{e.Where, e.Kind}
	known := r.byLine[key]
	i := slices.IndexFunc(known, func(other *Effect) bool {
		return other.Why == e.Why && sameShape(other.Path, e.Path) && sameShape(other.From, e.From)
	})
	if i < 0 && len(known) < maxPerCall {
		r.byLine[key], r.effects = append(known, e), append(r.effects, e)
		return e
	}
	if i < 0 {
		i = len(known) - 1
	}
	known[i].Path, known[i].From = widen(known[i].Path, e.Path), widen(known[i].From, e.From)
	return known[i]
}

func isPositional(s doc.Segment) bool { return s.Index >= 0 || s == doc.EveryElement }

func sameShape(a, b doc.Path) bool {
	return slices.EqualFunc(a, b, func(x, y doc.Segment) bool { return x == y || isPositional(x) && isPositional(y) })
}

// widen returns a pattern that covers both.
func widen(a, b doc.Path) doc.Path {
	wide := slices.Clone(a[:min(len(a), len(b))])
	for i, s := range wide {
		switch {
		case s == b[i]:
		case isPositional(s) && isPositional(b[i]):
			wide[i] = doc.EveryElement
		default:
			wide[i] = doc.EveryMember
		}
	}
	return wide
}

func (r *recorder) result(step string) []Effect {
	effects := make([]Effect, len(r.effects))
	for i, e := range r.effects {
		effects[i] = *e
		effects[i].Step = step
	}
	return effects
}

// Origin follows the moves among effects backwards, to where the value at path was before them.
func Origin(effects []Effect, path doc.Path) doc.Path {
	for _, e := range slices.Backward(effects) {
		if e.Moved && e.Path.Contains(path) {
			path = e.From.Pair(e.Path, path).Join(path[len(e.Path):]...)
		}
	}
	return path
}

// Destination follows the moves among effects forwards, to where the values at path are after them.
func Destination(effects []Effect, path doc.Path) doc.Path {
	for _, e := range effects {
		if e.Moved && e.From.Contains(path) {
			path = e.Path.Pair(e.From, path).Join(path[len(e.From):]...)
		}
	}
	return path
}
