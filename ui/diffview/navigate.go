package diffview

import (
	"context"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// neighbour returns the change after from (step 1) or before it (step -1), in file order, or nil.
func neighbour(ctx context.Context, from *diff.Node, step int) *diff.Node {
	if step > 0 || from.Parent == nil {
		if found := within(ctx, from, step); found != nil {
			return found
		}
	}
	for n := from; n.Parent != nil; n = n.Parent {
		if found := among(ctx, n.Parent, n.Row+step, step); found != nil {
			return found
		}
		if step < 0 && isStop(n.Parent) {
			return n.Parent
		}
	}
	return nil
}

func isStop(n *diff.Node) bool { return n.Kind != diff.Same && n.Kind != diff.Inside && !n.MovedAway }

// within returns the first or last change below a node.
func within(ctx context.Context, n *diff.Node, step int) *diff.Node {
	if n.Content != diff.Inside {
		return nil
	}
	if step > 0 {
		return among(ctx, n, 0, step)
	}
	count, _ := n.ChildCount(ctx)
	return among(ctx, n, count-1, step)
}

// among looks through a node's children, from one row on.
func among(ctx context.Context, parent *diff.Node, row, step int) *diff.Node {
	for ; ; row += step {
		children, _ := parent.ChildrenFrom(ctx, row, 1)
		if len(children) == 0 {
			return nil
		}
		child := children[0]
		if step > 0 && isStop(child) {
			return child
		}
		if found := within(ctx, child, step); found != nil {
			return found
		}
		if isStop(child) {
			return child
		}
	}
}

// rowBefore returns the row of the value that a path led to on the earlier side, or the nearest above it.
func rowBefore(ctx context.Context, row *diff.Node, path doc.Path) *diff.Node {
	for _, segment := range path {
		entry, matches := row.Before.Opened().Find(segment)
		if matches == 0 {
			break
		}
		child := childBefore(ctx, row, entry.Position)
		if child == nil {
			break
		}
		row = child
	}
	return row
}

// childBefore returns the row of the entry that had a position on the earlier side, or nil.
func childBefore(ctx context.Context, parent *diff.Node, position int) *diff.Node {
	const page = 1000
	for first := 0; ; first += page {
		children, _ := parent.ChildrenFrom(ctx, first, page)
		if len(children) == 0 {
			return nil
		}
		for _, child := range children {
			offset := position - child.BeforeIndex
			if child.BeforeIndex < 0 || offset < 0 || offset >= child.Count {
				continue
			}
			if child.IsSpan() {
				return child.Unfold(offset, 1)[0]
			}
			return child
		}
	}
}
