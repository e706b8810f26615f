package trace

import (
	"context"
	"slices"
	"sync"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

type direction bool

const (
	forward  direction = true
	backward direction = false
)

// cross returns the path that a value has on the other side of a step, or nil if its list has no such item there.
// The step's notes tell of moves. They do not tell where an item went within its list, so that takes a diff.
func (t *Tracer) cross(ctx context.Context, i int, path doc.Path, way direction) (doc.Path, error) {
	step := t.steps[i]
	here, there := step.Before, step.After
	follow := note.MovesOf(step.Effects).Destination
	if way == backward {
		here, there = there, here
		follow = note.MovesOf(step.Effects).Origin
	}
	crossed := append(doc.Path{}, follow(path)...)
	for depth, segment := range path {
		list := here.Get(path[:depth]).Opened()
		at := len(follow(path[:depth]))
		if list.Kind() != doc.Array || at >= len(crossed) || crossed[at].Index != segment.Index {
			continue
		}
		other := there.Get(crossed[:at]).Opened()
		if other.Kind() != doc.Array || other.Len() == list.Len() && !rewrites(step.Effects, path[:depth+1]) {
			continue
		}
		position, err := t.lists.position(ctx, list, other, segment.Index)
		if position < 0 {
			return nil, err
		}
		crossed[at] = doc.Index(position)
	}
	return crossed, nil
}

// rewrites reports whether a note is about a whole item, or its list, so that the items may have changed places.
func rewrites(notes []note.Note, item doc.Path) bool {
	return slices.ContainsFunc(notes, func(n note.Note) bool { return !n.Moved && n.Path.Contains(item) })
}

// listDiffs keeps the diff of each pair of lists, since many values of one list are traced for a report.
type listDiffs struct {
	mu    sync.Mutex
	diffs map[[2]doc.Value]*diff.Node
}

// position returns where an item of a list is in the other list, or -1.
func (l *listDiffs) position(ctx context.Context, list, other doc.Value, index int) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	pair := [2]doc.Value{other, list}
	if l.diffs == nil {
		l.diffs = map[[2]doc.Value]*diff.Node{}
	}
	if l.diffs[pair] == nil {
		l.diffs[pair] = diff.Compare(other, list, diff.Options{})
	}
	chain, err := l.diffs[pair].Chain(ctx, doc.Path{doc.Index(index)})
	if len(chain) == 0 {
		return -1, err
	}
	return chain[len(chain)-1].BeforeIndex, err
}
