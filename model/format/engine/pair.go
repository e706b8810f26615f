package engine

import (
	"slices"

	"github.com/savewright/savewright/model/align"
	"github.com/savewright/savewright/model/doc"
)

// pairGroups returns the old position of each group, or none. Groups pair by key. One with a new key that stands
// where another has gone, and is of the same sort, was renamed.
func pairGroups(old, groups []group) []int {
	if slices.EqualFunc(old, groups, func(a, b group) bool { return a.key == b.key }) {
		origins := make([]int, len(groups))
		for i := range origins {
			origins[i] = i
		}
		return origins
	}
	origins := align.ByKey(keysOf(old), keysOf(groups))
	fillGaps(origins, len(old), func(i, j int) bool {
		before, after := old[i].value, groups[j].value
		if !before.IsContainer() {
			return doc.SameBytes(before, after)
		}
		return before.Kind() == after.Kind() && before.Type() == after.Type()
	})
	return origins
}

func keysOf(groups []group) []string {
	keys := make([]string, len(groups))
	for i := range groups {
		keys[i] = groups[i].key
	}
	return keys
}

// fillGaps gives each new item that has no origin the old one after its predecessor's, if that is free and fits.
func fillGaps(origins []int, oldCount int, fits func(i, j int) bool) {
	used := make([]bool, oldCount)
	for _, i := range origins {
		if i != none {
			used[i] = true
		}
	}
	next := 0
	for j := range origins {
		if origins[j] == none && next < oldCount && !used[next] && fits(next, j) {
			origins[j] = next
			used[next] = true
		}
		if origins[j] != none {
			next = origins[j] + 1
		}
	}
}

var onlyItem = []int32{0}

// pairItems returns the old position of each of a group's items, or none.
func pairItems(old, g *group) []int32 {
	oldCount, count := old.count(), g.count()
	if oldCount == 1 && count == 1 {
		return onlyItem
	}
	origins := make([]int32, count)
	start := 0
	for start < min(oldCount, count) && doc.SameBytes(old.item(start), g.item(start)) {
		origins[start] = int32(start)
		start++
	}
	for start < min(oldCount, count) && doc.SameBytes(old.item(oldCount-1), g.item(count-1)) {
		oldCount--
		count--
		origins[count] = int32(oldCount)
	}
	for j, i := range pairMiddle(old, g, start, oldCount, count) {
		origins[start+j] = none
		if i != none {
			origins[start+j] = int32(start + i)
		}
	}
	return origins
}

// pairMiddle pairs the items between a common start and a common end, counting from that start. Those that are the
// same pair first, in their own place if they can, so that sorting a list keeps its items' bytes.
func pairMiddle(old, g *group, start, oldEnd, end int) []int {
	origins := slices.Repeat([]int{none}, end-start)
	if oldEnd-start > 1 || end-start > 1 {
		oldHashes, hashes := hashItems(old, start, oldEnd), hashItems(g, start, end)
		for j := range hashes {
			if oldEnd == end && hashes[j] == oldHashes[j] {
				origins[j] = j
				hashes[j] = 0
				oldHashes[j] = 0
			}
		}
		align.ByHash(oldHashes, hashes, func(i, j int) { origins[j] = i })
	}
	fillGaps(origins, oldEnd-start, func(int, int) bool { return true })
	return origins
}

// hashItems need not be exact, since a pair is compared before its bytes are copied.
func hashItems(g *group, start, end int) []uint64 {
	hashes := make([]uint64, end-start)
	for i := range hashes {
		hashes[i] = g.item(start+i).Hash(keySeed) | 1
	}
	return hashes
}
