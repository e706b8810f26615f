package migrate

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// defaults lays the save over a new game's state: it adds each missing member, at every depth.
func (c *call) defaults() (starlark.Value, error) {
	stateFor, err := c.valueArg()
	if err != nil {
		return nil, err
	}
	var state doc.Value
	var tally doc.Tally
	visit := func(m *doc.Match) (doc.Action, error) {
		var err error
		state, err = stateFor(&doc.Match{Style: m.Style})
		if err != nil {
			return doc.Action{}, err
		}
		changes := missingMembers(nil, m.Value.Opened(), state)
		if len(changes) == 0 {
			return doc.Action{}, nil
		}
		if tally.Count == 0 {
			tally.First = matchedPath(c.to.path, m).Join(changes[0].Path...)
		}
		tally.Count += len(changes)
		return applyInside(m, changes)
	}
	if _, err := c.cursor.GrowOpened(doc.Update{Path: c.to.path, Visit: visit}); err != nil {
		return nil, err
	}
	kind := note.Defaulted
	if c.why != "" {
		kind = note.Reconstructed
	}
	c.rememberDefault(c.record(kind, tally), state)
	return starlark.None, nil
}

// applyInside returns the action that makes changes, whose paths start at a match.
func applyInside(m *doc.Match, changes []doc.Change) (doc.Action, error) {
	if len(changes[0].Path) == 0 {
		return changes[0].Action, nil
	}
	changed, err := doc.Batch(m.Value, changes, m.Style, m.Margin)
	return doc.Verbatim(changed), err
}

// missingMembers returns the writes that give v what state has and it lacks, in file order.
// A list keeps its length, and its elements pair with the state's by position.
func missingMembers(at doc.Path, v, state doc.Value) []doc.Change {
	if !v.Exists() {
		return []doc.Change{{Path: at, Action: doc.Write(state)}}
	}
	if !v.IsContainer() || v.Kind() != state.Kind() {
		return nil
	}
	var changes []doc.Change
	if v.Kind() == doc.Array {
		elements := state.Values()
		for e := range v.Entries {
			if e.Position == len(elements) {
				break
			}
			changes = append(changes, missingMembers(at.Join(e.Segment()), e.Value, elements[e.Position])...)
		}
		return changes
	}
	wanted := state.Members()
	for e := range v.Effective {
		if member, ok := wanted[e.Key()]; ok {
			delete(wanted, e.Key())
			changes = append(changes, missingMembers(at.Join(e.Segment()), e.Value, member)...)
		}
	}
	for e := range state.Entries {
		if _, missing := wanted[e.Key()]; missing {
			changes = append(changes, doc.Change{Path: at.Join(e.Segment()), Action: doc.Write(e.Value)})
		}
	}
	return changes
}

// respell writes a value as JavaScript would after reading it: 15.0 becomes 15, and of a repeated key the last stays.
func (c *call) respell() (starlark.Value, error) {
	if !c.script.javaScript {
		return nil, errors.New(`respell: it needs profile(numbers = "javascript")`)
	}
	var outcome doc.Outcome
	visit := func(m *doc.Match) (doc.Action, error) {
		r := respelling{start: matchedPath(c.to.path, m), outcome: &outcome}
		r.visit(nil, m.Value)
		return r.apply(*m)
	}
	_, err := c.cursor.Grow(doc.Update{Path: c.to.path, Visit: visit})
	return c.conclude(&outcome, err, note.Derived, note.Replaced, note.Lost)
}

// respelling is the work of respell on one match. Its paths start there, and are in file order.
type respelling struct {
	start   doc.Path // of the match, from the handle
	numbers []doc.Change
	hidden  []doc.Path // members that a later one of the same key hides
	outcome *doc.Outcome
}

func (r *respelling) visit(at doc.Path, v doc.Value) {
	if f, isNumber := v.Float(); isNumber {
		spelled, err := doc.ParseJSON(library.SpellNumber(f))
		if err == nil && spelled.IsFinite() && spelled.Raw() != v.Raw() {
			r.numbers = append(r.numbers, doc.Change{Path: at, Action: doc.Verbatim(spelled)})
			r.count(at, 0)
		}
		return
	}
	duplicates := v.DuplicateKeys()
	for e := range v.Entries {
		path := at.Join(e.Segment())
		if !duplicates.Hides(e) {
			r.visit(path, e.Value)
			continue
		}
		r.hidden = append(r.hidden, at.Join(duplicates.Segment(e)))
		if doc.Equal(e.Value, v.Member(e.Key())) {
			r.count(path, 0)
		} else {
			r.count(path, discarding)
		}
	}
}

func (r *respelling) count(at doc.Path, tally int) {
	if r.outcome.Tallies[tally].Count == 0 {
		r.outcome.Tallies[tally].First = r.start.Join(at...)
	}
	r.outcome.Tallies[tally].Count++
}

// apply removes the hidden members first, since a write to a repeated key is refused. Those nearer the root go before
// those below them for the same reason, and later ones before earlier ones so that positions hold.
func (r *respelling) apply(m doc.Match) (doc.Action, error) {
	slices.Reverse(r.hidden)
	slices.SortStableFunc(r.hidden, func(a, b doc.Path) int { return len(a) - len(b) })
	for _, path := range r.hidden {
		removal := doc.Update{Path: path, Style: m.Style, Margin: m.Margin, Visit: removeMatch}
		outcome, err := removal.Apply(m.Value)
		if err != nil {
			return doc.Action{}, err
		}
		m.Value = outcome.Value
	}
	switch {
	case len(r.numbers) > 0:
		return applyInside(&m, r.numbers)
	case len(r.hidden) > 0:
		return doc.Verbatim(m.Value), nil
	}
	return doc.Action{}, nil
}
