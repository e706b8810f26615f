package diff

import (
	"context"
	"math"

	"github.com/savewright/savewright/model/align"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/parallel"
)

// aligner pairs the items of two lists: identical stretches first, then by id, by content, and by position.
type aligner struct {
	*pairing
	ctx        context.Context
	comparison *comparison
	ignore     patterns
	id         string // the key that names the items, if one does
	anchored   bool   // the search for identical stretches reached the end
}

func (a *aligner) align() {
	if a.before.Len() == 0 || a.after.Len() == 0 {
		return
	}
	moves, edits := a.attempt(true)
	if a.id != "" || moves+edits <= 1 {
		return
	}
	if moves > 0 && a.anchored { // if items repeat, another choice among them may need fewer moves
		first := *a.pairing
		otherMoves, otherEdits := a.attempt(false)
		if otherMoves+otherEdits <= moves+edits {
			moves = otherMoves
			edits = otherEdits
		} else {
			*a.pairing = first
		}
	}
	if (edits > 0 || a.isGrid()) && a.cheaperByPosition(moves+edits) {
		a.pairByPosition()
	}
}

// isGrid reports whether the list starts with numbers that repeat. In a tile map, two cells that trade values have not
// moved.
func (a *aligner) isGrid() bool {
	seen := map[doc.Value]bool{}
	for i := range min(a.before.Len(), 64) {
		v := a.before.At(i).Value
		if v.Kind() != doc.Number {
			return false
		}
		if seen[v] {
			return true
		}
		seen[v] = true
	}
	return false
}

// attempt pairs the items, and returns how many moves and other edits that makes. See anchor for replace.
func (a *aligner) attempt(replace bool) (moves, edits int) {
	a.reset()
	a.anchor(replace)
	before, after := a.leftovers()
	if len(before) > 0 && len(after) > 0 {
		a.pairByID(before, after)
		if a.id != "" {
			before, after = a.leftovers()
		}
		// One item in place of another needs no search, which would read all of both.
		several := len(before) > 1 || len(after) > 1
		oneElsewhere := len(before) == 1 && len(after) == 1 && before[0] != after[0]
		if several || oneElsewhere {
			a.pairByContent(before, after)
		}
	}
	moves = a.markOutOfOrder()
	return moves, a.pairGaps()
}

// leftovers returns the positions on each side that have no partner yet.
func (a *aligner) leftovers() (before, after []int32) {
	for i, f := range a.states {
		if f == unpaired {
			before = append(before, int32(i))
		}
	}
	for j, i := range a.partners {
		if i == none {
			after = append(after, int32(j))
		}
	}
	return before, after
}

// hashes hashes the items at some positions of both lists, the two at once if they are many.
// See BenchmarkCounts/entities/shuffled.
func (a *aligner) hashes(before, after []int32, hash func(doc.Entry) uint64) (x, y []uint64) {
	x, y = make([]uint64, len(before)), make([]uint64, len(after))
	fill := func(r *doc.Reader, positions []int32, hashes []uint64) {
		for n, position := range positions {
			if n%checkEvery == checkEvery-1 && a.ctx.Err() != nil {
				return
			}
			hashes[n] = hash(r.At(int(position)))
		}
	}
	if len(before) < checkEvery {
		fill(a.before, before, x)
	} else {
		filled := parallel.Start(func() bool {
			fill(a.before, before, x)
			return true
		})
		defer filled.Wait()
	}
	fill(a.after, after, y)
	return x, y
}

// pairByID uses the best id key that tells most items apart.
func (a *aligner) pairByID(before, after []int32) {
	for _, key := range sharedIDKeys(sample(a.before, before), sample(a.after, after)) {
		if a.ignore.below(a.before.At(int(before[0])), doc.Entry{}).ignores(key) {
			continue
		}
		x, y := a.hashes(before, after, func(e doc.Entry) uint64 {
			return fingerprint(firstMember(e.Value, key), nil, 1)
		})
		old, current := align.NewIndex(x), align.NewIndex(y)
		if !old.MostlyUnique() || !current.MostlyUnique() {
			continue
		}
		align.Unique(old, current, func(i, j int) { a.pair(int(before[i]), int(after[j])) })
		a.id = key
		return
	}
}

// sample returns the first object among the first few of some items.
func sample(r *doc.Reader, positions []int32) doc.Value {
	for _, position := range positions[:min(len(positions), 32)] {
		if v := r.At(int(position)).Value.Opened(); v.Kind() == doc.Object {
			return v
		}
	}
	return doc.Value{}
}

func (a *aligner) pairByContent(before, after []int32) {
	x, y := a.hashes(before, after, func(e doc.Entry) uint64 {
		return fingerprint(e.Value, a.ignore.below(e, e), fingerprintDepth)
	})
	pair := func(i, j int) { a.pair(int(before[i]), int(after[j])) }
	// Equal items that lie equally far from the end pair first, so that an earlier repeat does not take their partner.
	for len(x) > 0 && len(y) > 0 {
		i, j := len(x)-1, len(y)-1
		equallyFar := a.before.Len()-int(before[i]) == a.after.Len()-int(after[j])
		if x[i] != y[j] || !equallyFar {
			break
		}
		pair(i, j)
		x, y = x[:i], y[:j]
	}
	align.ByHash(x, y, pair)
}

// cheaperByPosition reports whether comparing position by position makes fewer edits. Numbers, which mostly are
// a table and not a collection, also take it when it makes as many.
func (a *aligner) cheaperByPosition(edits int) bool {
	if a.before.At(0).Value.Kind() == doc.Number {
		edits++
	}
	shared := min(a.before.Len(), a.after.Len())
	edits -= max(a.before.Len(), a.after.Len()) - shared
	for i := 0; edits > 0; i++ {
		i += a.before.Common(i, a.after, i, math.MaxInt)
		if i >= shared {
			return true
		}
		x, y := a.before.At(i), a.after.At(i)
		if a.comparison.compare(x.Value, y.Value, a.ignore.below(x, y), 0).differs() {
			edits--
		}
	}
	return false
}
