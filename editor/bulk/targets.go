// Package bulk works on many values at once: it sets, adds to, multiplies, replaces in, deletes or copies a selection
// or the hits of a search. Each edit is one entry of the undo history.
package bulk

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

var errComputed = errors.New("the query computes values that have no place in the save, so they cannot be changed")

// Targets are the values to work on.
type Targets struct {
	name   string   // in the undo history
	within doc.Path // what holds them all, if they are found afresh in it
	find   func(ctx context.Context, root doc.Value, within doc.Path) (iter.Seq[editor.Hit], error)
}

// Matches are exactly the hits of a search. An edit that is replayed on a file that the game has written searches
// again, since the items may have moved.
func Matches(search editor.Search) Targets {
	find := func(ctx context.Context, root doc.Value, within doc.Path) (iter.Seq[editor.Hit], error) {
		search := search
		search.Within = within
		hits, err := search.Run(ctx, root)
		return hits.From(0), err
	}
	return Targets{name: "every match of " + search.Text, within: search.Within, find: find}
}

// Selected are values that the user picked in a document. An edit that is replayed on a file that the game has
// written follows each to wherever it has moved. The sequence is read off the UI thread, and more than once.
func Selected(pickedIn doc.Value, values iter.Seq[editor.Hit]) Targets {
	find := func(ctx context.Context, root doc.Value, _ doc.Path) (iter.Seq[editor.Hit], error) {
		if doc.SameBytes(root, pickedIn) {
			return values, nil
		}
		return follow(ctx, pickedIn, root, values)
	}
	return Targets{name: "the selected values", find: find}
}

func follow(ctx context.Context, from, to doc.Value, values iter.Seq[editor.Hit]) (iter.Seq[editor.Hit], error) {
	moves := diff.Compare(to, from, diff.Options{})
	var followed []editor.Hit
	for hit := range values {
		chain, err := moves.Chain(ctx, hit.Path)
		if err != nil {
			return nil, err
		}
		if len(chain) == 0 || len(chain[len(chain)-1].BeforePath()) != len(hit.Path) {
			return nil, failure.Inputf("%s is no longer there", hit.Path)
		}
		found := chain[len(chain)-1]
		followed = append(followed, editor.Hit{Path: found.BeforePath(), Value: found.Before})
	}
	return slices.Values(followed), nil
}

// each visits the targets in a document, until visit fails.
func (t Targets) each(ctx context.Context, root doc.Value, visit func(editor.Hit) error) error {
	hits, err := t.find(ctx, root, t.within)
	if err != nil {
		return err
	}
	for hit := range hits {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := visit(hit); err != nil {
			return err
		}
	}
	return nil
}
