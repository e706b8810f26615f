package editor

import (
	"context"
	"errors"
	"slices"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
)

var (
	errNoHits       = errors.New("nothing matches, so there is nothing to set")
	errComputedHits = errors.New("the query computes values that have no place in the save, so they cannot be set")
)

// SetMatches writes a value at exactly the hits of a search, as Set does at one. A hit inside another goes with it.
// Replayed on a file that the game has written, it searches again, since the items may have moved.
func SetMatches(s Search, v doc.Value) Edit {
	run := func(ctx context.Context, st *state, _ doc.Path) (Revision, error) {
		d := st.document()
		set := func(m *doc.Match) (doc.Action, error) { return replace(m, v, doc.KeepKinds) }
		update, err := s.update(ctx, d.Root, set)
		if err != nil {
			return Revision{}, err
		}
		update.Context = ctx
		update.Style = &d.Style
		update.Margin = d.Style.Margin()
		outcome, err := update.Apply(d.Root)
		if err != nil {
			return Revision{}, err
		}
		return Revision{Document: d.With(outcome.Value)}, nil
	}
	return Edit{Label: "Set every match of " + s.Text, run: run}
}

type visitor func(*doc.Match) (doc.Action, error)

// update returns the pass that visits each hit.
func (s Search) update(ctx context.Context, root doc.Value, visit visitor) (*doc.Update, error) {
	hits, err := s.Run(ctx, root)
	if err != nil {
		return nil, err
	}
	if hits.Count == 0 {
		return nil, failure.Input(errNoHits)
	}
	if s.Mode == ByPath { // a pattern needs no list of its matches, which may be millions
		pattern, err := doc.ParsePath(s.Text)
		return &doc.Update{Path: pattern, Lenient: true, Visit: existing(visit)}, err
	}
	paths := new(pathTree)
	for hit := range hits.From(0) {
		if hit.Computed {
			return nil, failure.Input(errComputedHits)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		paths.add(hit.Path)
	}
	return &doc.Update{Visit: paths.visitor(visit)}, nil
}

// existing keeps a visitor from the places that a pattern could create.
func existing(visit visitor) visitor {
	return func(m *doc.Match) (doc.Action, error) {
		if !m.Value.Exists() {
			return doc.Action{}, nil
		}
		return visit(m)
	}
}

// pathTree is a set of exact paths, arranged so that each container on their way is rewritten once.
type pathTree struct {
	ends  bool // a path ends here
	below map[doc.Segment]*pathTree
}

func (t *pathTree) add(path doc.Path) {
	for _, segment := range path {
		if t.below == nil {
			t.below = map[doc.Segment]*pathTree{}
		}
		if t.below[segment] == nil {
			t.below[segment] = new(pathTree)
		}
		t = t.below[segment]
	}
	t.ends = true
}

// visitor returns what to do with the value that the tree starts from, so that visit gets the end of each path.
func (t *pathTree) visitor(visit visitor) visitor {
	if t.ends {
		return visit
	}
	return func(m *doc.Match) (doc.Action, error) {
		value := m.Value
		for _, update := range t.updates(value.Opened(), visit) {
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
func (t *pathTree) updates(container doc.Value, visit visitor) []doc.Update {
	if len(t.below) == 1 || len(container.DuplicateKeys()) > 0 {
		var updates []doc.Update
		for segment, below := range t.below {
			updates = append(updates, doc.Update{Path: doc.Path{segment}, Visit: below.visitor(visit)})
		}
		return updates
	}
	every := doc.EveryElement
	if container.Kind() == doc.Object {
		every = doc.EveryMember
	}
	visitListed := func(m *doc.Match) (doc.Action, error) {
		below := t.below[m.Path[0]]
		if below == nil {
			return doc.Action{}, nil
		}
		return below.visitor(visit)(m)
	}
	return []doc.Update{{Path: doc.Path{every}, Visit: visitListed}}
}

// MatchCautions is Cautions for SetMatches. It judges the first hits, one of each field and kind.
func (v *View) MatchCautions(ctx context.Context, s Search, value doc.Value) ([]string, error) {
	const judged = 500
	hits, err := s.Run(ctx, v.Document.Root)
	if err != nil {
		return nil, err
	}
	type group struct {
		field string
		kind  doc.Kind
	}
	seen := map[group]bool{}
	var cautions []string
	for _, hit := range hits.Page(0, judged) {
		key := group{field: hit.Path.General().String(), kind: hit.Value.Kind()}
		if hit.Computed || seen[key] {
			continue
		}
		seen[key] = true
		for _, caution := range v.Cautions(ctx, hit.Path, value) {
			if !slices.Contains(cautions, caution) {
				cautions = append(cautions, caution)
			}
		}
	}
	return cautions, nil
}
