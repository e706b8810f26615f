package tree

import (
	"context"
	"regexp"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// unfoldBudget is about how many rows are opened unasked.
const unfoldBudget = 400

// View shows nodes as rows.
type View struct {
	widget.BaseWidget

	Gutter      bool // leave room for each row's Sign
	Flat        bool // no node has children, so leave no room for arrows
	Links       bool // one click activates a row
	Multiple    bool // Ctrl, Shift and Ctrl+A select several rows
	Ground      look.Tone
	Placeholder string // shown when there are no rows
	FitRows     int    // ask for the height of up to this many rows

	// Highlight marks what it matches in the first HighlightColumns of each row. It may be nil.
	Highlight        *regexp.Regexp
	HighlightColumns int

	// Unfold picks the rows that open by themselves. It runs off the UI thread.
	Unfold func(Node) bool
	// Decorate adds marks to a row as it is drawn. It must not modify the row's slices.
	Decorate func(Node, Row) Row

	// The selection moved, or its row was clicked; nil only after a Bookmark.
	OnSelect func(Node)
	// Enter (column -1) or a double click; by default a branch toggles.
	OnActivate func(n Node, column int)
	OnMenu     func(Node) []*fyne.MenuItem             // the right-click menu; by default CopyItem
	OnKey      func(key fyne.KeyName, shift bool) bool // true if it used the key
	OnLoaded   func()                                  // a new root is on screen
	OnHeader   func(column int)
	OnColumn   func() // a grid's current column changed

	runner           *work.Runner
	columns          []Column
	rooting, opening *work.Lane
	root, selected   *item
	peeked           []*item // opened by the last Reveal, and not touched since
	pending          Guide   // to reveal once the new root is in

	picked []*item          // the selected rows from top to bottom, if they are several
	picks  int              // counts the selections, so that an old one needs no unmarking
	anchor *item            // where Shift extends the selection from
	held   fyne.KeyModifier // at the last press of the mouse
	grid   *grid            // nil unless it is one

	top    int     // the first row in view
	offset float32 // how much of it is above the view
	placed []placement

	pointer        pointer
	tipTimer       *time.Timer
	focused, shift bool
	lastTap        time.Time
	drag           func(*fyne.DragEvent)
	editor         *cellEditor
}

// New returns an empty view.
func New(runner *work.Runner, columns ...Column) *View {
	v := &View{
		runner:  runner,
		columns: slices.Clone(columns),
		Ground:  look.Surface,
		rooting: runner.Lane(),
		opening: runner.Lane(),
	}
	v.root = &item{node: &Item[struct{}]{}}
	v.root.restore(context.Background(), nil)
	v.ExtendBaseWidget(v)
	return v
}

// NewList returns a view for rows that have no children.
func NewList(runner *work.Runner, columns ...Column) *View {
	v := New(runner, columns...)
	v.Flat = true
	return v
}

// SetTitle renames a column.
func (v *View) SetTitle(column int, title string) {
	v.columns[column].Title = title
	v.Refresh()
}

// SetSign puts a sign before the title of one column alone. A column out of range leaves none.
func (v *View) SetSign(column int, sign string) {
	for i := range v.columns {
		v.columns[i].Sign = ""
		if i == column {
			v.columns[i].Sign = sign
		}
	}
}

// rooted is a tree that is ready to be shown.
type rooted struct {
	root, selected, top *item
	picked              []*item
	picks               int // of the view when this was prepared
}

func (v *View) prepare(root Node) work.Job[rooted] {
	var was shape
	if !v.Flat {
		was = v.root.shape()
	}
	picked := v.picked
	picks := v.picks
	selected := v.selected.trail()
	top := v.root.at(v.top).trail()
	unfold := v.Unfold
	return func(ctx context.Context) (rooted, error) {
		next := &item{node: root}
		next.restore(ctx, was)
		budget := unfoldBudget
		if unfold != nil {
			next.unfold(ctx, unfold, &budget)
		}
		ready := rooted{root: next, selected: next.follow(ctx, selected), top: next.follow(ctx, top), picks: picks}
		if picked != nil {
			ready.picked = counterparts(picked, next)
			markPicked(ready.picked, picks)
		}
		return ready, ctx.Err()
	}
}

func (v *View) adopt(next rooted, err error) {
	if err != nil {
		v.Placeholder = "This was stopped before it could be shown."
		v.Clear()
		return
	}
	v.opening.Stop()
	v.root = next.root
	v.selected = nil
	v.anchor = nil
	v.picked = nil
	if next.picks == v.picks {
		v.picked = next.picked
	}
	v.pointer = pointer{}
	v.peeked = nil
	if next.selected != next.root {
		v.selected = next.selected
		uncover(v.selected)
	}
	if v.top > 0 {
		uncover(next.top)
		v.top = max(next.top.position(), 0)
	}
	v.Refresh()
	if v.OnLoaded != nil {
		v.OnLoaded()
	}
	if guide := v.pending; guide != nil {
		v.pending = nil
		v.Reveal(guide)
	}
}

// uncover opens the rows above an item, and returns those that were closed.
func uncover(it *item) (opened []*item) {
	for above := it.parent; above != nil; above = above.parent {
		if !above.open {
			above.setOpen(true)
			opened = append(opened, above)
		}
	}
	return opened
}

// SetRoot shows the children of root. Open rows, the selection and the scroll position carry over by key.
func (v *View) SetRoot(root Node) { work.Quick(v.rooting, "Reading", v.prepare(root), v.adopt) }

// SetRows is SetRoot for rows that are at hand, and takes effect at once.
func (v *View) SetRows(rows ...Node) {
	v.rooting.Stop()
	v.adopt(v.prepare(&Item[struct{}]{Below: rows})(context.Background()))
}

// Clear empties the view and forgets what was open.
func (v *View) Clear() {
	v.top = 0
	v.offset = 0
	v.pending = nil
	v.SetRows()
}

// Discard implements look.Discarder.
func (v *View) Discard() {
	v.Unfold = nil
	v.Decorate = nil
	v.OnSelect = nil
	v.OnActivate = nil
	v.OnMenu = nil
	v.OnKey = nil
	v.OnLoaded = nil
	v.Clear()
}

// Rewind scrolls to the top, so that a new order of the rows is seen from its start.
func (v *View) Rewind() {
	v.top = 0
	v.offset = 0
}

// Reveal opens the way to the row that a guide leads to, selects it and scrolls it into view.
// What it opens is closed again by the next Reveal, unless the user has come into the view meanwhile.
func (v *View) Reveal(guide Guide) {
	if v.rooting.Busy() {
		v.pending = guide
		return
	}
	root := v.root
	work.Quick(v.opening, "Reading", func(ctx context.Context) (*item, error) {
		return root.follow(ctx, guide), ctx.Err()
	},
		func(found *item, err error) {
			if err != nil || found == root {
				return
			}
			for _, it := range v.peeked {
				it.setOpen(false)
			}
			v.peeked = uncover(found)
			if v.focused {
				v.peeked = nil
			}
			if row := found.position(); row < v.top || row >= v.top+v.pageRows() {
				v.top = max(row-v.pageRows()/3, 0)
				v.offset = 0
			}
			v.choose(found)
		})
}

// Bookmark returns a function that puts the selection back where it is now, or takes it away if there is none.
func (v *View) Bookmark() (goBack func()) {
	selected := v.selected
	return func() {
		if selected != nil {
			v.Reveal(selected.trail())
			return
		}
		v.opening.Stop()
		v.pending = nil
		for _, it := range v.peeked {
			it.setOpen(false)
		}
		v.peeked = nil
		v.Mark(-1)
		if v.OnSelect != nil {
			v.OnSelect(nil)
		}
	}
}

// Loading reports whether the rows are about to be replaced.
func (v *View) Loading() bool { return v.rooting.Busy() }

// Selected returns the selected node, or nil.
func (v *View) Selected() Node {
	if v.selected == nil {
		return nil
	}
	return v.selected.node
}

// SelectedIsOpen reports whether the selected row shows its children.
func (v *View) SelectedIsOpen() bool { return v.selected != nil && v.selected.open }

// SelectedRow returns the row of the selection, or -1.
func (v *View) SelectedRow() int {
	if v.selected == nil {
		return -1
	}
	return v.selected.position()
}

// Select selects a row, as a click would.
func (v *View) Select(row int) {
	if it := v.root.at(min(max(row, 0), v.Len()-1)); it != nil {
		v.choose(it)
	}
}

// Mark selects a row without telling OnSelect. A row out of range clears the selection.
func (v *View) Mark(row int) {
	v.pick(nil)
	v.selected = v.root.at(row)
	if v.selected != nil {
		v.scrollTo(row)
	}
	v.Refresh()
}

// MarkFirstIfNone is Mark(0) for a list without a selection.
func (v *View) MarkFirstIfNone() {
	if v.selected == nil {
		v.Mark(0)
	}
}

// choose selects one row alone.
func (v *View) choose(it *item) {
	v.pick(nil)
	v.moveTo(it)
}

func (v *View) moveTo(it *item) {
	moved := it != v.selected
	v.selected = it
	if moved {
		defer v.LeaveEdit()
	}
	v.scrollTo(it.position())
	v.Refresh()
	if v.OnSelect != nil {
		v.OnSelect(it.node)
	}
}

// Len is the number of rows, on screen or not.
func (v *View) Len() int { return v.root.rows }

// Node returns the node at a row, or nil.
func (v *View) Node(row int) Node {
	if it := v.root.at(row); it != nil {
		return it.node
	}
	return nil
}

// Text returns what a row says.
func (v *View) Text(row int) string { return v.rowOf(v.root.at(row)).String() }

func (v *View) rowOf(it *item) Row {
	if v.Decorate == nil {
		return *it.drawn()
	}
	return v.Decorate(it.node, *it.drawn())
}

// Toggle opens or closes the selected row.
func (v *View) Toggle() {
	if v.selected != nil {
		v.toggle(v.selected)
	}
}

func (v *View) toggle(it *item) {
	if !it.open {
		v.expand(it, 0)
		return
	}
	it.setOpen(false)
	it.closed = true
	hides := func(other *item) bool { return other != it && it.holds(other) }
	if hides(v.selected) || slices.ContainsFunc(v.picked, hides) {
		v.choose(it)
	}
	v.Refresh()
}

// expand opens an item, and what is beneath it until about budget more rows are shown.
func (v *View) expand(it *item, budget int) {
	if !it.node.Branch() {
		return
	}
	work.Quick(v.opening, "Reading", func(ctx context.Context) ([]*item, error) {
		opened := []*item{it}
		for i := 0; i < len(opened); i++ {
			for _, child := range opened[i].load(ctx) {
				budget--
				if budget > 0 && child.node.Branch() {
					opened = append(opened, child)
				}
			}
		}
		return opened, ctx.Err()
	}, func(opened []*item, err error) {
		if err != nil {
			return
		}
		for _, each := range slices.Backward(opened) {
			each.setOpen(true)
		}
		v.Refresh()
	})
}

// ExpandBelow opens the selected row and several hundred rows beneath it.
func (v *View) ExpandBelow() {
	if v.selected != nil {
		v.expand(v.selected, unfoldBudget)
	}
}

// CollapseAll closes every row.
func (v *View) CollapseAll() {
	var closeBelow func(*item)
	closeBelow = func(it *item) {
		for _, child := range it.children {
			if child.open {
				closeBelow(child)
				child.setOpen(false)
				child.closed = true
			}
		}
	}
	closeBelow(v.root)
	v.top = 0
	v.offset = 0
	for v.selected != nil && v.selected.parent != v.root {
		v.selected = v.selected.parent
	}
	v.Refresh()
	if v.selected != nil {
		v.choose(v.selected)
	}
}
