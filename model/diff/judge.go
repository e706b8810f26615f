package diff

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// patterns are the rests of the ignored paths that pass through a value.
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
		if before.Value.Exists() && pattern[0].Covers(before.Segment()) ||
			after.Value.Exists() && pattern[0].Covers(after.Segment()) {
			rests = append(rests, pattern[1:])
		}
	}
	return rests
}

type verdict struct {
	kind     Kind
	cosmetic bool
}

func (v verdict) differs() bool { return v.kind != Same && !v.cosmetic }

// Verdicts on large or deep values are kept, or each level of a diff would read all that lies below it again.
const (
	largeSize = 8 << 10
	deepLevel = 12
)

// judge compares two values up to their first real difference.
func (c *comparison) judge(a, b doc.Value, ignore patterns, depth int) verdict {
	switch {
	case a == b || ignore.ignored():
		return verdict{}
	case !a.Exists():
		return verdict{kind: Added}
	case !b.Exists():
		return verdict{kind: Removed}
	case a.Kind() != b.Kind():
		return verdict{kind: Changed}
	case a.Kind() == doc.String:
		return c.judgeStrings(a, b, ignore, depth)
	case !a.IsContainer() && doc.Same(a, b):
		return verdict{Respelled, true}
	case !a.IsContainer():
		return verdict{kind: Changed}
	case len(ignore) > 0 || a.Size() < largeSize && depth < deepLevel:
		return c.judgeContainers(a, b, ignore, depth)
	}
	pair := [2]doc.Value{a, b}
	if known, ok := c.verdicts.Load(pair); ok {
		return known.(verdict)
	}
	v := c.judgeContainers(a, b, ignore, depth)
	c.verdicts.Store(pair, v)
	return v
}

func (c *comparison) judgeStrings(a, b doc.Value, ignore patterns, depth int) verdict {
	if doc.Equal(a, b) {
		return verdict{Respelled, true}
	}
	x, y := a.Opened(), b.Opened()
	if !x.IsContainer() || x.Kind() != y.Kind() {
		return verdict{kind: Changed}
	}
	v := c.judgeContainers(x, y, ignore, depth)
	if v.kind == Same && len(ignore) == 0 {
		return verdict{Respelled, true}
	}
	return v
}

func (c *comparison) judgeContainers(a, b doc.Value, ignore patterns, depth int) (v verdict) {
	p := pairing{before: a.Reader(), after: b.Reader()}
	if len(ignore) == 0 && p.before.Len() != p.after.Len() {
		return verdict{kind: Inside}
	}
	if a.Kind() == doc.Object {
		p.pairMembers()
	}
	for s := range p.steps(cursor{}) {
		if s.outOfOrder {
			v = verdict{Reordered, true}
		}
		if s.identical > 0 {
			continue
		}
		x, y := p.entries(s)
		child := c.judge(x.Value, y.Value, ignore.below(x, y), depth+1)
		switch {
		case child.differs():
			return verdict{kind: Inside}
		case child.cosmetic && v.kind == Same:
			v = verdict{Inside, true}
		}
	}
	return v
}
