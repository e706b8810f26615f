package migrate

import (
	"sync"

	"github.com/savewright/savewright/model/doc"
)

// losesEntries reports whether after lacks a member or element of before, or has null for data.
// Wrapping a value in a new container loses nothing. JSON in a string counts as what it holds.
func losesEntries(before, after doc.Value) bool {
	if before.Kind() == doc.String || before.IsContainer() && after.Kind() == doc.String {
		if opened := before.Opened(); opened.IsContainer() && !holds(after, before) && after.Opened().IsContainer() {
			before = opened
			after = after.Opened()
		}
	}
	switch {
	case !after.IsData():
		return before.IsData() || before.Exists() && !after.Exists()
	case !before.IsContainer() || doc.SameBytes(before, after):
		return false
	}
	if holds(after, before) {
		return false
	}
	if before.Kind() != after.Kind() || before.Len() > after.Len() {
		return before.Len() > 0
	}
	if before.Kind() == doc.Array {
		return losesElements(before.Values(), after.Values())
	}
	kept := after.Members()
	for key, v := range before.Members() {
		if losesEntries(v, kept[key]) {
			return true
		}
	}
	return false
}

// holds reports whether v is an entry of a container. It compares sizes first, since Equal would read all of v again
// for each entry.
func holds(container, v doc.Value) bool {
	wanted := sync.OnceValue(func() int { return countValues(v) })
	for e := range container.Entries {
		if e.Value.Kind() == v.Kind() && countValues(e.Value) == wanted() && doc.Equal(e.Value, v) {
			return true
		}
	}
	return false
}

// countValues counts a value and all that a game reads inside it.
func countValues(v doc.Value) int {
	n := 1
	for e := range v.Effective {
		n += countValues(e.Value)
	}
	return n
}

// losesElements pairs in order the elements that are not simply carried over, so that sorting is no loss.
func losesElements(before, after []doc.Value) bool {
	unmatched := map[string]int{}
	for _, v := range after {
		unmatched[v.Canonical()]++
	}
	var changed []doc.Value
	for _, v := range before {
		if key := v.Canonical(); unmatched[key] > 0 {
			unmatched[key]--
		} else {
			changed = append(changed, v)
		}
	}
	for _, v := range after {
		if key := v.Canonical(); unmatched[key] > 0 && len(changed) > 0 {
			if losesEntries(changed[0], v) {
				return true
			}
			unmatched[key] = unmatched[key] - 1
			changed = changed[1:]
		}
	}
	return false
}

// keepsEveryLeaf reports whether each plain value and empty container of before is somewhere in after, as often.
func keepsEveryLeaf(before, after doc.Value) bool {
	lacking := map[string]int{}
	countLeaves(before, lacking, 1)
	countLeaves(after, lacking, -1)
	for _, count := range lacking {
		if count > 0 {
			return false
		}
	}
	return true
}

func countLeaves(v doc.Value, counts map[string]int, weight int) {
	v = v.Opened()
	if v.Len() == 0 {
		counts[v.Canonical()] += weight
	}
	for e := range v.Effective {
		countLeaves(e.Value, counts, weight)
	}
}
