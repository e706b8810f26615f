package diff

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

const none = -1

// fate is what became of an entry of the container before.
type fate uint8

const (
	unpaired fate = iota
	inOrder
	outOfOrder
)

// pairing says which entries of two containers are the same thing. Without partners, they pair by position.
type pairing struct {
	before, after *doc.Reader
	partners      []int32 // for each entry after, its position before, or none
	fates         []fate
}

func (p *pairing) reset() {
	p.partners = slices.Repeat([]int32{none}, p.after.Len())
	p.fates = make([]fate, p.before.Len())
	if p.partners == nil {
		p.partners = []int32{}
	}
}

func (p *pairing) pair(i, j int) {
	p.partners[j] = int32(i)
	p.fates[i] = inOrder
}

// cursor is how far a pass has come on each side.
type cursor struct{ before, after int }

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

func (p *pairing) fate(i int) fate {
	switch {
	case p.partners != nil:
		return p.fates[i]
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
			if at.before < p.before.Len() && p.fate(at.before) != inOrder {
				s.before = at.before
				s.after = none
				at.before++
				if p.fate(s.before) == outOfOrder {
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
					at = cursor{at.before + max(s.identical, 1), at.after + max(s.identical, 1)}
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
	for at.after < len(p.partners) && int(p.partners[at.after]) == at.before && p.fates[at.before] == inOrder {
		at = cursor{at.before + 1, at.after + 1}
	}
	return at.after
}

var seed = maphash.MakeSeed()

// hashText is never 0, which stands for no hash.
func hashText(text string) uint64 { return maphash.String(seed, text) | 1 }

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
	matchInOrder(keys(p.before), keys(p.after), func(i, j int) {
		i, j = agreed+i, agreed+j
		if p.before.At(i).Key() == p.after.At(j).Key() {
			p.pair(i, j)
		}
	})
	p.markOutOfOrder()
}

// hashIndex finds the positions of a hash in a list, in rising order.
type hashIndex struct {
	hashes []uint64
	slots  []int32 // 1 + the first position
	next   []int32 // 1 + the next position with the same hash
}

func newHashIndex(hashes []uint64) hashIndex {
	size := 1 << bits.Len(uint(len(hashes)+len(hashes)/2))
	memory := make([]int32, size+len(hashes))
	x := hashIndex{hashes: hashes, slots: memory[:size], next: memory[size:]}
	for i, hash := range slices.Backward(hashes) {
		if hash != 0 {
			slot := x.slot(hash)
			x.next[i] = *slot
			*slot = int32(i + 1)
		}
	}
	return x
}

// slot returns where a hash is or would be. A negative slot is that of a hash whose positions are used up.
func (x hashIndex) slot(hash uint64) *int32 {
	for at := hash >> 8; ; at++ {
		slot := &x.slots[at&uint64(len(x.slots)-1)]
		if *slot == 0 || x.hashes[max(*slot, -*slot)-1] == hash {
			return slot
		}
	}
}

// only returns the position of a hash that occurs exactly once, or none.
func (x hashIndex) only(hash uint64) int {
	if first := *x.slot(hash); first > 0 && x.next[first-1] == 0 {
		return int(first - 1)
	}
	return none
}

// matchInOrder pairs the nth occurrence of each hash in one list with its nth in the other.
func matchInOrder(before, after []uint64, pair func(i, j int)) {
	index := newHashIndex(before)
	for j, hash := range after {
		if slot := index.slot(hash); *slot > 0 {
			i := *slot - 1
			*slot = index.next[i]
			if *slot == 0 {
				*slot = -i - 1
			}
			pair(int(i), j)
		}
	}
}

// markOutOfOrder marks the fewest pairs whose removal leaves the rest in order, and returns how many.
func (p *pairing) markOutOfOrder() (moved int) {
	if p.isInOrder() {
		return 0
	}
	for _, i := range p.partners {
		if i != none {
			p.fates[i] = outOfOrder
			moved++
		}
	}
	kept := LongestRising(p.partners)
	for _, j := range kept {
		p.fates[p.partners[j]] = inOrder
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
