package diff

import "github.com/savewright/savewright/model/doc"

// pairGaps pairs what is left between the same two neighbours, and returns how many edits the leftovers make.
func (a *aligner) pairGaps() (edits int) {
	var before, after []int32
	for i, j := 0, 0; i <= len(a.states) && a.ctx.Err() == nil; i, j = i+1, j+1 {
		for i < len(a.states) && j < len(a.partners) && a.states[i] == inOrder && int(a.partners[j]) == i {
			i, j = i+1, j+1
		}
		before, after = before[:0], after[:0]
		for ; i < len(a.states) && a.states[i] != inOrder; i++ {
			if a.states[i] == unpaired {
				before = append(before, int32(i))
			}
		}
		for ; j < len(a.partners) && int(a.partners[j]) != i; j++ {
			if a.partners[j] == none {
				after = append(after, int32(j))
			}
		}
		edits += len(before) + len(after) - a.pairGap(before, after)
	}
	return edits
}

// lookahead is how many spare items are searched for a more similar one.
const lookahead = 8

// pairGap pairs the leftovers of one gap in order. The longer side skips items if a later one is more alike.
func (a *aligner) pairGap(before, after []int32) (pairs int) {
	for len(before) > 0 && len(after) > 0 {
		var skip cursor
		best := -1
		spare := len(before) - len(after)
		for n := 0; spare != 0 && n <= min(max(spare, -spare), lookahead); n++ {
			try := cursor{before: n}
			if spare < 0 {
				try = cursor{after: n}
			}
			old := a.before.At(int(before[try.before])).Value
			current := a.after.At(int(after[try.after])).Value
			equal, _ := similarity(old, current, "")
			if equal > best {
				skip = try
				best = equal
			}
		}
		i, j := int(before[skip.before]), int(after[skip.after])
		if a.id == "" || a.mayBeOneItem(i, j) {
			a.pair(i, j)
			pairs++
		}
		before, after = before[skip.before+1:], after[skip.after+1:]
	}
	return pairs
}

// mayBeOneItem tells an item whose id was changed from another item in its place.
func (a *aligner) mayBeOneItem(i, j int) bool {
	x, y := a.before.At(i).Value, a.after.At(j).Value
	old, current := firstMember(x, a.id), firstMember(y, a.id)
	if !old.Exists() || !current.Exists() || doc.Equal(old, current) {
		return true
	}
	equal, shared := similarity(x, y, a.id)
	if idRank(a.id) == properID {
		return equal > 0 && equal == shared
	}
	return equal > 0 && 2*equal >= shared
}

// similarity counts the keys or positions that two containers share, apart from one key, and those with equal values.
func similarity(a, b doc.Value, except string) (equal, shared int) {
	a, b = a.Opened(), b.Opened()
	if !a.IsContainer() || a.Kind() != b.Kind() {
		return 0, 0
	}
	p := pairing{before: a.Reader(), after: b.Reader()}
	if a.Kind() == doc.Object {
		p.pairMembers()
	}
	for j := range min(p.after.Len(), keysLookedAt) {
		x := p.before.At(p.partner(j))
		y := p.after.At(j)
		if x.Value.Exists() && (except == "" || x.Key() != except) {
			shared++
			if x.Value == y.Value || fingerprint(x.Value, nil, 2) == fingerprint(y.Value, nil, 2) {
				equal++
			}
		}
	}
	return equal, shared
}
