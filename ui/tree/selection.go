package tree

import (
	"cmp"
	"iter"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Selection is the rows that were selected at one moment. It may be read off the UI thread.
type Selection struct{ items []*item }

// Len is the number of rows.
func (s Selection) Len() int { return len(s.items) }

// Nodes yields the rows from top to bottom.
func (s Selection) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, it := range s.items {
			if !yield(it.node) {
				return
			}
		}
	}
}

// Selection returns every selected row. Selected returns the one that the keyboard is on.
func (v *View) Selection() Selection {
	if v.picked == nil && v.selected != nil {
		return Selection{items: []*item{v.selected}}
	}
	return Selection{items: v.picked}
}

// SelectAll selects the selected row with all its siblings, or with none the top rows.
func (v *View) SelectAll() {
	if !v.Multiple || v.Len() == 0 {
		return
	}
	if v.selected == nil {
		v.selected = v.root.at(v.top)
	}
	v.pick(v.selected.parent.children)
	v.moveTo(v.selected)
}

// pick replaces the selection of several rows. The slice is never changed afterwards.
func (v *View) pick(items []*item) {
	v.picks++
	v.picked = nil
	if len(items) > 1 {
		v.picked = items
		markPicked(items, v.picks)
	}
}

func markPicked(items []*item, pick int) {
	for _, it := range items {
		it.pick = pick
	}
}

func (v *View) isSelected(it *item) bool {
	return it == v.selected || v.picked != nil && it.pick == v.picks
}

// extendTo selects the rows from where the selection began to an item.
func (v *View) extendTo(it *item) {
	if v.anchor == nil || v.picked == nil {
		v.anchor = cmp.Or(v.selected, it)
	}
	first := v.anchor
	last := it
	if first.position() > last.position() {
		first, last = last, first
	}
	items := make([]*item, 0, last.position()-first.position()+1)
	for each := first; each != nil && each != last; each = each.next() {
		items = append(items, each)
	}
	v.pick(append(items, last))
	v.moveTo(it)
}

// flip adds a row to the selection, or takes it out unless it is the only one.
func (v *View) flip(it *item) {
	items := slices.Clone(v.Selection().items)
	at, found := slices.BinarySearchFunc(items, it.position(), func(each *item, row int) int {
		return each.position() - row
	})
	switch {
	case !found:
		items = slices.Insert(items, at, it)
	case len(items) > 1:
		items = slices.Delete(items, at, at+1)
		it = items[min(at, len(items)-1)]
	}
	v.anchor = it
	v.pick(items)
	v.moveTo(it)
}

// step is Select, or with Shift held extends the selection.
func (v *View) step(row int) {
	if it := v.root.at(min(max(row, 0), v.Len()-1)); it != nil && v.Multiple && v.shift {
		v.extendTo(it)
		return
	}
	v.Select(row)
}

// pickWithKeys handles a click with Ctrl or Shift, and reports whether it was one.
func (v *View) pickWithKeys(it *item) bool {
	switch {
	case !v.Multiple:
		return false
	case v.held&fyne.KeyModifierShift != 0:
		v.extendTo(it)
	case v.held&fyne.KeyModifierShortcutDefault != 0:
		v.flip(it)
	default:
		return false
	}
	return true
}

// MouseDown is for Fyne, which does not tell Tapped which keys are held.
func (v *View) MouseDown(event *desktop.MouseEvent) { v.held = event.Modifier }

// MouseUp is for Fyne.
func (v *View) MouseUp(*desktop.MouseEvent) {}

// counterparts returns the same rows in a new tree, or nil if any may have moved: an index that now means another
// item must not stay selected.
func counterparts(items []*item, root *item) []*item {
	found := make([]*item, len(items))
	for i, it := range items {
		found[i] = it.counterpart(root)
		if found[i] == nil {
			return nil
		}
	}
	return found
}

func (it *item) counterpart(root *item) *item {
	if it.parent == nil {
		return root
	}
	parent := it.parent.counterpart(root)
	if parent == nil || !parent.open || len(parent.children) != len(it.parent.children) {
		return nil
	}
	if same := parent.children[it.index]; same.node.Key() == it.node.Key() {
		return same
	}
	return nil
}
