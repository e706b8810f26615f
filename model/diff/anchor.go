package diff

import "math"

// The search for the fewest edits costs their square, so it goes in rounds, and ends when one does not pay.
const (
	mostEditsPerRound = 128
	triesPerItem      = 8
)

// reach is the farthest that some number of edits gets on one diagonal.
// Diagonal k holds the pairs whose position after is k more than their position before.
type reach struct {
	// Positions before, of the identical stretch that follows the last edit; end is none if out of range.
	start, end int32
	turn       int8 // the diagonal that it came from, relative to this one
}

// anchor pairs the identical stretches between a few edits, without scanning them. It is Landau and Vishkin's
// algorithm; without replace, an edit is only an insert or a removal, which keeps the most items in order.
func (a *aligner) anchor(replace bool) {
	edits := min(mostEditsPerRound, 8+int(math.Sqrt(float64(a.before.Len()+a.after.Len()))))
	goal := cursor{before: a.before.Len(), after: a.after.Len()}
	var at cursor
	for more := true; more && a.ctx.Err() == nil; {
		at, more = a.anchorRound(at, edits, replace)
		a.anchored = at == goal
	}
}

// anchorRound gets as far as it can from a cursor with some number of edits, and pairs the stretches on the way.
func (a *aligner) anchorRound(from cursor, edits int, replace bool) (reached cursor, more bool) {
	shift := from.after - from.before
	goal := cursor{before: a.before.Len(), after: a.after.Len()}
	var reaches []reach // that of d edits on diagonal shift+k is at d*d + d + k
	bestEdits, bestDiagonal := 0, 0
	for d := 0; d <= edits && reached != goal; d++ {
		for k := -d; k <= d && reached != goal; k++ {
			r := reach{start: int32(from.before), end: none}
			if d > 0 {
				r = extend(reaches[(d-1)*(d-1):d*d], k, min(goal.before, goal.after-shift-k), replace)
			}
			if i := int(r.start); i != none {
				r.end = r.start + int32(a.common(i, i+shift+k))
				end := cursor{before: int(r.end), after: int(r.end) + shift + k}
				if end.before+end.after > reached.before+reached.after {
					reached = end
					bestEdits = d
					bestDiagonal = k
				}
			}
			reaches = append(reaches, r)
		}
	}
	more = reached != goal
	advanced := reached.before - from.before
	paid := advanced >= 4*edits && advanced*triesPerItem >= len(reaches)
	if more && !paid {
		bestEdits = 0
		bestDiagonal = 0
		more = false
	}
	for d, k := bestEdits, bestDiagonal; d >= 0; d-- {
		r := reaches[d*d+d+k]
		for i := int(r.start); i < int(r.end); i++ {
			a.pair(i, i+shift+k)
		}
		k += int(r.turn)
	}
	return reached, more
}

// extend finds the edit that gets farthest on diagonal k, but not past limit.
func extend(previous []reach, k, limit int, replace bool) reach {
	best := reach{start: none, end: none}
	for _, turn := range [...]int8{0, 1, -1} {
		at := len(previous)/2 + k + int(turn)
		if turn == 0 && !replace {
			continue
		}
		if at < 0 || at >= len(previous) || previous[at].end == none {
			continue
		}
		start := previous[at].end
		if turn >= 0 {
			start++
		}
		if start > best.start && int(start) <= limit {
			best.start = start
			best.turn = turn
		}
	}
	return best
}

// common counts the identical items from two positions on.
func (a *aligner) common(i, j int) (n int) {
	for {
		n += a.before.Common(i+n, a.after, j+n, math.MaxInt)
		x := a.before.At(i + n).Value
		if x.Size() < largeSize {
			return n
		}
		y := a.after.At(j + n).Value
		if x.Size() != y.Size() || !x.IsContainer() || a.comparison.compare(x, y, nil, 0).differs() {
			return n
		}
		n++
	}
}
