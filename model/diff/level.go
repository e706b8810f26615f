package diff

import (
	"context"

	"github.com/savewright/savewright/model/doc"
)

// checkEvery is how many entries are handled between two looks at the context.
const checkEvery = 4096

// level makes the children of one node. It is for one goroutine.
type level struct {
	pairing
	node   *Node
	object bool
	where  *place
}

func (n *Node) level(ctx context.Context) (*level, error) {
	var before, after doc.Value
	if !n.MovedAway && n.Content != Changed && n.Content != Respelled {
		before, after = n.containers()
	}
	l := &level{pairing: pairing{before: before.Reader(), after: after.Reader()}, node: n}
	l.object = before.Kind() == doc.Object || after.Kind() == doc.Object
	if l.object {
		l.pairMembers()
	} else if n.Content == Inside && !n.Cosmetic {
		a := aligner{pairing: &l.pairing, ctx: ctx, comparison: n.comparison, ignore: n.ignore}
		a.align()
	}
	return l, ctx.Err()
}

// row is a child before it is given a Node.
type row struct {
	step
	outcome
	old, current doc.Entry
	ignore       patterns
	moved, left  bool
	elsewhere    doc.Path
	count        int
}

func (r *row) unchanged() bool { return r.kind == Same && !r.moved }

func (l *level) child(r *row, number int) *Node { return l.fill(new(Node), r, number) }

func (l *level) fill(n *Node, r *row, number int) *Node {
	*n = Node{
		Before:      r.old.Value,
		After:       r.current.Value,
		Count:       r.count,
		BeforeIndex: r.before,
		AfterIndex:  r.after,
		Row:         number,
		Parent:      l.node,
		MovedAway:   r.left,
		comparison:  l.node.comparison,
		ignore:      r.ignore,
		at:          r.at,
		beforeKey:   r.old.RawKey,
		afterKey:    r.current.RawKey,
		elsewhere:   r.elsewhere,
	}
	n.setOutcome(r.outcome)
	if r.moved {
		n.Kind = Moved
		n.Cosmetic = false
	}
	if n.IsSpan() {
		n.Before, n.After = doc.Value{}, doc.Value{}
	}
	return n
}

// rows yields the children from a cursor on, with unchanged neighbours as one. A row is valid until the next.
func (l *level) rows(ctx context.Context, from cursor, yield func(*row) bool) error {
	var span row
	more := true
	join := func(r *row) bool {
		if span.count > 0 && r.unchanged() && r.after == span.after+span.count {
			span.count += r.count
			return true
		}
		if span.count > 0 {
			more = yield(&span)
			span.count = 0
		}
		if r.unchanged() {
			span = *r
		} else if more {
			more = yield(r)
		}
		return more
	}
	err := l.pairs(ctx, from, func(r *row) bool { return l.classify(r, join) })
	if err == nil && more && span.count > 0 {
		yield(&span)
	}
	return err
}

// pairs yields a row for each step, still to be classified.
func (l *level) pairs(ctx context.Context, from cursor, yield func(*row) bool) error {
	var r row
	handled := 0
	for s := range l.steps(from) {
		handled++
		if handled%checkEvery == 0 && ctx.Err() != nil {
			break
		}
		r = row{step: s, count: max(s.identical, 1)}
		r.old, r.current = l.entries(s)
		r.ignore = l.node.ignore.below(r.old, r.current)
		if !yield(&r) {
			break
		}
	}
	return ctx.Err()
}

// classify works out what happened at one step, and yields its rows. That is usually one. It is two where a move
// took the old value away or brought a new one under the same key, and none for what is ignored or was renamed.
func (l *level) classify(r *row, yield func(*row) bool) bool {
	paired := r.before != none && r.after != none
	if r.ignore.ignored() {
		if !paired {
			return true
		}
		return yield(r)
	}
	r.moved = r.outOfOrder && !l.object
	if r.identical > 0 || r.old.Value == r.current.Value {
		return yield(r)
	}
	to, renamed := l.destination(r.old)
	from, source := l.origin(r.current)
	if to == nil && from == nil {
		r.outcome = l.node.comparison.compare(r.old.Value, r.current.Value, r.ignore, 0)
		return yield(r)
	}
	whole := *r
	if r.before != none && !renamed {
		r.after = none
		r.current = doc.Entry{}
		r.elsewhere = to
		r.moved = to != nil
		r.left = to != nil
		if to == nil {
			r.kind = Removed
		}
		if !yield(r) {
			return false
		}
	}
	*r = whole
	r.before = none
	r.old = doc.Entry{Value: source}
	r.elsewhere = from
	r.moved = from != nil
	r.outcome = l.node.comparison.compare(source, r.current.Value, r.ignore, 0)
	if r.after == none {
		return true
	}
	return yield(r)
}
