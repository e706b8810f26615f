package sqlite

import (
	"hash/maphash"
	"slices"

	"github.com/savewright/savewright/model/align"
)

const (
	// isNew is the origin of a row that the edit added.
	isNew = align.None
	// slack is how far rows may drift between two anchors, beyond the change in their number.
	slack = 16
	// alignBudget bounds the pairs of rows weighed between two anchors.
	alignBudget = 20_000_000
)

var seed = maphash.MakeSeed()

func (r row) hash() uint64 {
	var sum uint64
	for _, c := range r {
		sum = sum*0x100000001b3 + maphash.Comparable(seed, c.byValue())
	}
	return sum | 1 // package align takes 0 for no hash
}

// alignRows says, for each edited row, which old row it was, or isNew. The document
// does not record that, so rows are paired in order and by similarity. The
// pairing decides only who keeps a hidden row id: any pairing stores the same cells.
// It is not sure if there were too many rows to weigh.
func alignRows(old, edited []row) (origins []int, sure bool) {
	sure = true
	origins = slices.Repeat([]int{isNew}, len(edited))
	from := pair{}
	for _, anchor := range append(anchors(old, edited), pair{old: len(old), edited: len(edited)}) {
		weighed := alignGap(old[from.old:anchor.old], edited[from.edited:anchor.edited], func(o, e int) {
			origins[from.edited+e] = from.old + o
		})
		if !weighed {
			sure = false
		}
		if anchor.edited < len(edited) {
			origins[anchor.edited] = anchor.old
		}
		from = pair{old: anchor.old + 1, edited: anchor.edited + 1}
	}
	return origins, sure
}

// pairRows is alignRows for a table. Where that is not sure it goes by the primary key, and with none it refuses,
// since a row would take over another's hidden row id.
func (t *table) pairRows(old, edited []row) ([]int, error) {
	origins, sure := alignRows(old, edited)
	if !sure && len(t.key) > 0 {
		origins, sure = alignRows(t.keysOf(old), t.keysOf(edited))
	}
	if !sure && t.rowid != "" {
		return nil, refuse("too many rows of table %q are edited, with others added or removed, to tell which is "+
			"which. Save the edits and the change in rows one after the other", t.name)
	}
	return origins, nil
}

func (t *table) keysOf(rows []row) []row {
	keys := make([]row, len(rows))
	for i, cells := range rows {
		keys[i] = t.keyOf(cells)
	}
	return keys
}

type pair struct{ old, edited int }

// anchors is the longest ordered run of rows that occur exactly once on each side.
func anchors(old, edited []row) []pair {
	partners := slices.Repeat([]int32{align.None}, len(edited))
	align.Unique(indexRows(old), indexRows(edited), func(i, j int) { partners[j] = int32(i) })
	var run []pair
	for _, j := range align.LongestRising(partners) {
		run = append(run, pair{old: int(partners[j]), edited: int(j)})
	}
	return run
}

func indexRows(rows []row) align.Index { return align.NewIndex(hashRows(rows)) }

func hashRows(rows []row) []uint64 {
	hashes := make([]uint64, len(rows))
	for i, r := range rows {
		hashes[i] = r.hash()
	}
	return hashes
}

// The last move of the best alignment up to some pair of rows.
const (
	paired byte = iota
	skippedOld
	skippedEdited
)

// alignGap pairs rows so that as many cells as possible stay what they were.
// It looks only along a band around the diagonal, and past its budget pairs by position,
// which is sure only if the number of rows is the same.
func alignGap(old, edited []row, match func(o, e int)) (sure bool) {
	n, m := len(old), len(edited)
	if n == 0 || m == 0 {
		return true
	}
	below, above := max(n-m, 0)+slack, max(m-n, 0)+slack
	width := min(below+above, m) + 1
	if n*width > alignBudget {
		for i := range min(n, m) {
			match(i, i)
		}
		return n == m
	}

	first := func(o int) int { return max(o-below, 1) }
	moves := make([]byte, (n+1)*width)
	previous, current := make([]int, m+1), make([]int, m+1)
	for o := 1; o <= n; o++ {
		for e := first(o); e <= min(o+above, m); e++ {
			best := previous[e-1] + similarity(old[o-1], edited[e-1])
			move := paired
			// Ties skip later rows, so that of equal rows the last is the one added or removed.
			if e < o+above && previous[e] >= best {
				best = previous[e]
				move = skippedOld
			}
			if e > first(o) && current[e-1] >= best {
				best = current[e-1]
				move = skippedEdited
			}
			moves[o*width+e-first(o)] = move
			current[e] = best
		}
		previous, current = current, previous
	}
	for o, e := n, m; o > 0 && e > 0; {
		switch moves[o*width+e-first(o)] {
		case skippedOld:
			o--
		case skippedEdited:
			e--
		default:
			o, e = o-1, e-1
			match(o, e)
		}
	}
	return true
}

// similarity is never zero: a row whose every cell was edited still keeps its place.
func similarity(a, b row) int {
	same := 0
	for i := range a {
		if a[i] == b[i] {
			same++
		}
	}
	if same == len(a) {
		return 8*same + 1
	}
	return 4*same + 1
}

// movedRow finds a row that was removed in one place and added, unchanged, in
// another, or returns -1. Writing that would silently do nothing, except that
// a row without a key can move to the end.
func movedRow(old, edited []row, origins []int, canAppend bool) int {
	kept := make([]bool, len(old))
	end := 0
	for i, origin := range origins {
		if origin != isNew {
			kept[origin] = true
			end = i
		}
	}
	if !canAppend {
		end = len(edited)
	}
	removed := map[uint64]bool{}
	for i, r := range old {
		if !kept[i] {
			removed[r.hash()] = true
		}
	}
	for i, origin := range origins[:end] {
		if origin == isNew && removed[edited[i].hash()] {
			return i
		}
	}
	return -1
}
