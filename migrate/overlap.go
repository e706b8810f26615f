package migrate

import (
	"github.com/savewright/savewright/model/doc"
)

// overlap is a move whose two paths can meet, as in move("a", "a.b") or move("*.level", "levels.*"). A destination may
// then be a source, or lie inside or around one, and what is delivered may match the pattern of the sources.
type overlap struct {
	from, to     doc.Path
	depth        int             // the length of the shorter path, to which the two are compared
	sources      map[string]bool // their paths, cut to depth
	destinations map[string]bool // the same
	matched      map[string]bool // the sources' whole paths
}

// findOverlap returns nil for paths that cannot meet.
func findOverlap(from, to doc.Path, deliveries []delivery) *overlap {
	depth := min(len(from), len(to))
	for i := range depth {
		if !from[i].IsWildcard() && !to[i].IsWildcard() && from[i].Name() != to[i].Name() {
			return nil
		}
	}
	o := &overlap{
		from: from, to: to, depth: depth,
		sources: map[string]bool{}, destinations: map[string]bool{}, matched: map[string]bool{},
	}
	for _, d := range deliveries {
		source := from.FillWildcards(to, d.destination)
		o.matched[source.String()] = true
		o.sources[source[:depth].String()] = true
		o.destinations[d.destination[:depth].String()] = true
	}
	return o
}

// makeRoom empties each source that is to hold a destination.
func (o *overlap) makeRoom(m *doc.Match) (doc.Action, error) {
	if !m.Value.Exists() || !o.destinations[matchedPath(o.from, m).String()] {
		return doc.Action{}, nil
	}
	if o.to[len(o.from)] == doc.EveryElement {
		return doc.Write(doc.List()), nil
	}
	return doc.Write(m.Style.Object()), nil
}

// removeLeftovers removes the sources that no destination has taken the place of.
func (o *overlap) removeLeftovers(m *doc.Match) (doc.Action, error) {
	source := matchedPath(o.from, m)
	if o.matched[source.String()] && !o.destinations[source[:o.depth].String()] {
		return doc.Remove(), nil
	}
	return doc.Action{}, nil
}

// movesAway reports whether all that a destination holds now is itself being moved.
func (o *overlap) movesAway(destination doc.Path, old doc.Value) bool {
	return o.sources[destination[:o.depth].String()] && holdsOnly(old, o.from[o.depth:])
}

// holdsOnly reports whether a value holds nothing but the matches of a pattern, and their parents.
func holdsOnly(v doc.Value, pattern doc.Path) bool {
	if len(pattern) == 0 {
		return true
	}
	v = v.Opened()
	if v.Len() == 0 || len(v.DuplicateKeys()) > 0 {
		return false
	}
	for e := range v.Entries {
		if !pattern[0].Covers(e.Segment()) || !holdsOnly(e.Value, pattern[1:]) {
			return false
		}
	}
	return true
}
