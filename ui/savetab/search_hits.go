package savetab

import (
	"context"
	"math"
	"regexp"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

type hitRow struct {
	tree.Item[editor.Hit]
	labels *overview.Overview
}

func (r *hitRow) Row() tree.Row {
	hit := r.Value
	place := tree.Cell{look.Place(hit.Path.String())}
	if hit.Computed {
		place = tree.Cell{look.Faint("computed by the query")}
	}
	if hit.Before {
		place = append(place, look.Faint("in the left column"))
	}
	if len(hit.Path) == 0 {
		return tree.Row{Cells: []tree.Cell{place, tree.Preview(hit.Value)}}
	}
	if label := r.labels.Label(hit.Path); label != "" {
		place = slices.Insert(place, 0, look.Text(label))
	}
	value := tree.PreviewAt(hit.Path[len(hit.Path)-1].Key, hit.Value)
	return tree.Row{Cells: []tree.Cell{place, append(value, look.Text(r.labels.Name(hit.Path, hit.Value)))}}
}

func labelledBy(labels *overview.Overview) func(context.Context, doc.Value, string) []editor.Hit {
	return func(ctx context.Context, root doc.Value, text string) []editor.Hit {
		var hits []editor.Hit
		for _, found := range labels.With(doc.Document{Root: root}).Find(ctx, text, math.MaxInt) {
			hits = append(hits, editor.Hit{Path: found.Path, Value: root.Get(found.Path)})
		}
		return hits
	}
}

// highlight marks what the search matches, in the rows and in the hits.
func (s *searchBar) highlight() {
	var pattern *regexp.Regexp
	search := s.search()
	if search.IsFreeText() && s.found.Count > 0 {
		pattern, _ = search.Regexp() // it has just been searched with
	}
	for _, list := range []*tree.View{s.target.rows, s.results} {
		list.Highlight = pattern
		list.HighlightColumns = s.target.searchedColumns()
		if search.NamesOnly {
			list.HighlightColumns = 1
		}
		list.Refresh()
	}
}

// searchedColumns is how many columns show a name or a value: a diff has two sides.
func (t searchTarget) searchedColumns() int {
	if t.stepChange != nil {
		return 3
	}
	return 2
}
