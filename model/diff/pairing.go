package diff

import (
	"slices"

	"github.com/savewright/savewright/model/align"
	"github.com/savewright/savewright/model/doc"
)

const none = align.None

// pairState is what became of an entry of the container before.
type pairState uint8

const (
	unpaired pairState = iota
	inOrder
	outOfOrder
)

// pairing says which entries of two containers are the same thing. Without partners, they pair by position.
type pairing struct {
	before, after *doc.Reader
	partners      []int32 // for each entry after, its position before, or none
	states        []pairState
}

func (p *pairing) reset() {
	p.partners = slices.Repeat([]int32{none}, p.after.Len())
	p.states = make([]pairState, p.before.Len())
	if p.partners == nil {
		p.partners = []int32{}
	}
}

func (p *pairing) pairByPosition() {
	p.partners = nil
	p.states = nil
}

func (p *pairing) pair(i, j int) {
	p.partners[j] = int32(i)
	p.states[i] = inOrder
}

// cursor is how far a pass has come on each side.
type cursor struct{ before, after int }

func (c *cursor) advance(pairs int) {
	c.before += pairs
	c.after += pairs
}

// step is one pair, one unpaired entry, or a stretch of identical pairs.
type step struct {
	at            cursor
	before, after int // or none
	identical     int
	outOfOrder    bool
}

func (p *pairing) entries(s step) (before, after doc.Entry) {
	return p.before.At(s.before), p.after.At(s.after)
}

func (p *pairing) state(i int) pairState {
	switch {
	case p.partners != nil:
		return p.states[i]
	case i < p.after.Len():
		return inOrder
	}
	return unpaired
}

func (p *pairing) partner(j int) int {
	switch {
	case p.partners != nil:
		return int(p.partners[j])
	case j < p.before.Len():
		return j
	}
	return none
}

// steps goes through both containers in the order of the one after, with removed entries where they were.
func (p *pairing) steps(at cursor) func(yield func(step) bool) {
	return func(yield func(step) bool) {
		parallelUntil := 0
		for at.before < p.before.Len() || at.after < p.after.Len() {
			s := step{at: at, before: none, after: at.after}
			if at.before < p.before.Len() && p.state(at.before) != inOrder {
				s.before = at.before
				s.after = none
				at.before++
				if p.state(s.before) == outOfOrder {
					continue
				}
			} else {
				s.before = p.partner(at.after)
				if s.before != at.before {
					s.outOfOrder = s.before != none
					at.after++
				} else {
					if at.after >= parallelUntil {
						parallelUntil = p.parallelEnd(at)
					}
					s.identical = p.before.Common(at.before, p.after, at.after, parallelUntil-at.after)
					at.advance(max(s.identical, 1))
				}
			}
			if !yield(s) {
				return
			}
		}
	}
}

// parallelEnd returns the position after at which the two sides stop going in step.
func (p *pairing) parallelEnd(at cursor) int {
	if p.partners == nil {
		return p.after.Len()
	}
	for at.after < len(p.partners) && int(p.partners[at.after]) == at.before && p.states[at.before] == inOrder {
		at.advance(1)
	}
	return at.after
}

// pairMembers pairs by key, and duplicates of a key in their order.
func (p *pairing) pairMembers() {
	shared := min(p.before.Len(), p.after.Len())
	agreed := 0
	for ; agreed < shared; agreed++ {
		agreed += p.before.Common(agreed, p.after, agreed, shared)
		if agreed == shared || p.before.At(agreed).RawKey != p.after.At(agreed).RawKey {
			break
		}
	}
	if agreed == shared {
		return
	}
	p.reset()
	for i := range agreed {
		p.pair(i, i)
	}
	keys := func(r *doc.Reader) []uint64 {
		hashes := make([]uint64, r.Len()-agreed)
		for i := range hashes {
			hashes[i] = hashText(r.At(agreed + i).Key())
		}
		return hashes
	}
	align.ByHash(keys(p.before), keys(p.after), func(i, j int) {
		i, j = agreed+i, agreed+j
		if p.before.At(i).Key() == p.after.At(j).Key() {
			p.pair(i, j)
		}
	})
	p.markOutOfOrder()
}

// markOutOfOrder marks the fewest pairs whose removal leaves the rest in order, and returns how many.
func (p *pairing) markOutOfOrder() (moved int) {
	if p.isInOrder() {
		return 0
	}
	for _, i := range p.partners {
		if i != none {
			p.states[i] = outOfOrder
			moved++
		}
	}
	kept := align.LongestRising(p.partners)
	for _, j := range kept {
		p.states[p.partners[j]] = inOrder
	}
	return moved - len(kept)
}

func (p *pairing) isInOrder() bool {
	last := int32(none)
	for _, i := range p.partners {
		if i != none && i < last {
			return false
		}
		last = max(last, i)
	}
	return true
}
