package engine

import (
	"context"
	"slices"

	"github.com/savewright/savewright/model/align"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// pairGroups returns the old position of each group, or none. Groups pair by key. One with a new key that stands
// where another has gone, and is of the same sort, was renamed.
func pairGroups(old, groups []group, isInterleaved bool) []int {
	if slices.EqualFunc(old, groups, func(a, b group) bool { return a.key == b.key }) {
		return byPosition(old, groups)
	}
	origins := align.ByKey(keysOf(old), keysOf(groups))
	fillGaps(origins, len(old), func(i, j int) bool {
		before, after := old[i].value, groups[j].value
		if !before.IsContainer() {
			return doc.SameBytes(before, after)
		}
		return before.Kind() == after.Kind() && before.Type() == after.Type()
	})
	// A rename into a name that another has just given up must not take that one's places among the other keys.
	if isInterleaved && len(groups) >= len(old) {
		if renamed := byPosition(old, groups); likeness(renamed, old, groups) > likeness(origins, old, groups) {
			return renamed
		}
	}
	return origins
}

func byPosition(old, groups []group) []int {
	origins := slices.Repeat([]int{none}, len(groups))
	for i := range min(len(old), len(groups)) {
		origins[i] = i
	}
	return origins
}

// likeness counts the pairs that have the same values, less those that have not even as many.
func likeness(origins []int, old, groups []group) (score int) {
	for j, i := range origins {
		switch {
		case i == none:
		case doc.SameBytes(old[i].value, groups[j].value):
			score++
		case old[i].count() != groups[j].count():
			score--
		}
	}
	return score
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
	used := usedOrigins(origins, oldCount)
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

func usedOrigins(origins []int, oldCount int) []bool {
	used := make([]bool, oldCount)
	for _, i := range origins {
		if i != none {
			used[i] = true
		}
	}
	return used
}

var onlyItem = []int32{0}

// pairing says which of a group's old items each item is.
type pairing struct {
	origins []int32 // the old position of each item, or none
	// The items before start and from end on are known to be as they were.
	start, end int
}

func pairItems(old, g *group, isInterleaved bool) pairing {
	oldEnd := old.count()
	end := g.count()
	if oldEnd == 1 && end == 1 {
		return pairing{origins: onlyItem, end: 1}
	}
	origins := make([]int32, end)
	start := sameItems(old, 0, g, 0)
	for i := range start {
		origins[i] = int32(i)
	}
	for range sameEnding(old, g, min(oldEnd, end)-start) {
		oldEnd--
		end--
		origins[end] = int32(oldEnd)
	}
	for j, i := range pairMiddle(old, g, start, oldEnd, end, isInterleaved) {
		origins[start+j] = none
		if i != none {
			origins[start+j] = int32(start + i)
		}
	}
	return pairing{origins: origins, start: start, end: end}
}

// sameItems counts the items that are the same from a position in each group on.
func sameItems(old *group, i int, g *group, j int) (count int) {
	most := min(old.count()-i, g.count()-j)
	for count < most && doc.SameBytes(old.item(i+count), g.item(j+count)) {
		count++
		if old.items != nil && g.items != nil { // runs that the lists share need not be read
			count += old.items.Common(i+count, g.items, j+count, most-count)
		}
	}
	return count
}

// sameEnding counts the items, up to most, that are the same at the end of both groups.
func sameEnding(old, g *group, most int) int {
	if most == 0 || !doc.SameBytes(old.item(old.count()-1), g.item(g.count()-1)) {
		return 0
	}
	for left := most; ; {
		same := sameItems(old, old.count()-left, g, g.count()-left)
		if same == left {
			return same
		}
		left -= same + 1
	}
}

// pairMiddle pairs the items between a common start and a common end, counting from that start. Those that are the
// same pair first, in their own place if they can, so that sorting a list keeps its items' bytes.
func pairMiddle(old, g *group, start, oldEnd, end int, isInterleaved bool) []int {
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
		// Position alone would give a changed item the comments of a removed one, or its place among other keys.
		if oldEnd > start && (oldEnd != end || isInterleaved) && slices.Contains(origins, none) {
			pairAsPreviewed(origins, old.list(start, oldEnd), g.list(start, end))
		}
	}
	fillGaps(origins, oldEnd-start, func(int, int) bool { return true })
	return origins
}

// pairAsPreviewed gives each item that has no origin the one that a diff shows for it, if that is free.
func pairAsPreviewed(origins []int, before, after doc.Value) {
	partner, _ := diff.Partners(context.Background(), before, after) // it fails only when cancelled
	used := usedOrigins(origins, before.Len())
	for j := range origins {
		if i := partner(j); origins[j] == none && i != none && !used[i] {
			origins[j] = i
		}
	}
}

// hashItems need not be exact, since a pair is compared before its bytes are copied.
func hashItems(g *group, start, end int) []uint64 {
	hashes := make([]uint64, end-start)
	for i := range hashes {
		hashes[i] = g.item(start+i).Hash(keySeed) | 1
	}
	return hashes
}
