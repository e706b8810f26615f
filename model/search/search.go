// Package search finds keys and values in a document, and answers gjson queries on it.
// Both read what a game reads: escapes decoded, exact numbers, and JSON held in strings.
package search

import (
	"context"
	"runtime"
	"slices"
	"sort"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/parallel"
)

// Hit is an entry whose key or value matches. If both do, it is one hit.
type Hit struct {
	Path  doc.Path
	Value doc.Value
	InKey bool
}

// Hits are the hits of one search: those whose key is exactly the text, then the others, each in file order. They are
// kept as counts for each run of the document, so their memory does not depend on their number. They may be read from
// several goroutines.
type Hits struct {
	pattern *pattern
	parts   []part
	counts  [ranks]int
}

// rank orders hits before their place in the file does.
type rank int

const (
	exactKey rank = iota
	otherMatch
	ranks
)

// holder is a large container, or one inside a string, and the way to it.
type holder struct {
	value  doc.Value
	within *part // nil for the root
	offset int   // in that part
	boxed  bool  // value is a list around a root that is no container
}

// part is a piece of the document that is searched on its own.
type part struct {
	holder *holder
	run    doc.Run
	counts [ranks]int
	before [ranks]int // hits in the parts before it
}

// Find searches on all cores. An empty text has no hits. The error is the context's, or says what is wrong with the
// text.
func Find(ctx context.Context, root doc.Value, text string, mode Mode) (*Hits, error) {
	return findIn(ctx, root, text, mode, false)
}

// FindKeys is Find among the keys alone.
func FindKeys(ctx context.Context, root doc.Value, text string, mode Mode) (*Hits, error) {
	return findIn(ctx, root, text, mode, true)
}

func findIn(ctx context.Context, root doc.Value, text string, mode Mode, keysOnly bool) (*Hits, error) {
	if text == "" {
		return &Hits{}, nil
	}
	p, err := newPattern(text, mode)
	if err != nil {
		return nil, err
	}
	p.keysOnly = keysOnly
	root = root.Opened()
	if root.Exists() && !root.IsContainer() {
		return find(ctx, p, split(nil, &holder{value: doc.List(root), boxed: true}))
	}
	return find(ctx, p, split(nil, &holder{value: root}))
}

func find(ctx context.Context, p *pattern, parts []part) (*Hits, error) {
	scanners := make([]scanner, runtime.GOMAXPROCS(0))
	parallel.Each(len(scanners), len(parts), func(worker, i int) bool {
		s := &scanners[worker]
		s.pattern = p
		var counts [ranks]int
		s.scan(&parts[i], func(_ *part, _ int, r rank) bool {
			counts[r]++
			return true
		})
		parts[i].counts = counts
		return ctx.Err() == nil
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	hits := &Hits{pattern: p, parts: slices.DeleteFunc(parts, func(p part) bool { return p.counts == [ranks]int{} })}
	for i := range hits.parts {
		hits.parts[i].before = hits.counts
		for r, count := range hits.parts[i].counts {
			hits.counts[r] += count
		}
	}
	return hits, nil
}

func split(parts []part, h *holder) []part {
	for run := range h.value.Runs {
		large := run.Large.Opened()
		if large.IsContainer() {
			run.Large = doc.Value{}
		}
		parts = append(parts, part{holder: h, run: run})
		if large.IsContainer() {
			parts = split(parts, &holder{value: large, within: &part{holder: h, run: run}, offset: len(run.Text)})
		}
	}
	return parts
}

// Count returns the number of hits.
func (h *Hits) Count() int { return h.counts[exactKey] + h.counts[otherMatch] }

// Exact returns how many hits have a key that is exactly the text.
func (h *Hits) Exact() int { return h.counts[exactKey] }

// At returns hit n, counting from 0, and false if there is none. It reads one run.
func (h *Hits) At(n int) (Hit, bool) {
	if n >= 0 {
		for hit := range h.From(n) {
			return hit, true
		}
	}
	return Hit{}, false
}

// From yields the hits from number n on.
func (h *Hits) From(n int) func(yield func(Hit) bool) {
	return func(yield func(Hit) bool) {
		if h.ofRank(exactKey, n, yield) {
			h.ofRank(otherMatch, n-h.Exact(), yield)
		}
	}
}

// ofRank yields the hits of one rank, from number n of those on.
func (h *Hits) ofRank(wanted rank, n int, yield func(Hit) bool) bool {
	s := scanner{pattern: h.pattern}
	first := sort.Search(len(h.parts), func(i int) bool {
		return h.parts[i].before[wanted]+h.parts[i].counts[wanted] > n
	})
	for i := first; i < len(h.parts); i++ {
		number := h.parts[i].before[wanted]
		visit := func(in *part, offset int, r rank) bool {
			if r != wanted {
				return true
			}
			number++
			return number <= n || yield(in.hit(offset))
		}
		if h.parts[i].counts[wanted] > 0 && !s.scan(&h.parts[i], visit) {
			return false
		}
	}
	return true
}

// scanner is one goroutine's state for matching.
type scanner struct {
	*pattern
	folded []byte
}

// scan yields the offset of each hit, with the part that it is in: this one, or one of a document inside a string.
func (s *scanner) scan(p *part, yield func(*part, int, rank) bool) bool {
	keyHit := -1 // the offset of the value whose key was the last hit
	if s.mayMatch(p.run.Text) {
		for token := range p.run.Tokens {
			if token.ValueAt == 0 {
				if !s.scanValue(p, token.Offset, token.Value(), token.Offset == keyHit, yield) {
					return false
				}
			} else if s.matchesText(token.Text()) {
				keyHit = token.ValueAt
				if !yield(p, token.Offset, s.rankOfKey(token.Text())) {
					return false
				}
			}
		}
	}
	return !p.run.Large.Exists() || s.scanValue(p, len(p.run.Text), p.run.Large, keyHit == len(p.run.Text), yield)
}

func (s *scanner) scanValue(p *part, offset int, v doc.Value, counted bool, yield func(*part, int, rank) bool) bool {
	inner, embedded := v.Embedded()
	if !embedded {
		return counted || s.keysOnly || !s.matches(v) || yield(p, offset, otherMatch)
	}
	for _, within := range split(nil, &holder{value: inner.Root, within: p, offset: offset}) {
		if !s.scan(&within, yield) {
			return false
		}
	}
	return true
}

// hit finds the entry that an offset of the part lies in. Only here are paths built, so counting needs none.
func (p *part) hit(offset int) (hit Hit) {
	h := p.holder
	if h.boxed {
		return Hit{Value: h.value.At(0).Value}
	}
	if h.within != nil {
		hit.Path = h.within.hit(h.offset).Path
	}
	for container, first := h.value, p.run.First; ; container, first = hit.Value, 0 {
		for e := range container.EntriesFrom(first) {
			offset -= len(e.Gap) + len(e.RawKey) + len(e.Colon)
			if offset < e.Value.Size() {
				hit = Hit{Path: append(hit.Path, segmentOf(container, e)), Value: e.Value, InKey: offset < 0}
				break
			}
			offset -= e.Value.Size()
		}
		offset--
		if offset < 0 { // at a key, or at the start of a value
			return hit
		}
	}
}

// segmentOf names a member by position if its key is not enough.
func segmentOf(container doc.Value, e doc.Entry) doc.Segment {
	return container.DuplicateKeys().Segment(e)
}
