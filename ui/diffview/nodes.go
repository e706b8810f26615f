package diffview

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

const (
	// inlineSpan is the longest run of unchanged entries that is spelled out when they are not hidden.
	inlineSpan = 200
	// firstRows is how many of very many changed entries are shown at once. Counting the rest waits until they are
	// asked for.
	firstRows = 5
	uncounted = math.MaxInt
)

// source is what all rows of one tree share.
type source struct {
	*Subject
	changesOnly bool
}

// part is a row that can tell whether the way to a node leads through it.
type part interface {
	tree.Node
	leadsTo(n *diff.Node) bool
}

// change is one value on either side. Its paths are found while loading, since that may read a large object.
type change struct {
	*source
	node       *diff.Node
	path, from doc.Path
	branch     bool
	effect     *note.Note
	place      tree.Cell // its name in a flat list; nil in a tree
}

func (s *source) change(n *diff.Node) *change {
	return &change{
		source: s,
		node:   n,
		path:   n.Path(),
		from:   n.MovedFrom(),
		branch: n.Expandable(),
		effect: editor.Explain(n, s.Effects),
	}
}

// names are those of the side on which the row's path is.
func (c *change) names() *overview.Overview {
	if c.node.After.Exists() {
		return c.NamesAfter
	}
	return c.NamesBefore
}

func (c *change) Key() string {
	name := c.node.Segment().String()
	if c.place != nil {
		name = c.path.String()
	}
	if !c.node.After.Exists() {
		return "-" + name
	}
	return "=" + name
}

func (c *change) Branch() bool { return c.branch }

func (c *change) leadsTo(n *diff.Node) bool {
	return c.node.Row == n.Row && c.node.AfterIndex == n.AfterIndex
}

func (c *change) Children(ctx context.Context) ([]tree.Node, error) {
	if c.node.Parent == nil && !c.branch {
		return []tree.Node{&change{source: c.source, node: c.node}}, nil
	}
	beyond, err := c.node.ChildrenFrom(ctx, tree.RangeSize, 1)
	if err != nil {
		return nil, err
	}
	if len(beyond) == 0 {
		return (&rows{source: c.source, parent: c.node, first: 0, end: tree.RangeSize}).Children(ctx)
	}
	nodes, err := (&rows{source: c.source, parent: c.node, first: 0, end: firstRows}).Children(ctx)
	return append(nodes, &rows{source: c.source, parent: c.node, first: firstRows, end: uncounted}), err
}

// rows is a range of the children of a container with very many changes.
type rows struct {
	*source
	parent     *diff.Node
	first, end int
}

func (r *rows) Key() string               { return "…" + strconv.Itoa(r.first) + "-" + strconv.Itoa(r.end) }
func (r *rows) Branch() bool              { return true }
func (r *rows) leadsTo(n *diff.Node) bool { return n.Row >= r.first && n.Row < r.end }

func (r *rows) Row() tree.Row {
	if r.end == uncounted {
		return tree.Row{Cells: []tree.Cell{{look.Text("many more changes").In(look.Accent)}}}
	}
	return tree.Row{Cells: []tree.Cell{{look.Faint("rows " + look.Number(r.first+1) + " to " + look.Number(r.end))}}}
}

func (r *rows) Children(ctx context.Context) (nodes []tree.Node, err error) {
	if r.end == uncounted {
		count, err := r.parent.ChildCount(ctx)
		if err != nil {
			return nil, err
		}
		r = &rows{source: r.source, parent: r.parent, first: r.first, end: count}
	}
	if r.end-r.first > tree.RangeSize {
		for first, end := range tree.Ranges(r.first, r.end) {
			nodes = append(nodes, &rows{source: r.source, parent: r.parent, first: first, end: end})
		}
		return nodes, nil
	}
	children, err := r.parent.ChildrenFrom(ctx, r.first, r.end-r.first)
	for _, child := range children {
		all := (&span{source: r.source, node: child, first: 0, end: child.Count})
		switch {
		case !child.IsSpan():
			nodes = append(nodes, r.change(child))
		case !r.changesOnly && child.Count <= inlineSpan:
			nodes = append(nodes, all.entries()...)
		default:
			nodes = append(nodes, all)
		}
	}
	return nodes, err
}

// span is a run of unchanged entries, or a range of a very long one.
type span struct {
	*source
	node       *diff.Node
	first, end int
}

func (s *span) Key() string {
	return "≡" + strconv.Itoa(s.node.AfterIndex+s.first) + "+" + strconv.Itoa(s.end-s.first)
}

func (s *span) Branch() bool { return true }

func (s *span) leadsTo(n *diff.Node) bool {
	offset := n.AfterIndex - s.node.AfterIndex
	return n.Row == s.node.Row && offset >= s.first && offset < s.end
}

func (s *span) Row() tree.Row {
	if s.end-s.first < s.node.Count {
		return tree.Row{Cells: []tree.Cell{tree.RangeName(s.node.AfterIndex+s.first, s.node.AfterIndex+s.end)}}
	}
	return tree.Row{Cells: []tree.Cell{{look.Faint(look.Number(s.node.Count) + " unchanged")}}}
}

func (s *span) Children(context.Context) (nodes []tree.Node, _ error) {
	if s.end-s.first <= tree.RangeSize {
		return s.entries(), nil
	}
	for first, end := range tree.Ranges(s.first, s.end) {
		nodes = append(nodes, &span{source: s.source, node: s.node, first: first, end: end})
	}
	return nodes, nil
}

func (s *span) entries() (nodes []tree.Node) {
	for _, entry := range s.node.Unfold(s.first, s.end-s.first) {
		nodes = append(nodes, s.change(entry))
	}
	return nodes
}

// unfolds picks the rows that open by themselves: those with changes inside, and small additions.
func unfolds(n tree.Node) bool {
	const smallAddition = 400
	c, ok := n.(*change)
	if ok && c.place != nil {
		return false
	}
	if ok && c.node.Kind == diff.Added {
		added := c.node.After // a list of plain values is read well enough in its own row
		return added.Size() <= smallAddition && (added.Kind() == doc.Object || added.At(0).Value.IsContainer())
	}
	return ok && (c.node.Content == diff.Inside || isRootElement(c.node))
}

// isRootElement reports whether a row is all that its save holds, as in XML. Closed, it would be the only row.
func isRootElement(n *diff.Node) bool {
	return n.Parent != nil && n.Parent.Parent == nil && n.Parent.Value().Len() == 1 && n.Value().IsLoneItem()
}

// guideTo leads to the node that find returns, or nowhere if that is nil.
func guideTo(find func(context.Context) *diff.Node) tree.Guide {
	var way []*diff.Node
	var next *diff.Node
	return func(ctx context.Context, parent tree.Node, children []tree.Node) int {
		switch above := parent.(type) {
		case *flatList:
			if found := find(ctx); found != nil {
				return flatRowOf(children, found.Path())
			}
			return -1
		case *overflow:
			parent = above.change
		}
		if c, ok := parent.(*change); ok {
			if c.node.Parent == nil && next == nil {
				for n := find(ctx); n != nil && n.Parent != nil; n = n.Parent {
					way = append(way, n)
				}
			}
			if len(way) == 0 {
				return -1
			}
			next = way[len(way)-1]
			way = way[:len(way)-1]
		}
		return slices.IndexFunc(children, func(child tree.Node) bool { return child.(part).leadsTo(next) })
	}
}
