package diffview

import (
	"context"

	"github.com/savewright/savewright/model/diff"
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

func isStop(n *diff.Node) bool { return n.Kind != diff.Same && n.Kind != diff.Inside && !n.Left }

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
