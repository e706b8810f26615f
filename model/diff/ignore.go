package diff

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// patterns are the ignored paths that pass through a value, each without the segments that led there.
type patterns []doc.Path

func (p patterns) ignored() bool {
	return slices.ContainsFunc(p, func(rest doc.Path) bool { return len(rest) == 0 })
}

// below returns the patterns that go on through an entry, under the name it has on either side.
func (p patterns) below(before, after doc.Entry) (rests patterns) {
	for _, pattern := range p {
		if len(pattern) == 0 {
			return p
		}
		if covers(pattern[0], before) || covers(pattern[0], after) {
			rests = append(rests, pattern[1:])
		}
	}
	return rests
}

func (p patterns) ignores(key string) bool {
	for _, pattern := range p {
		if pattern.Matches(doc.Path{doc.Key(key)}) {
			return true
		}
	}
	return false
}

func covers(s doc.Segment, e doc.Entry) bool { return e.Value.Exists() && s.Covers(e.Segment()) }
