// Package align works out which items of an old list are which items of its edited version.
//
// It sees only positions and hashes, so it serves a document's lists, a table's rows and a file's lines alike.
// What makes two items the same is the caller's to say.
package align

import (
	"hash/maphash"
	"slices"
)

// None is the position of an item that one side lacks.
const None = -1

// Greedy pairs two lists in one pass, keeping their order. It returns the old position of each new item, or None.
//
// Only the longer list has items without a partner, and just as many as it is longer. Wherever it may still skip one,
// skipOld or skipNew says whether to. Old item i and new item j are the next two; a true answer is always acted on.
func Greedy(oldCount, newCount int, skipOld, skipNew func(i, j int) bool) []int {
	origins := make([]int, newCount)
	i := 0
	for j := range origins {
		for oldCount-i > newCount-j && skipOld(i, j) {
			i++
		}
		newIsLonger := newCount-j > oldCount-i
		if i == oldCount || newIsLonger && skipNew(i, j) {
			origins[j] = None
			continue
		}
		origins[j] = i
		i++
	}
	return origins
}

// ByKey is ByHash for keys of any type. It returns the old position of each new item, or None.
func ByKey[K comparable](oldKeys, newKeys []K) []int {
	seed := maphash.MakeSeed()
	hashes := func(keys []K) []uint64 {
		all := make([]uint64, len(keys))
		for i, key := range keys {
			all[i] = maphash.Comparable(seed, key) | 1
		}
		return all
	}
	origins := slices.Repeat([]int{None}, len(newKeys))
	ByHash(hashes(oldKeys), hashes(newKeys), func(i, j int) {
		if oldKeys[i] == newKeys[j] {
			origins[j] = i
		}
	})
	return origins
}
