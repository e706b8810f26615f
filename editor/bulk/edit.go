package bulk

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
)

var errNoTargets = failure.Input(errors.New("nothing matches, so there is nothing to work on"))

// Apply changes each target that the change applies to, fitted to its place. One inside another goes with it.
func Apply(targets Targets, change Change) editor.Edit {
	return newEdit(targets, change, func(m *doc.Match) (doc.Action, error) {
		v, err := change.Of(m.Value, m.Style)
		if err != nil {
			return doc.Action{}, err
		}
		return editor.FittedAction(m, v, doc.KeepKinds)
	})
}

// Delete removes each target.
func Delete(targets Targets) editor.Edit {
	remove := func(*doc.Match) (doc.Action, error) { return doc.Remove(), nil }
	return newEdit(targets, Change{verb: "Delete", appliesTo: doc.Value.Exists}, remove)
}

func newEdit(targets Targets, change Change, visit visitor) editor.Edit {
	run := func(ctx context.Context, d doc.Document, within doc.Path) (doc.Document, error) {
		targets := targets
		targets.within = within
		paths, err := change.pathsAmong(ctx, d.Root, targets)
		if err != nil {
			return d, err
		}
		walk := pathWalk{ctx: ctx, visit: visit}
		edited, _, err := d.Edit(nil, walk.visitor(paths, 0))
		return edited, err
	}
	return editor.NewEdit(change.verb+" "+targets.name, targets.within, run)
}

// pathsAmong returns where the change applies, sorted so that the paths into one container are together.
func (c Change) pathsAmong(ctx context.Context, root doc.Value, targets Targets) ([]doc.Path, error) {
	var paths []doc.Path
	found := false
	err := targets.each(ctx, root, func(hit editor.Hit) error {
		found = true
		if hit.Computed {
			return failure.Input(errComputed)
		}
		if c.appliesTo(hit.Value) {
			paths = append(paths, hit.Path)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case !found:
		return nil, errNoTargets
	case len(paths) == 0:
		return nil, failure.Inputf("none of these values is %s", c.wants)
	}
	slices.SortFunc(paths, func(a, b doc.Path) int { return slices.CompareFunc(a, b, compareSegments) })
	return paths, nil
}

func compareSegments(a, b doc.Segment) int {
	if a.Index != b.Index || a.IsIndex() || b.IsIndex() {
		return cmp.Compare(a.Index, b.Index)
	}
	return cmp.Compare(a.Key, b.Key)
}

type visitor func(*doc.Match) (doc.Action, error)

// pathWalk visits the ends of many exact paths, and rewrites each container on their way once.
type pathWalk struct {
	ctx   context.Context
	visit visitor
}

// visitor returns what to do with the value that the first depth segments of all these sorted paths lead to.
func (w pathWalk) visitor(paths []doc.Path, depth int) visitor {
	if len(paths[0]) == depth {
		return w.visit
	}
	return func(m *doc.Match) (doc.Action, error) {
		value := m.Value
		for _, update := range w.updates(value, paths, depth) {
			update.Context = w.ctx
			update.Style = m.Style
			update.Margin = m.Margin
			outcome, err := update.Apply(value)
			if err != nil {
				return doc.Action{}, err
			}
			value = outcome.Value
		}
		return doc.Verbatim(value), nil
	}
}

// updates returns the passes over one container: a single one, unless a key is repeated, which no wildcard writes to.
func (w pathWalk) updates(container doc.Value, paths []doc.Path, depth int) []doc.Update {
	first := paths[0][depth]
	if len(through(paths, depth, first)) == len(paths) {
		return []doc.Update{{Path: doc.Path{first}, Visit: w.visitor(paths, depth+1)}}
	}
	container = container.Opened()
	if len(container.DuplicateKeys()) > 0 {
		return w.updatesByEntry(container, paths, depth)
	}
	every := doc.EveryElement
	if container.Kind() == doc.Object {
		every = doc.EveryMember
	}
	visitListed := func(m *doc.Match) (doc.Action, error) {
		below := through(paths, depth, m.Path[0])
		if len(below) == 0 {
			return doc.Action{}, nil
		}
		return w.visitor(below, depth+1)(m)
	}
	return []doc.Update{{Path: doc.Path{every}, Visit: visitListed, Parallel: true}}
}

// updatesByEntry goes from the last member to the first, so that removing one moves none of those still to come.
func (w pathWalk) updatesByEntry(object doc.Value, paths []doc.Path, depth int) []doc.Update {
	duplicates := object.DuplicateKeys()
	var updates []doc.Update
	for e := range object.Entries {
		segment := duplicates.Segment(e)
		below := through(paths, depth, segment)
		if len(below) == 0 && !duplicates.Hides(e) {
			below = through(paths, depth, e.Segment()) // a plain key means the member that games read
		}
		if len(below) > 0 {
			updates = append(updates, doc.Update{Path: doc.Path{segment}, Visit: w.visitor(below, depth+1)})
		}
	}
	slices.Reverse(updates)
	return updates
}

// through returns those of the sorted paths that have a segment at a depth.
func through(paths []doc.Path, depth int, segment doc.Segment) []doc.Path {
	first := sort.Search(len(paths), func(i int) bool { return compareSegments(paths[i][depth], segment) >= 0 })
	rest := paths[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return compareSegments(rest[i][depth], segment) > 0 })]
}
