package migrate

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// addedDefaults remembers the defaults that a migration has added so far, since replacing one of those loses nothing.
// It keeps one record for each call, however many values that added.
type addedDefaults struct {
	original doc.Document // before the first step
	moves    note.Moves   // of the steps that have finished
	calls    []addedDefault
}

type addedDefault struct {
	source      *note.Note // of the call
	value       doc.Value
	movesBefore int
	deep        bool // from defaults, not default
}

// rememberDefault records a call of default or defaults that has added something.
func (c *call) rememberDefault(source *note.Note, value doc.Value) {
	added := c.script.added
	if added == nil || source == nil {
		return
	}
	if slices.ContainsFunc(added.calls, func(known addedDefault) bool { return known.source == source }) {
		return
	}
	added.calls = append(added.calls, addedDefault{
		source:      source,
		value:       value,
		movesBefore: len(c.script.movesSoFar()),
		deep:        c.name == "defaults",
	})
}

func (s *script) movesSoFar() note.Moves {
	moves := slices.Clip(s.added.moves)
	for _, n := range s.recorder.effects {
		if n.Moved {
			moves = append(moves, note.Move{From: n.From, To: n.Path})
		}
	}
	return moves
}

// defaultTest reports whether the value at a path from a call's handle is a default that the migration added: it is
// what a call would have put there, and the original save had nothing in its place.
type defaultTest func(path doc.Path, v doc.Value) bool

// defaultTest returns nil if the call cannot meet such a value.
//
// A call with a why is declared lossy, so its note is the same whether or not it meets the work of default. Only what
// defaults added counts for it, because that puts something nearly everywhere.
func (c *call) defaultTest() defaultTest {
	added := c.script.added
	counts := func(d addedDefault) bool { return d.deep || c.why == "" }
	if added == nil || !slices.ContainsFunc(added.calls, counts) {
		return nil
	}
	return func(path doc.Path, v doc.Value) bool {
		base, _ := c.cursor.Path()
		path = base.Join(path...)
		moves := c.script.movesSoFar()
		for i, move := range moves[len(added.moves):] {
			if c.continues(move) { // its pattern covers this place, but it has only now got here
				moves[len(added.moves)+i].From = move.To
			}
		}
		explains := func(d addedDefault) bool {
			then := moves[d.movesBefore:].Origin(path)
			return counts(d) && d.source.Path.Contains(then) && doc.Equal(d.value.Get(then[len(d.source.Path):]), v)
		}
		return slices.ContainsFunc(added.calls, explains) && !added.original.Get(moves.Origin(path)).Exists()
	}
}

// continues reports whether the call is one more round of a move that a loop makes.
func (c *call) continues(move note.Move) bool {
	return c.from != nil && sameShape(move.From, c.from.pattern) && sameShape(move.To, c.to.pattern)
}

// holdsData reports whether a match of a pattern holds something that came from the save.
func (isDefault defaultTest) holdsData(pattern doc.Path, m *doc.Match) bool {
	return m.Value.IsData() && (isDefault == nil || !isDefault(matchedPath(pattern, m), m.Value))
}

// matchedPath returns the path of a match from where its pattern starts. A match's own path may start elsewhere, but
// it ends in the same way, from the first wildcard on.
func matchedPath(pattern doc.Path, m *doc.Match) doc.Path {
	fixed := slices.IndexFunc(pattern, doc.Segment.IsWildcard)
	if fixed < 0 {
		return pattern
	}
	varying := len(pattern) - fixed
	return pattern[:fixed].Join(m.Path[len(m.Path)-varying:]...)
}
