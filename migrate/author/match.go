package author

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// link is the evidence that a new field holds what an old one held.
type link struct {
	from, to *field
	score    int
	sure     bool
}

// How much a value says by turning up in another place.
const (
	common   = iota // 0, 1, true, "": equal by chance all the time
	plain           // a small number
	distinct        // a text, a fraction, a large number, a container with something in it
)

func distinction(v doc.Value) int {
	n, isInteger := v.Int()
	switch f, _ := v.Float(); {
	case isNeutral(v) || v.Kind() == doc.Bool || f == 1 || f == -1:
		return common
	case isInteger && (n > -10 && n < 10 || n == 10 || n == 100) || f == 0.5:
		return plain
	}
	return distinct
}

// agreement is how the old values of one field compare with the new values of another, item by item.
type agreement struct {
	compared, equal int
	distinction     int
	varied          bool // the equal values are not all the same one
	absent          int  // items of both saves that had the old field and lack the new one
	sameKind        bool
}

func agree(from, to *field, scope []pair) (a agreement) {
	var first doc.Value
	for i, item := range scope {
		old, current := from.values[i].before, to.values[i].after
		switch {
		case !old.Exists() || !item.after.Exists():
		case !current.Exists():
			a.absent++
		case doc.Equal(old, current):
			if a.equal++; a.equal == 1 {
				first = old
			}
			a.distinction, a.varied = max(a.distinction, distinction(old)), a.varied || !doc.Equal(old, first)
			fallthrough
		default:
			a.compared++
		}
	}
	a.sameKind = from.example(before).Kind() == to.example(after).Kind()
	return a
}

// holds allows for play having changed some of the values.
func (a agreement) holds() bool { return a.equal > 0 && 2*a.equal >= a.compared }

// example returns the first value on one side that is not null.
func (f *field) example(side func(pair) doc.Value) doc.Value {
	for _, p := range f.values {
		if isData(side(p)) {
			return side(p).Opened()
		}
	}
	return doc.NullValue
}

// sharedKeys counts the keys that two objects, or the first items of two lists, have in common, if that is most of them.
func sharedKeys(a, b doc.Value) int {
	if a.Kind() == doc.Array && b.Kind() == doc.Array {
		a, b = a.At(0).Value.Opened(), b.At(0).Value.Opened()
	}
	if a.Kind() != doc.Object || b.Kind() != doc.Object {
		return 0
	}
	old, current := keysOf(a), keysOf(b)
	shared := 0
	for _, key := range old {
		if _, found := slices.BinarySearch(current, key); found {
			shared++
		}
	}
	if 2*shared < len(old) || 2*shared < len(current) && shared < len(old) {
		return 0
	}
	return shared
}

func sharesValue(a, b doc.Value) bool {
	for key, v := range membersOf(a) {
		if distinction(v) == distinct && doc.Equal(v, b.Member(key)) {
			return true
		}
	}
	return false
}

// moveLink weighs a move. Equal values prove one; without them only the names or the keys inside can suggest one.
func moveLink(from, to *field, scope []pair) link {
	a, names := agree(from, to, scope), kinship(from.words, to.words)
	l := link{from: from, to: to}
	if !a.sameKind || a.absent > a.compared || slices.Equal(from.path, to.path) {
		return l
	}
	siblings, keys := from.parent == to.parent, sharedKeys(from.example(before), to.example(after))
	mayBePlay := siblings && max(from.role, to.role) == either && names == unrelated
	switch {
	case a.holds() && (a.distinction == distinct || a.varied || names != unrelated):
		l.score, l.sure = 60+20*a.equal/a.compared, !mayBePlay || a.varied
	case mayBePlay:
		return l
	case keys > 1 || keys == 1 && names != unrelated:
		l.score, l.sure = 50, keys > 2 || names != unrelated || sharesValue(from.example(before), to.example(after))
	case a.holds() && a.distinction == plain:
		l.score = 40
	case names == sameWords:
		l.score, l.sure = 30, siblings
	case names == overlapping && siblings && from.role == fields:
		l.score = 10
	default:
		return l
	}
	// A whole container goes before its members.
	if l.score += 6*names + 100*min(keys, 5); siblings {
		l.score += 3
	}
	return l
}

func overlap(a, b doc.Path) bool { return a.Contains(b) || b.Contains(a) }

// bestMoves picks the likeliest moves that do not touch each other. One with an equal rival is a guess.
func bestMoves(s *survey, scope []pair) (moves []link) {
	var links []link
	for _, from := range s.gone {
		for _, to := range s.fresh {
			if l := moveLink(from, to, scope); l.score > 0 {
				links = append(links, l)
			}
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return b.score - a.score })
	for _, l := range links {
		rival := slices.IndexFunc(moves, func(m link) bool { return overlap(m.from.path, l.from.path) || overlap(m.to.path, l.to.path) })
		if rival < 0 {
			moves = append(moves, l)
		} else if m := &moves[rival]; m.score == l.score && m.to == l.to {
			m.sure = false
		}
	}
	slices.SortStableFunc(moves, func(a, b link) int { return slices.Index(s.fresh, a.to) - slices.Index(s.fresh, b.to) })
	return moves
}

// bestCopy finds the field that a new one repeats. A value that was just moved is the likeliest: it was split in two.
func bestCopy(s *survey, to *field, scope []pair, movedFrom map[string][]string) (best link) {
	for _, from := range s.kept {
		a := agree(from, to, scope)
		if a.equal == 0 || a.equal < a.compared || a.absent > 0 || overlap(from.path, to.path) {
			continue
		}
		oldName, moved := movedFrom[from.path.String()]
		related := kinship(from.words, to.words) != unrelated || kinship(oldName, to.words) != unrelated
		l := link{from: from, to: to}
		switch {
		case moved && (related || a.distinction == distinct):
			l.score, l.sure = 3, related || a.varied
		case a.varied && (related || a.distinction == distinct):
			l.score, l.sure = 2, a.equal > 2
		case related && a.distinction == distinct:
			l.score = 1
		}
		if l.score > best.score {
			best = l
		}
	}
	return best
}
