package diff

import (
	"context"
	"math"

	"github.com/savewright/savewright/model/doc"
)

// pageRows is the most rows that are passed over to reach one that was reached before.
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
			last = mark{number, r.at}
		}
		if number == len(p.marks)*pageRows {
			p.marks = append(p.marks, last)
		}
		number++
		return number <= first || yield(p, r, number-1)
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
		return []*Node{n}[:max(0, min(limit, 1-offset, 1))]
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

// lockedLevel returns the level of a node whose children have been seen, so that making it again is known to be
// bearable.
func (n *Node) lockedLevel() (l *level, unlock func()) {
	_ = n.visit(context.Background(), 0, func(*pages, *row, int) bool { return false })
	n.mutex.Lock()
	return n.pages.level, n.mutex.Unlock
}

// Chain returns the nodes below this one that lead to a path, as far as it exists. The path is tried on the side
// after, then on the side before, where removed values are; a wildcard takes the first match that differs, else the
// first. An unchanged entry inside a span comes as the span, then the entry from Unfold.
func (n *Node) Chain(ctx context.Context, path doc.Path) ([]*Node, error) {
	after, missing, err := n.chain(ctx, afterSide, path)
	if err != nil || missing == 0 {
		return after, err
	}
	if before, stillMissing, err := n.chain(ctx, beforeSide, path); err != nil || stillMissing < missing {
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
		if !doc.Identical(v, other.Get(path)) {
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
		if renamed || s == beforeSide && r.before == position ||
			(s == afterSide || r.count > 1) && r.after != none && after >= r.after && after < r.after+r.count {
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
