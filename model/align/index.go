package align

import (
	"math/bits"
	"slices"
)

// Index finds the positions of a hash in a list. The hash 0 stands for an item that has none, and is never found.
//
// It is an open-addressed table of positions, which for millions of items is far smaller than a map of slices.
// See BenchmarkCounts/numbers/shuffled in package diff.
type Index struct {
	hashes []uint64
	slots  []int32 // 1 + the first position; 0 if free; negated once ByHash has used up the hash's positions
	next   []int32 // 1 + the next position with the same hash, or 0
}

// NewIndex indexes a list of hashes, which it keeps.
func NewIndex(hashes []uint64) Index {
	size := 1 << bits.Len(uint(len(hashes)+len(hashes)/2))
	x := Index{hashes: hashes, slots: make([]int32, size), next: make([]int32, len(hashes))}
	for i, hash := range slices.Backward(hashes) {
		if hash != 0 {
			slot := x.slot(hash)
			x.next[i] = *slot
			*slot = int32(i + 1)
		}
	}
	return x
}

// slot returns where a hash is or would be.
func (x Index) slot(hash uint64) *int32 {
	for at := hash >> 8; ; at++ {
		slot := &x.slots[at&uint64(len(x.slots)-1)]
		if *slot == 0 || x.hashes[max(*slot, -*slot)-1] == hash {
			return slot
		}
	}
}

// only returns the position of a hash that occurs exactly once, or None.
func (x Index) only(hash uint64) int {
	first := *x.slot(hash)
	if first > 0 && x.next[first-1] == 0 {
		return int(first - 1)
	}
	return None
}

// MostlyUnique reports whether more items have a hash of their own than share one.
func (x Index) MostlyUnique() bool {
	unique, shared := 0, 0
	for i, hash := range x.hashes {
		if x.only(hash) == i {
			unique++
		} else if hash != 0 {
			shared++
		}
	}
	return unique > shared
}

// Unique pairs the items whose hash occurs exactly once in each list, in the order of the new list.
func Unique(oldItems, newItems Index, pair func(i, j int)) {
	for j, hash := range newItems.hashes {
		i := oldItems.only(hash)
		if i != None && newItems.only(hash) == j {
			pair(i, j)
		}
	}
}

// ByHash pairs the nth occurrence of each hash in the new list with its nth in the old, wherever they are.
func ByHash(oldHashes, newHashes []uint64, pair func(i, j int)) {
	index := NewIndex(oldHashes)
	for j, hash := range newHashes {
		slot := index.slot(hash)
		if *slot <= 0 {
			continue
		}
		i := *slot - 1
		*slot = index.next[i]
		if *slot == 0 {
			*slot = -i - 1
		}
		pair(int(i), j)
	}
}
