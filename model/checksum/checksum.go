// Package checksum finds the checksums that a game keeps in or beside its JSON, and keeps them right.
//
// A checksum is proved when one of the usual sums, over one of the usual spans of the document, gives the stored
// value. Only a proved one is ever computed again. One that only has a checksum's name is reported, since an edit
// may make the game refuse the save.
package checksum

import (
	"slices"
	"sync"

	"github.com/savewright/savewright/model/doc"
)

// Checksum is one place that holds a checksum, or with wildcards the same place in each item of a list.
type Checksum struct {
	place place
	named bool    // its key or its line says that it is a checksum
	proof *recipe // nil if no recipe gives the stored value
}

// Place says where the checksum is, for people.
func (c Checksum) Place() string { return c.place.String() }

// Path is the checksum's member, and is empty for one in a header line or a trailer.
func (c Checksum) Path() doc.Path { return c.place.path }

// Proved reports whether the checksum can be computed again.
func (c Checksum) Proved() bool { return c.proof != nil }

// Method names the sum and its span. It is empty unless the checksum is proved.
func (c Checksum) Method() string {
	if c.proof == nil {
		return ""
	}
	return c.proof.algorithm.name + " of " + c.proof.span.describe(c.place)
}

// Set is the checksums of one document. Proving takes a pass for each span, so it is done on first use.
type Set struct {
	original   doc.Document
	candidates []Checksum
	all        func() []Checksum
}

// Find looks for checksums. It reads only the top of the document.
func Find(d doc.Document) *Set {
	s := &Set{original: d, candidates: candidates(d)}
	s.all = sync.OnceValue(func() []Checksum {
		var all []Checksum
		for _, c := range s.candidates {
			c.proof = prove(d, c)
			if c.Proved() || c.named {
				all = append(all, c)
			}
		}
		// An outer checksum covers an inner one, so the inner is computed first.
		slices.SortStableFunc(all, func(a, b Checksum) int { return len(b.place.path) - len(a.place.path) })
		return all
	})
	return s
}

// All returns those that are proved, and those that are only named like one.
func (s *Set) All() []Checksum { return s.all() }

// Shown is All, for display. For a large save whose candidates are all unnamed it returns none, since proving them
// would take whole passes and they are nearly always ids. A write still tests them.
func (s *Set) Shown() []Checksum {
	const quickToProve = 4 << 20
	anyNamed := slices.ContainsFunc(s.candidates, func(c Checksum) bool { return c.named })
	if s.original.Size() > quickToProve && !anyNamed {
		return nil
	}
	return s.All()
}

// ProvesTrailer reports whether the text after the JSON is a proved checksum and nothing else.
func (s *Set) ProvesTrailer() bool {
	if !isBareHash(s.original.Tail) {
		return false
	}
	return slices.ContainsFunc(s.All(), func(c Checksum) bool {
		return c.place.part == trailer && c.Proved()
	})
}

// Update computes the proved checksums again for an edited document.
func (s *Set) Update(d doc.Document) (doc.Document, error) {
	if len(s.candidates) == 0 || d.SameBytes(s.original) {
		return d, nil
	}
	for _, c := range s.All() {
		if !c.Proved() {
			continue
		}
		for _, at := range c.place.instances(d) {
			sum, ok := c.proof.compute(d, at)
			if !ok || sum == at.read(d) {
				continue
			}
			var err error
			d, err = at.write(d, sum)
			if err != nil {
				return d, err
			}
		}
	}
	return d, nil
}

// Stale returns the checksums that may be wrong in after, which Update has made from an edit of before.
// They are the unproved ones that were left as they were, and the proved ones whose place or span is gone.
func (s *Set) Stale(before, after doc.Document) []Checksum {
	if len(s.candidates) == 0 || before.SameBytes(after) {
		return nil
	}
	var stale []Checksum
	for _, c := range s.All() {
		if c.isStale(before, after) {
			stale = append(stale, c)
		}
	}
	return stale
}

func (c Checksum) isStale(before, after doc.Document) bool {
	places := c.place.instances(after)
	if len(places) == 0 {
		// An emptied list has nothing left to check.
		return c.Proved() && !c.place.path.HasWildcard() && len(c.place.instances(before)) > 0
	}
	return slices.ContainsFunc(places, func(at place) bool {
		if !c.Proved() {
			return at.read(after) == at.read(before)
		}
		_, computable := c.proof.span.text(after, at)
		return !computable
	})
}
