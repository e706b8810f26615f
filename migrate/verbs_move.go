package migrate

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/doc"
)

// transfer is move and copy.
func (c *call) transfer() (_ starlark.Value, err error) {
	c.from = c.to
	if c.to, err = c.placeArg(1); err != nil {
		return nil, err
	}
	from, to := c.from.path, c.to.path
	switch {
	case wildcards(from) != wildcards(to):
		return nil, fmt.Errorf("%s: wildcards pair by position, so both paths need the same number", c.name)
	case slices.Equal(from, to):
		return starlark.None, nil
	case c.name == "move" && isRename(from, to):
		if done, err := c.rename(); done || err != nil {
			return starlark.None, err
		}
	}
	outcome, err := c.carry()
	return c.conclude(&outcome, err, Exact, Reconstructed, Replaced)
}

func wildcards(path doc.Path) (n int) {
	for _, s := range path {
		if s.IsWildcard() {
			n++
		}
	}
	return n
}

func isRename(from, to doc.Path) bool {
	last := len(from) - 1
	return last >= 0 && len(to) == len(from) && slices.Equal(from[:last], to[:last]) && !from[last].IsWildcard() && !to[last].IsWildcard()
}

// rename changes keys in place. It leaves to carry the matches whose new key is taken, and elements of lists.
func (c *call) rename() (done bool, err error) {
	name := &c.to.path[len(c.to.path)-1]
	left := &c.script.unrenamed
	left.Store(false)
	outcome, err := c.cursor.Grow(doc.Update{Path: c.from.path, Rival: &name.Key, Parallel: true, Visit: func(m *doc.Match) (doc.Action, error) {
		if m.Value.Exists() && (m.HasRival || m.Path[len(m.Path)-1].IsIndex()) {
			left.Store(true)
			return doc.Action{}, nil
		}
		return doc.Rename(name.Key), nil
	}})
	if first := &outcome.Tallies[0].First; len(*first) > 0 && c.to.recall(c, Exact) == nil {
		*first = (*first)[:len(*first)-1].Join(*name)
	}
	_, err = c.conclude(&outcome, err, Exact, Replaced, Replaced)
	return !left.Load(), err
}

// carry writes the sources at their destinations, and removes them if this is a move. Removing comes last, so that
// it shifts no destination, unless one path lies inside the other.
func (c *call) carry() (outcome doc.Outcome, err error) {
	from, to := c.from.path, c.to.path
	var changes []doc.Change
	var values []doc.Value
	err = c.cursor.Read(from, func(m *doc.Match) {
		changes, values = append(changes, doc.Change{Path: to.Pair(from, m.Path), Action: doc.Carry(m.Value)}), append(values, m.Value)
	})
	if err != nil || changes == nil {
		return outcome, err
	}
	moving, nested := c.name == "move", from.Contains(to) || to.Contains(from)
	if moving && nested {
		err = c.vacate()
	}
	if err == nil {
		outcome, err = c.deliver(changes, values)
	}
	if err == nil && moving && !nested {
		err = c.vacate()
	}
	return outcome, err
}

// deliver writes the values, and counts apart those that take the place of other data.
func (c *call) deliver(changes []doc.Change, values []doc.Value) (outcome doc.Outcome, err error) {
	from, to := c.from.path, c.to.path
	occupants := map[string]doc.Value{}
	if err := c.cursor.Read(to, func(m *doc.Match) { occupants[m.Path.String()] = m.Value }); err != nil {
		return outcome, err
	}
	kept := changes[:0]
	for i, change := range changes {
		var old doc.Value
		if len(occupants) > 0 {
			old = occupants[change.Path.String()]
		}
		tally, same := &outcome.Tallies[0], doc.Equal(old, values[i])
		if same && c.name == "copy" {
			continue
		} else if emptied := to.Contains(from) && isHollow(old, from[len(to):]); old.IsData() && !same && !emptied {
			tally = &outcome.Tallies[discarding]
		}
		if tally.Count++; tally.Count == 1 {
			tally.First = change.Path
		}
		kept = append(kept, change)
	}
	if len(to) == 0 && len(kept) > 0 {
		_, err = c.cursor.Rewrite(doc.Update{Visit: func(*doc.Match) (doc.Action, error) { return kept[0].Action, nil }})
		return outcome, err
	}
	return outcome, c.cursor.Put(to, kept)
}

// vacate removes a move's sources. One that is to hold its own destination leaves an empty object in its place.
func (c *call) vacate() error {
	visit := removeMatch
	if from := c.from.path; len(from) < len(c.to.path) && slices.Equal(from, c.to.path[:len(from)]) {
		visit = func(m *doc.Match) (doc.Action, error) {
			if !m.Value.Exists() {
				return doc.Action{}, nil
			}
			return doc.Write(m.Style.Object()), nil
		}
	} else if len(from) == 0 {
		return errors.New("move: a handle cannot move out of itself")
	}
	_, err := c.cursor.Rewrite(doc.Update{Path: c.from.path, Parallel: true, Visit: visit})
	return err
}

// isHollow reports whether a container holds nothing but the emptied parents of the value that was moved from inside it.
func isHollow(v doc.Value, inside doc.Path) bool {
	if v = v.Opened(); len(inside) <= 1 {
		return v.IsContainer() && v.Len() == 0
	}
	return v.IsContainer() && v.Len() == 1 && isHollow(v.At(0).Value, inside[1:])
}
