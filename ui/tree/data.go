package tree

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/savewright/savewright/editor/glance"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/ui/look"
)

// RangeSize is the most children that a row has. More are folded into ranges, and those into larger ranges.
const RangeSize = 1000

// DataColumns are the columns of a view of a document. Stored types have longer names than JSON's kinds.
func DataColumns(d doc.Document) []Column {
	types := Column{Title: "Type", Width: 104}
	if d.Style.Types != nil {
		types.Width = 170
	}
	return []Column{{Title: "Field", Weight: 5}, {Title: "Value", Weight: 6}, types}
}

// Data is a value in a document, as a node.
type Data struct {
	Parent *Data // nil for the root
	doc.Entry
	style    *doc.Style // of its document
	segment  doc.Segment
	labels   glance.Labels // of the list that it is in
	repeated bool          // another member has the same key
	ignored  bool          // a later member has the same key
	whole    bool          // the one row of a document that is a single value
}

// NewData returns the root node of a document.
func NewData(d doc.Document) *Data { return &Data{Entry: doc.Entry{Value: d.Root}, style: &d.Style} }

// storedType describes how the file stores the value.
func (d *Data) storedType() engine.Type {
	return input.TypeIn(doc.Document{Style: *d.style}, d.Parent.Value, d.Value)
}

// Path leads from the root to the value.
func (d *Data) Path() (path doc.Path) {
	for ; d.Parent != nil; d = d.Parent {
		if !d.whole {
			path = append(path, d.segment)
		}
	}
	slices.Reverse(path)
	return path
}

// Segment is the last step of the path.
func (d *Data) Segment() doc.Segment { return d.segment }

// IsMember reports whether the value has a key, rather than a place in a list.
func (d *Data) IsMember() bool { return d.RawKey != "" }

// Key implements Node.
func (d *Data) Key() string {
	if d.repeated {
		return d.RawKey + strconv.Itoa(d.Position)
	}
	if d.IsMember() {
		return d.RawKey
	}
	return strconv.Itoa(d.Position)
}

// Branch implements Node.
func (d *Data) Branch() bool { return hasEntries(d.Value) }

// Row implements Node.
func (d *Data) Row() Row {
	name := Cell{look.Faint("the whole save")}
	if !d.whole {
		name = Labelled(d.segment, d.labels.Of(d.Value))
	}
	stored := d.storedType()
	row := Row{Cells: []Cell{name, PreviewAs(stored, d.segment.Key, d.Value), {look.Faint(typeName(stored, d.Value))}}}
	if d.ignored {
		row.Sign = look.Sign(look.Warn)
		row.Cells[2] = Cell{look.Text("repeated key").In(look.Warn)}
	}
	return row
}

// Children implements Node.
func (d *Data) Children(ctx context.Context) ([]Node, error) {
	if d.Parent == nil && !d.Value.IsContainer() && d.Value.Exists() {
		return []Node{&Data{Parent: d, Entry: d.Entry, style: d.style, whole: true}}, nil
	}
	container := d.Value.Opened()
	return (&Range{Owner: d, container: container, End: container.Len()}).Children(ctx)
}

// Range is a run of a long container's entries, from First up to End.
type Range struct {
	Owner      *Data
	First, End int
	container  doc.Value
	width      int
}

// Key implements Node.
func (r *Range) Key() string { return "…" + strconv.Itoa(r.First) + "+" + strconv.Itoa(r.width) }

// Branch implements Node.
func (r *Range) Branch() bool { return true }

// Row implements Node.
func (r *Range) Row() Row {
	row := Row{Cells: []Cell{RangeName(r.First, r.End)}}
	if r.container.Kind() == doc.Object {
		row.Cells = append(row.Cells, Cell{look.Faint("from"), look.Code(r.container.At(r.First).Key()).In(look.Muted)})
	}
	return row
}

// values yields the range's entries.
func (r *Range) values(yield func(doc.Path, doc.Value) bool) {
	owner := r.Owner.Path()
	duplicates := r.container.DuplicateKeys()
	for e := range r.container.EntriesFrom(r.First) {
		if e.Position >= r.End || !yield(owner.Join(duplicates.Segment(e)), e.Value) {
			return
		}
	}
}

// RangeName spells a range, such as [0 … 999].
func RangeName(first, end int) Cell {
	return Cell{look.Code("[" + strconv.Itoa(first) + " … " + strconv.Itoa(end-1) + "]").In(look.Muted)}
}

// Ranges yields the first and the end of each range that the entries from first up to end are folded into.
func Ranges(first, end int) iter.Seq2[int, int] {
	width := rangeWidth(end - first)
	return func(yield func(int, int) bool) {
		for at := first; at < end; at += width {
			if !yield(at, min(at+width, end)) {
				return
			}
		}
	}
}

// rangeWidth returns how many of count entries go in each range, or 1 if they need no ranges.
func rangeWidth(count int) int {
	width := 1
	for count > width*RangeSize {
		width *= RangeSize
	}
	return width
}

// Children implements Node.
func (r *Range) Children(context.Context) (nodes []Node, _ error) {
	if width := rangeWidth(r.End - r.First); width > 1 {
		for first, end := range Ranges(r.First, r.End) {
			nodes = append(nodes, &Range{Owner: r.Owner, First: first, End: end, container: r.container, width: width})
		}
		return nodes, nil
	}
	entries := make([]Data, 0, r.End-r.First)
	duplicates := r.container.DuplicateKeys() // of the whole object, since the other may be in another range
	var labels glance.Labels
	if r.container.Kind() == doc.Array {
		labels = glance.LabelsOf(r.container)
	}
	for e := range r.container.EntriesFrom(r.First) {
		if e.Position >= r.End {
			break
		}
		entries = append(entries, Data{
			Parent:   r.Owner,
			Entry:    e,
			style:    r.Owner.style,
			segment:  duplicates.Segment(e),
			labels:   labels,
			repeated: duplicates.Has(e),
			ignored:  duplicates.Hides(e),
		})
		nodes = append(nodes, &entries[len(entries)-1])
	}
	return nodes, nil
}

// To is the guide to a path in a view of Data. It stops at the last part that exists, and takes a wildcard's first
// match.
func To(path doc.Path) Guide { return ToEntry(path, -1) }

// ToEntry is To, and then on to the entry at a position in that container, or to its last.
func ToEntry(path doc.Path, last int) Guide {
	var position int
	return func(_ context.Context, parent Node, children []Node) int {
		if d, ok := parent.(*Data); ok {
			container := d.Value.Opened()
			switch {
			case len(path) > 0:
				entry, matches := container.Find(path[0])
				if matches == 0 && !path[0].IsWildcard() {
					return -1
				}
				position = entry.Position
				path = path[1:]
			case last >= 0:
				position = min(last, container.Len()-1)
				last = -1
			default:
				return -1
			}
		}
		return slices.IndexFunc(children, func(child Node) bool {
			if r, ok := child.(*Range); ok {
				return position < r.End
			}
			return child.(*Data).Position == position
		})
	}
}

// RootOf returns the value that a row of Data is part of. It is missing for no row.
func RootOf(n Node) doc.Value {
	d, _ := n.(*Data)
	if r, ok := n.(*Range); ok {
		d = r.Owner
	}
	if d == nil {
		return doc.Value{}
	}
	for d.Parent != nil {
		d = d.Parent
	}
	return d.Value
}

// Values yields what a selection in a view of Data stands for. A range stands for its entries, unless rows beneath it
// are selected too.
func (s Selection) Values(yield func(doc.Path, doc.Value) bool) {
	for i, it := range s.items {
		switch node := it.node.(type) {
		case *Data:
			if !yield(node.Path(), node.Value) {
				return
			}
		case *Range:
			if i+1 < len(s.items) && it.holds(s.items[i+1]) {
				continue
			}
			for path, v := range node.values {
				if !yield(path, v) {
					return
				}
			}
		}
	}
}
