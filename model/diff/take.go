package diff

import (
	"errors"

	"github.com/savewright/savewright/model/doc"
)

// TakeAfter makes this one change, with all below it, in the document that was compared as before.
// Compare again before taking another, since positions may have shifted.
func (n *Node) TakeAfter(before doc.Document) (doc.Document, error) {
	return n.take(before, beforeSide)
}

// TakeBefore undoes this one change, with all below it, in the document that was compared as after.
func (n *Node) TakeBefore(after doc.Document) (doc.Document, error) { return n.take(after, afterSide) }

// take makes the document of one side agree with the other at this node.
func (n *Node) take(d doc.Document, s side) (doc.Document, error) {
	own := n.entry(s)
	wanted := n.entry(s.other())
	switch {
	case n.Kind == Same:
		return d, nil
	case n.elsewhere != nil:
		return n.takeMove(d, s)
	case !wanted.Value.Exists():
		return d.Delete(n.path(s))
	case !own.Value.Exists() && n.Parent != nil:
		if !n.Parent.entry(s).Value.Exists() {
			return d, &doc.PathError{
				Path: n.Path(),
				Err:  errors.New("its container is missing on this side; take the container instead"),
			}
		}
		return d.Insert(n.Parent.path(s), n.slot(s), wanted.Key(), wanted.Value)
	}
	d, err := n.takeContent(d, n.path(s), wanted.Value)
	if err != nil || n.Kind != Moved {
		return d, err
	}
	to := n.slot(s)
	if to > own.Position {
		to--
	}
	return d.Reorder(n.Parent.path(s), own.Position, to)
}

func (n *Node) takeContent(d doc.Document, path doc.Path, wanted doc.Value) (doc.Document, error) {
	if n.Content == Same {
		return d, nil
	}
	return d.Set(path, wanted)
}

// slot returns the position on one side that matches the node's place on the other.
func (n *Node) slot(s side) int {
	if s == beforeSide {
		return n.at.before
	}
	l, unlock := n.Parent.lockedLevel()
	defer unlock()
	for j := range l.after.Len() {
		if i := l.partner(j); i > n.BeforeIndex && l.state(i) == inOrder {
			return j
		}
	}
	return l.after.Len()
}

// takeMove makes or undoes one of Options.Moves. It never overwrites what is at the other end.
func (n *Node) takeMove(d doc.Document, s side) (doc.Document, error) {
	from := n.path(s)
	to := n.path(s.other())
	shared := 0
	holder := n.Parent
	for ; ; holder = holder.Parent {
		at := holder.path(s.other())
		if holder.Parent == nil || holder.Before.Exists() && holder.After.Exists() && at.Contains(to) {
			shared = len(at)
			break
		}
	}
	to = holder.path(s).Join(to[shared:]...)
	moved, err := n.takeContent(d, from, n.entry(s.other()).Value)
	if err != nil {
		return d, err
	}
	if last := len(to) - 1; len(from) == len(to) && to[:last].Contains(from) && !to[last].IsIndex() {
		return moved.Rename(from, to[last].Key)
	}
	value := moved.Get(from)
	moved, err = moved.Delete(from)
	if err != nil {
		return d, err
	}
	if moved.Get(to).Exists() && !to.Contains(from) {
		return d, &doc.PathError{Path: to, Err: errors.New("another value is there; take its change first")}
	}
	return moved.Set(to, value)
}
