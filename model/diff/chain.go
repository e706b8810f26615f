package diff

import (
	"context"

	"github.com/savewright/savewright/model/doc"
)

// Chain returns the nodes below this one that lead to a path, as far as it exists. The path is tried on the side
// after, then on the side before, where removed values are; a wildcard takes the first match that differs, else the
// first. An unchanged entry inside a span comes as the span, then the entry from Unfold.
func (n *Node) Chain(ctx context.Context, path doc.Path) ([]*Node, error) {
	after, missing, err := n.chain(ctx, afterSide, path)
	if err != nil || missing == 0 {
		return after, err
	}
	before, stillMissing, err := n.chain(ctx, beforeSide, path)
	if err != nil || stillMissing < missing {
		return before, err
	}
	return after, nil
}

// chain also returns how many segments it could not follow.
func (n *Node) chain(ctx context.Context, s side, path doc.Path) (nodes []*Node, missing int, err error) {
	for depth, segment := range path {
		container := n.entry(s).Value.Opened()
		if segment.IsWildcard() {
			segment = n.firstMatch(s, container, path[depth:])
		}
		e, matches := container.Find(segment)
		if matches == 0 {
			return nodes, len(path) - depth, nil
		}
		found, err := n.childAt(ctx, s, e)
		if len(found) == 0 {
			return nodes, len(path) - depth, err
		}
		nodes = append(nodes, found...)
		n = found[len(found)-1]
	}
	return nodes, 0, nil
}

// firstMatch picks the entry that a pattern's leading wildcard stands for.
func (n *Node) firstMatch(s side, container doc.Value, pattern doc.Path) doc.Segment {
	first := pattern[0]
	other := n.entry(s.other()).Value.Opened()
	tries := 0
	for path, v := range container.Select(pattern) {
		if !doc.SameBytes(v, other.Get(path)) {
			return path[0]
		}
		tries++
		if tries == 1 {
			first = path[0]
		} else if tries == checkEvery {
			break
		}
	}
	return first
}

// childAt returns the child for an entry on one side, after its span if it is in one.
func (n *Node) childAt(ctx context.Context, s side, e doc.Entry) ([]*Node, error) {
	var found *Node
	position := e.Position
	resolved := s == afterSide
	after := position
	err := n.visit(ctx, 0, func(p *pages, r *row, number int) bool {
		if !resolved {
			after = p.positionAfter(position)
			resolved = true
		}
		renamed := s == beforeSide && r.before == none && r.elsewhere != nil &&
			isChild(r.elsewhere, p.place().before, e.Segment())
		wasHere := s == beforeSide && r.before == position
		holdsAfter := r.after != none && r.after <= after && after < r.after+r.count
		isHere := holdsAfter && (s == afterSide || r.count > 1)
		if renamed || wasHere || isHere {
			found = p.keep(r, number)
		}
		return found == nil
	})
	switch {
	case found == nil:
		return nil, err
	case found.IsSpan():
		return append([]*Node{found}, found.Unfold(after-found.AfterIndex, 1)...), nil
	}
	return []*Node{found}, nil
}

// positionAfter returns where the entry at a position before is, or none.
func (p *pairing) positionAfter(i int) int {
	for j := range p.after.Len() {
		if p.partner(j) == i {
			return j
		}
	}
	return none
}
