package diffview

import (
	"context"
	"slices"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// mostFlat is how many changes are listed flat. Any more are found in the tree.
const mostFlat = 500

// flatList is the root of a diff that is shown as a plain list: each change under its whole path, and nothing else.
type flatList struct {
	*source
	whole *change // the same diff as a tree
}

func (f *flatList) Key() string   { return "" }
func (f *flatList) Row() tree.Row { return tree.Row{} }
func (f *flatList) Branch() bool  { return true }

func (f *flatList) Children(ctx context.Context) ([]tree.Node, error) {
	var nodes []tree.Node
	err := f.Root.Changes(ctx, func(n *diff.Node) bool {
		if len(nodes) == mostFlat {
			nodes = append(nodes, &overflow{change: f.whole})
			return false
		}
		row := f.change(n)
		row.place = placeOf(n, row.names().Label(row.path))
		nodes = append(nodes, row)
		return true
	})
	return nodes, err
}

// overflow is the last row of a flat list that is too long. It opens into the whole tree.
type overflow struct{ *change }

func (o *overflow) Key() string { return "…" }

func (o *overflow) Row() tree.Row {
	return tree.Row{Cells: []tree.Cell{{look.Text("There are more. Open this for all, as a tree.").In(look.Accent)}}}
}

// placeOf names a value by its label, or else by the item that it is in, and then gives its path.
func placeOf(n *diff.Node, label string) tree.Cell {
	path := look.Place(n.Path().String())
	if label != "" {
		return tree.Cell{look.Strong(label), path.In(look.Muted)}
	}
	for item := n; item.Parent != nil; item = item.Parent {
		if item.Segment().IsIndex() {
			return append(nameOf(item)[1:], path)
		}
	}
	return tree.Cell{path}
}

// flatRowOf returns the row of a flat list that leads to a path: the first on the way or below it, else the overflow.
func flatRowOf(rows []tree.Node, path doc.Path) int {
	return slices.IndexFunc(rows, func(row tree.Node) bool {
		listed, ok := row.(*change)
		if !ok {
			return true
		}
		shared := min(len(listed.path), len(path))
		return path[:shared].Matches(listed.path[:shared])
	})
}
