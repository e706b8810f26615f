// Package tree is the one virtual list behind the data, diff and compare views, and behind every plain list.
//
// Only the rows on screen are drawn, and the scroll position is a row number, so an action costs the same at a
// million rows as at a thousand. Children are loaded off the UI thread.
package tree

import (
	"context"
	"strconv"
	"strings"

	"github.com/savewright/savewright/ui/look"
)

// Node is a row and what lies beneath it. It must not change once it is shown.
type Node interface {
	// Key tells the node from its siblings. Open rows and the selection are kept by key when the root is replaced.
	Key() string
	// Row is called on the UI thread, for rows on screen only.
	Row() Row
	// Branch reports cheaply whether there may be children.
	Branch() bool
	// Children is called off the UI thread, and not again once it has succeeded.
	Children(ctx context.Context) ([]Node, error)
}

// Cell is the content of one column of a row.
type Cell []look.Span

// Row is how a node is drawn.
type Row struct {
	Sign   look.Span // in the gutter
	Cells  []Cell
	Detail string    // wrapped beneath the cells
	Tint   look.Tone // washes the row
}

// String returns the row as plain text.
func (r Row) String() string {
	spans := []look.Span{r.Sign}
	for _, cell := range r.Cells {
		spans = append(spans, cell...)
	}
	return strings.TrimSpace(look.Words(spans...) + " " + r.Detail)
}

// Column is one column of a view.
type Column struct {
	Title  string  // a view whose columns have no titles has no header
	Width  float32 // fixed, if not zero
	Weight float32 // its share of what the fixed columns leave
	Sign   string  // before the title, such as the arrow of a sorted column
	Frozen bool    // in a grid, it stays while the columns after it scroll
	Right  bool    // aligned to the right
}

// Item is a node that is known in advance, with a value for whoever handles it.
type Item[T any] struct {
	ID    string
	Shown Row
	Value T
	Below []Node
}

// Key implements Node.
func (i *Item[T]) Key() string { return i.ID }

// Row implements Node.
func (i *Item[T]) Row() Row { return i.Shown }

// Branch implements Node.
func (i *Item[T]) Branch() bool { return len(i.Below) > 0 }

// Children implements Node.
func (i *Item[T]) Children(context.Context) ([]Node, error) { return i.Below, nil }

// Numbered returns rows as nodes that are told apart by their position.
func Numbered(rows []Row) []Node {
	nodes := make([]Node, len(rows))
	for i, row := range rows {
		nodes[i] = &Item[struct{}]{ID: strconv.Itoa(i), Shown: row}
	}
	return nodes
}

// ValueOf returns the value of a node that is an Item[T].
func ValueOf[T any](n Node) (value T, ok bool) {
	if item, ok := n.(*Item[T]); ok {
		return item.Value, true
	}
	return value, false
}

// Guide picks the way down to a row, one level at a time: the index of the child to enter, or -1 to stop at parent.
// It runs off the UI thread.
type Guide func(ctx context.Context, parent Node, children []Node) int
