package tree

import (
	"context"
	"sync"
)

// item is a node's place in a view. Only load may be called on an item in view from another goroutine.
type item struct {
	node   Node
	parent *item
	index  int
	depth  int

	loading  sync.Mutex
	children []*item // the UI thread reads it only while the item is open

	open   bool
	closed bool // by the user, so it is not opened for them again
	rows   int  // shown beneath it while it is open
	row    *Row
	pick   int // the last selection of several rows that it was in
}

// load returns the children, or nil if ctx ended first.
func (it *item) load(ctx context.Context) []*item {
	it.loading.Lock()
	defer it.loading.Unlock()
	if it.children == nil {
		nodes, err := it.node.Children(ctx)
		if err != nil {
			return nil
		}
		items := make([]item, len(nodes))
		it.children = make([]*item, len(nodes))
		for i, node := range nodes {
			items[i] = item{node: node, parent: it, index: i, depth: it.depth + 1}
			it.children[i] = &items[i]
		}
	}
	return it.children
}

func (it *item) drawn() *Row {
	if it.row == nil {
		row := it.node.Row()
		it.row = &row
	}
	return it.row
}

// span is the rows that the item takes, its own included.
func (it *item) span() int {
	if it.open {
		return 1 + it.rows
	}
	return 1
}

// setOpen opens or closes an item whose children are loaded.
func (it *item) setOpen(open bool) {
	if it.open == open {
		return
	}
	before := it.span()
	it.open = open
	if open {
		it.rows = 0
		for _, child := range it.children {
			it.rows += child.span()
		}
	}
	change := it.span() - before
	for above := it.parent; above != nil && above.open; above = above.parent {
		above.rows += change
	}
}

// at returns the item shown at a row beneath it, or nil.
func (it *item) at(row int) *item {
	if row < 0 || row >= it.rows {
		return nil
	}
	if it.rows == len(it.children) {
		return it.children[row]
	}
	for _, child := range it.children {
		switch {
		case row == 0:
			return child
		case row < child.span():
			return child.at(row - 1)
		}
		row -= child.span()
	}
	return nil
}

// position returns the row at which the item is shown.
func (it *item) position() int {
	if it.parent == nil {
		return -1
	}
	row := it.parent.position() + 1
	if it.parent.rows == len(it.parent.children) {
		return row + it.index
	}
	for _, sibling := range it.parent.children[:it.index] {
		row += sibling.span()
	}
	return row
}

// next returns the item shown below, or nil.
func (it *item) next() *item {
	if it.open && len(it.children) > 0 {
		return it.children[0]
	}
	for ; it.parent != nil; it = it.parent {
		if siblings := it.parent.children; it.index+1 < len(siblings) {
			return siblings[it.index+1]
		}
	}
	return nil
}

func (it *item) holds(other *item) bool {
	for ; other != nil; other = other.parent {
		if other == it {
			return true
		}
	}
	return false
}

// follow returns the item that a guide leads to, loading the way.
func (it *item) follow(ctx context.Context, guide Guide) *item {
	for it.parent == nil || it.node.Branch() {
		children := it.load(ctx)
		nodes := make([]Node, len(children))
		for i, child := range children {
			nodes[i] = child.node
		}
		next := guide(ctx, it.node, nodes)
		if next < 0 {
			break
		}
		it = children[next]
	}
	return it
}

// trail returns a guide to the same place in another tree, or to the nearest that is left.
func (it *item) trail() Guide {
	var way []*item
	for ; it != nil && it.parent != nil; it = it.parent {
		way = append(way, it)
	}
	return func(_ context.Context, _ Node, children []Node) int {
		if len(way) == 0 {
			return -1
		}
		step := way[len(way)-1]
		way = way[:len(way)-1]
		key := step.node.Key()
		if step.index < len(children) && children[step.index].Key() == key {
			return step.index
		}
		for i, child := range children {
			if child.Key() == key {
				return i
			}
		}
		way = nil
		return min(step.index, len(children)-1)
	}
}

// shape is which rows were open, by key. A nil entry is a row that the user closed.
type shape map[string]shape

func (it *item) shape() shape {
	s := shape{}
	for _, child := range it.children {
		if child.open {
			s[child.node.Key()] = child.shape()
		} else if child.closed {
			s[child.node.Key()] = nil
		}
	}
	return s
}

// restore opens an item that is not in view yet, and beneath it whatever was open before.
func (it *item) restore(ctx context.Context, s shape) {
	for _, child := range it.load(ctx) {
		if len(s) == 0 {
			break
		}
		if below, known := s[child.node.Key()]; below != nil && child.node.Branch() {
			child.restore(ctx, below)
		} else {
			child.closed = known
		}
	}
	it.setOpen(true)
}

// unfold opens the wanted rows of a tree that is not in view yet, in order, until about budget rows are shown.
func (it *item) unfold(ctx context.Context, wanted func(Node) bool, budget *int) {
	for _, child := range it.children {
		*budget--
		if *budget <= 0 {
			return
		}
		if !child.open && !child.closed && child.node.Branch() && wanted(child.node) {
			child.load(ctx)
			child.setOpen(true)
		}
		if child.open {
			child.unfold(ctx, wanted, budget)
		}
	}
}
