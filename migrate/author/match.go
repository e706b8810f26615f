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
	f, _ := v.Float()
	switch {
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
			a.equal++
			if a.equal == 1 {
				first = old
			}
			a.distinction = max(a.distinction, distinction(old))
			a.varied = a.varied || !doc.Equal(old, first)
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
		if side(p).IsData() {
			return side(p).Opened()
		}
	}
	return doc.NullValue
}

// sharedKeys counts the keys that two objects, or the first items of two lists, have in common, if that is most of
// them.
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

// clues are all that speaks for one move.
type clues struct {
	agreement
	from, to  *field
	names     int
	keys      int  // shared by the two containers
	siblings  bool // it would be a rename
	mayBePlay bool // such as one resource used up and another found
}

func moveLink(from, to *field, scope []pair) link {
	c := clues{agreement: agree(from, to, scope), from: from, to: to}
	l := link{from: from, to: to}
	if !c.sameKind || c.absent > c.compared || slices.Equal(from.path, to.path) ||
		to.occupied != nil && !to.occupied.Contains(from.path) {
		return l
	}
	c.names = kinship(from.words, to.words)
	c.keys = sharedKeys(from.example(before), to.example(after))
	c.siblings = from.parent == to.parent
	c.mayBePlay = c.siblings && max(from.role, to.role) == either && c.names == unrelated
	l.score, l.sure = c.byValue()
	if l.score == 0 && !c.mayBePlay {
		l.score, l.sure = c.byLikeness()
	}
	if l.score == 0 {
		return l
	}
	// A whole container goes before its members.
	l.score += 6*c.names + 100*min(c.keys, 5)
	if c.siblings {
		l.score += 3
	}
	if c.keys > 0 && c.siblings && c.names != unrelated {
		l.score += 500
	}
	return l
}

// byValue scores a move that equal values prove. The less a value says, the more the names and places must.
func (c clues) byValue() (score int, sure bool) {
	near := c.siblings || c.names != unrelated || c.to.occupied != nil
	proven := c.varied || c.distinction == distinct && (near || c.from.example(before).Size() > 2) ||
		c.names != unrelated && (c.siblings || c.distinction == plain)
	if !c.holds() || !proven {
		return 0, false
	}
	return 60 + 20*c.equal/c.compared, !c.mayBePlay || c.varied
}

// byLikeness scores a move that only the names, the keys inside or a small number suggest.
func (c clues) byLikeness() (score int, sure bool) {
	switch {
	case c.keys > 1 || c.keys == 1 && c.names != unrelated:
		return 50, c.keys > 2 || c.names != unrelated || sharesValue(c.from.example(before), c.to.example(after))
	case c.holds() && c.distinction != common && c.from.top:
		return 40, false
	case c.names == sameWords:
		return 30 + min(c.equal, 1), c.siblings
	case c.names == overlapping && c.siblings && c.from.role == fields:
		return 10, false
	}
	return 0, false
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
	contested := map[*field]bool{} // it lost a tie, so where it goes instead is a guess too
	for _, l := range links {
		rival := slices.IndexFunc(moves, func(m link) bool {
			return overlap(m.from.path, l.from.path) || overlap(m.to.path, l.to.path)
		})
		if rival < 0 {
			l.sure = l.sure && !contested[l.from]
			moves = append(moves, l)
		} else if m := &moves[rival]; m.score == l.score && m.to == l.to {
			m.sure, contested[l.from] = false, true
		}
	}
	slices.SortStableFunc(moves, func(a, b link) int {
		return slices.Index(s.fresh, a.to) - slices.Index(s.fresh, b.to)
	})
	return moves
}

// bestCopy finds the field that a new one repeats. A value that was just moved is the likeliest: it was split in two.
func bestCopy(s *survey, to *field, scope []pair, movedFrom map[string][]string) (best link) {
	for _, from := range s.kept {
		a := agree(from, to, scope)
		if a.equal == 0 || a.equal < a.compared || a.absent > 0 || overlap(from.path, to.path) || to.occupied != nil {
			continue
		}
		oldName, moved := movedFrom[from.path.String()]
		related := kinship(from.words, to.words) != unrelated || kinship(oldName, to.words) != unrelated
		l := link{from: from, to: to}
		switch {
		case moved && (related && from.parent == to.parent || a.distinction == distinct):
			l.score = 3
			l.sure = related || a.varied
		case a.varied && (related || a.distinction == distinct):
			l.score = 2
			l.sure = a.equal > 2
		case related && a.distinction == distinct:
			l.score = 1
		}
		if l.score > best.score {
			best = l
		}
	}
	return best
}
