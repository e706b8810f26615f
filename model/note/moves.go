package note

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// Move says that the values at From went to To. Both start at the same place, and their wildcards pair by position.
type Move struct{ From, To doc.Path }

// Reversed returns the move that takes the values back.
func (m Move) Reversed() Move { return Move{From: m.To, To: m.From} }

// Apply returns where the move takes the value at a path, and whether it takes it at all.
func (m Move) Apply(path doc.Path) (doc.Path, bool) {
	if !m.From.Contains(path) {
		return path, false
	}
	return m.Reach(path)
}

// Reach is Apply for a pattern that may match only some of the moved values, or hold them further down.
// It returns where those arrive.
func (m Move) Reach(pattern doc.Path) (doc.Path, bool) {
	shared := min(len(pattern), len(m.From))
	overlap := func(a, b doc.Segment) bool { return a.Covers(b) || b.Covers(a) }
	if !slices.EqualFunc(pattern[:shared], m.From[:shared], overlap) {
		return pattern, false
	}
	source := pattern
	if shared < len(m.From) {
		source = pattern.Join(m.From[shared:]...)
	}
	return append(m.To.FillWildcards(m.From, source), pattern[shared:]...), true
}

// Moves are in the order they happened, so they chain, also through renamed parents.
type Moves []Move

// MovesOf returns the moves among notes.
func MovesOf(notes []Note) Moves {
	var moves Moves
	for _, n := range notes {
		if n.Moved {
			moves = append(moves, Move{From: n.From, To: n.Path})
		}
	}
	return moves
}

// Destination returns where the value at a path is after the moves.
func (moves Moves) Destination(path doc.Path) doc.Path {
	for _, move := range moves {
		path, _ = move.Apply(path)
	}
	return path
}

// Origin returns where the value at a path was before the moves.
func (moves Moves) Origin(path doc.Path) doc.Path {
	for _, move := range slices.Backward(moves) {
		path, _ = move.Reversed().Apply(path)
	}
	return path
}

// Origin returns where the value at a path was before the moves among notes.
func Origin(notes []Note, path doc.Path) doc.Path { return MovesOf(notes).Origin(path) }

// Destination returns where the value at a path is after the moves among notes.
func Destination(notes []Note, path doc.Path) doc.Path { return MovesOf(notes).Destination(path) }

// Spread returns the patterns with every other place that their values have had, or come to have, through the moves
// and copies among notes.
func Spread(notes []Note, patterns []doc.Path) []doc.Path {
	var links Moves
	for _, n := range notes {
		if n.From != nil && n.Path != nil {
			links = append(links, Move{From: n.From, To: n.Path})
		}
	}
	for _, link := range slices.Backward(links) {
		patterns = link.Reversed().spread(patterns)
	}
	for _, link := range links {
		patterns = link.spread(patterns)
	}
	return patterns
}

func (m Move) spread(patterns []doc.Path) []doc.Path {
	for _, pattern := range patterns {
		reached, ok := m.Reach(pattern)
		if ok && !slices.ContainsFunc(patterns, func(known doc.Path) bool { return known.Contains(reached) }) {
			patterns = append(patterns, reached)
		}
	}
	return patterns
}
