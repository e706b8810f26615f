package diff

import (
	"github.com/savewright/savewright/model/doc"
)

// outcome is the outcome of comparing two values.
type outcome struct {
	kind     Kind
	cosmetic bool
}

func (v outcome) differs() bool { return v.kind != Same && !v.cosmetic }

// The outcomes for large or deep values are cached, or each level of a diff would read all that lies below it again.
const (
	largeSize = 8 << 10
	deepLevel = 12
)

// compare compares two values up to their first real difference.
func (c *comparison) compare(a, b doc.Value, ignore patterns, depth int) outcome {
	switch {
	case a == b || ignore.ignored():
		return outcome{}
	case !a.Exists():
		return outcome{kind: Added}
	case !b.Exists():
		return outcome{kind: Removed}
	case a.Kind() != b.Kind() && isLoneAndList(a, b):
		return outcome{kind: Inside, cosmetic: doc.Equal(a.AsList(), b.AsList())}
	case a.Kind() != b.Kind():
		return outcome{kind: Changed}
	case !a.IsContainer() && gainsType(a, b):
		return outcome{}
	case !a.IsContainer() && changesType(a, b):
		return outcome{kind: Changed}
	case a.Kind() == doc.String:
		return c.compareStrings(a, b, ignore, depth)
	case !a.IsContainer() && doc.EqualStrict(a, b):
		return outcome{kind: Respelled, cosmetic: true}
	case !a.IsContainer():
		return outcome{kind: Changed}
	case len(ignore) > 0 || a.Size() < largeSize && depth < deepLevel:
		return c.compareContainers(a, b, ignore, depth)
	}
	pair := [2]doc.Value{a, b}
	if known, ok := c.outcomes.Load(pair); ok {
		return known.(outcome)
	}
	v := c.compareContainers(a, b, ignore, depth)
	c.outcomes.Store(pair, v)
	return v
}

// isLoneAndList reports whether one value is the items of a repeated key, and the other is one such item.
func isLoneAndList(a, b doc.Value) bool {
	if a.Kind() == doc.Array {
		a, b = b, a
	}
	return a.IsLoneItem() && b.Kind() == doc.Array && b.Type() == doc.Repeats
}

// gainsType reports whether two scalars differ only in that one has not been given a type yet.
func gainsType(a, b doc.Value) bool {
	return (a.Type() == "") != (b.Type() == "") && a.Raw() == b.Raw()
}

func changesType(a, b doc.Value) bool {
	return a.Type() != b.Type() && a.Type() != "" && b.Type() != ""
}

// OnlyTypeChanged reports whether the row is a value that is the same, but is stored as another type.
func (n *Node) OnlyTypeChanged() bool {
	return n.Content == Changed && changesType(n.Before, n.After) && doc.Equal(n.Before, n.After)
}

// containers returns what holds the node's children on each side.
func (n *Node) containers() (before, after doc.Value) {
	if isLoneAndList(n.Before, n.After) {
		return n.Before.AsList(), n.After.AsList()
	}
	return n.Before.Opened(), n.After.Opened()
}

func (c *comparison) compareStrings(a, b doc.Value, ignore patterns, depth int) outcome {
	respelled := outcome{kind: Respelled, cosmetic: true}
	x, y := a.Opened(), b.Opened()
	if !x.IsContainer() || x.Kind() != y.Kind() {
		if doc.Equal(a, b) {
			return respelled
		}
		return outcome{kind: Changed}
	}
	v := c.compareContainers(x, y, ignore, depth)
	if v.kind == Same && (len(ignore) == 0 || doc.Equal(a, b)) {
		return respelled
	}
	return v
}

func (c *comparison) compareContainers(a, b doc.Value, ignore patterns, depth int) (v outcome) {
	p := pairing{before: a.Reader(), after: b.Reader()}
	if len(ignore) == 0 && p.before.Len() != p.after.Len() {
		return outcome{kind: Inside}
	}
	if a.Kind() == doc.Object {
		p.pairMembers()
	}
	for s := range p.steps(cursor{}) {
		if s.outOfOrder {
			v = outcome{kind: Reordered, cosmetic: true}
		}
		if s.identical > 0 {
			continue
		}
		x, y := p.entries(s)
		child := c.compare(x.Value, y.Value, ignore.below(x, y), depth+1)
		switch {
		case child.differs():
			return outcome{kind: Inside}
		case child.cosmetic && v.kind == Same:
			v = outcome{kind: Inside, cosmetic: true}
		}
	}
	switch {
	case v.kind != Same:
	case changesType(a, b):
		return outcome{kind: Changed}
	case len(ignore) == 0 && doc.InOtherOrder(a, b):
		return outcome{kind: Reordered, cosmetic: true}
	}
	return v
}
