package diff

import (
	"context"
	"math"
)

// pageRows is how far apart a node remembers where its rows start, so that paging need not begin at the first.
const pageRows = 256

// pages is what a node remembers of its children.
type pages struct {
	*level
	marks []mark        // in order
	nodes map[int]*Node // by row, so that a row is always the same Node
}

type mark struct {
	row int
	at  cursor
}

// visit calls back with each row from the one at first on. The node's mutex is held meanwhile.
func (n *Node) visit(ctx context.Context, first int, yield func(p *pages, r *row, number int) bool) error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.pages == nil {
		l, err := n.level(ctx)
		if err != nil {
			return err
		}
		n.pages = &pages{level: l, marks: []mark{{}}, nodes: map[int]*Node{}}
	}
	p := n.pages
	start := p.marks[min(first/pageRows, len(p.marks)-1)]
	number := start.row
	last := start
	return p.rows(ctx, start.at, func(r *row) bool {
		if r.at != last.at { // one step can make two rows, and a pass can only start at the first
			last = mark{row: number, at: r.at}
		}
		if number == len(p.marks)*pageRows {
			p.marks = append(p.marks, last)
		}
		number++
		if number <= first {
			return true
		}
		return yield(p, r, number-1)
	})
}

func (p *pages) keep(r *row, number int) *Node {
	if p.nodes[number] == nil {
		p.nodes[number] = p.child(r, number)
	}
	return p.nodes[number]
}

// Children returns the node's rows in file order, with consecutive unchanged entries folded into one span.
// An added, removed or unchanged container has children too. Each call gives the same nodes.
// Where millions of entries may have changed, use ChildCount and ChildrenFrom.
func (n *Node) Children(ctx context.Context) ([]*Node, error) {
	return n.ChildrenFrom(ctx, 0, math.MaxInt)
}

// ChildrenFrom returns at most limit children, from the one whose Row is first.
func (n *Node) ChildrenFrom(ctx context.Context, first, limit int) (children []*Node, err error) {
	if first < 0 || limit <= 0 {
		return nil, nil
	}
	err = n.visit(ctx, first, func(p *pages, r *row, number int) bool {
		children = append(children, p.keep(r, number))
		return len(children) < limit
	})
	return children, err
}

// ChildCount returns the number of children without making them.
func (n *Node) ChildCount(ctx context.Context) (count int, err error) {
	n.mutex.Lock()
	if n.pages != nil {
		count = (len(n.pages.marks) - 1) * pageRows
	}
	n.mutex.Unlock()
	err = n.visit(ctx, count, func(*pages, *row, int) bool {
		count++
		return true
	})
	return count, err
}

// Unfold returns a node for each of at most limit entries of a span, from the one at offset on. They have the span's
// Row.
func (n *Node) Unfold(offset, limit int) (entries []*Node) {
	if !n.IsSpan() {
		if limit <= 0 || offset > 0 {
			return []*Node{}
		}
		return []*Node{n}
	}
	parent := n.Parent
	l, unlock := parent.lockedLevel()
	defer unlock()
	for j := n.AfterIndex + max(offset, 0); j < n.AfterIndex+n.Count && len(entries) < limit; j++ {
		r := row{step: step{before: l.partner(j), after: j}, count: 1}
		r.old, r.current = l.entries(r.step)
		r.ignore = parent.ignore.below(r.old, r.current)
		entries = append(entries, l.child(&r, n.Row))
	}
	return entries
}

// lockedLevel returns the level of a node whose children have been seen before, so it needs no way to cancel.
func (n *Node) lockedLevel() (l *level, unlock func()) {
	_ = n.visit(context.Background(), 0, func(*pages, *row, int) bool { return false })
	n.mutex.Lock()
	return n.pages.level, n.mutex.Unlock
}
