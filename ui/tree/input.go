package tree

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/savewright/savewright/ui/look"
)

const doubleClick = 400 * time.Millisecond

// Tapped is for Fyne. Double clicks are told apart here, since Fyne's own way delays every single click.
func (v *View) Tapped(event *fyne.PointEvent) {
	at := event.Position
	look.Focus(v)
	if _, height := v.thumb(); height > 0 && at.X >= v.Size().Width-barWidth {
		v.scrollThumb(at.Y - height/2)
		return
	}
	if v.isInFooter(at) {
		_, width := v.sideThumb()
		v.scrollSideThumb(at.X - width/2)
		return
	}
	column := v.columnAt(at.X)
	if at.Y < v.header() && v.OnHeader != nil {
		v.OnHeader(column)
	}
	if it := v.itemAt(at); it != nil {
		v.tapRow(it, column, at.X < v.indent(it, v.edges()))
	}
	v.held = 0
}

func (v *View) tapRow(it *item, column int, onArrow bool) {
	again := it == v.selected && time.Since(v.lastTap) < doubleClick
	if v.grid != nil && column != v.grid.column {
		again = false
		v.LeaveEdit()
		v.SelectColumn(column)
	}
	v.lastTap = time.Time{}
	switch {
	case onArrow && it.node.Branch():
		v.toggle(it)
	case v.pickWithKeys(it):
	case again && v.Links:
	case again:
		v.activate(column)
	default:
		v.lastTap = time.Now()
		v.choose(it)
		if v.Links {
			v.activate(column)
		}
	}
}

func (v *View) activate(column int) {
	switch {
	case v.selected == nil:
	case v.OnActivate != nil:
		v.OnActivate(v.selected.node, column)
	default:
		v.Toggle()
	}
}

// Scrolled is for Fyne.
func (v *View) Scrolled(event *fyne.ScrollEvent) {
	const speed = 2.5 // about three rows to a notch of the wheel
	if v.editor != nil {
		return
	}
	v.pointer = pointer{}
	if v.grid != nil && event.Scrolled.DX != 0 {
		v.wheelSideways(event.Scrolled.DX)
	}
	v.scrollBy(-event.Scrolled.DY * speed)
}

// resizable reports whether the edge before a column can be dragged.
func (v *View) resizable(column int) bool {
	if v.grid != nil {
		return column > 0
	}
	return column > 0 && v.columns[column-1].Weight > 0 && v.columns[column].Weight > 0
}

func (v *View) edgeAt(at fyne.Position) (column int, ok bool) {
	column = v.columnAt(at.X + margin)
	return column, at.Y < v.header() && v.resizable(column) && at.X <= v.edges()[column]
}

// Dragged is for Fyne. It moves the scroll bar or the edge of a column.
func (v *View) Dragged(event *fyne.DragEvent) {
	if v.drag == nil {
		from := event.Position.Subtract(event.Dragged)
		v.drag = func(*fyne.DragEvent) {}
		if column, ok := v.edgeAt(from); ok {
			v.drag = func(e *fyne.DragEvent) { v.moveEdge(column, e.Position.X+margin/2) }
		} else if v.isInFooter(from) {
			x, width := v.sideThumb()
			grip := min(max(from.X-x, 0), width)
			v.drag = func(e *fyne.DragEvent) { v.scrollSideThumb(e.Position.X - grip) }
		} else if y, height := v.thumb(); height > 0 && from.X >= v.Size().Width-barWidth-4 {
			grip := min(max(from.Y-y, 0), height)
			v.drag = func(e *fyne.DragEvent) { v.scrollThumb(e.Position.Y - grip) }
		}
	}
	v.drag(event)
}

func (v *View) moveEdge(column int, x float32) {
	if v.grid != nil {
		v.resizeBefore(column, x)
		return
	}
	edges := v.edges()
	share := min(max((x-edges[column-1])/(edges[column+1]-edges[column-1]), 0.1), 0.9)
	both := v.columns[column-1].Weight + v.columns[column].Weight
	v.columns[column-1].Weight = both * share
	v.columns[column].Weight = both * (1 - share)
	v.Refresh()
}

// DragEnd is for Fyne.
func (v *View) DragEnd() { v.drag = nil }

// MouseIn is for Fyne.
func (v *View) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved is for Fyne.
func (v *View) MouseMoved(event *desktop.MouseEvent) {
	v.hover(v.itemAt(event.Position), v.columnAt(event.Position.X))
}

// MouseOut is for Fyne.
func (v *View) MouseOut() { v.hover(nil, 0) }

// FocusGained is for Fyne.
func (v *View) FocusGained() {
	v.focused = true
	v.peeked = nil
	v.Refresh()
}

// FocusLost is for Fyne.
func (v *View) FocusLost() {
	v.focused = false
	v.shift = false
	v.pointer = pointer{}
	v.Refresh()
}

// KeyDown is for Fyne.
func (v *View) KeyDown(key *fyne.KeyEvent) { v.shift = v.shift || look.IsShift(key) }

// KeyUp is for Fyne.
func (v *View) KeyUp(key *fyne.KeyEvent) { v.shift = v.shift && !look.IsShift(key) }

// TypedRune is for Fyne.
func (v *View) TypedRune(r rune) {
	switch r {
	case ' ':
		v.Toggle()
	case '*':
		v.ExpandBelow()
	}
}

// TypedShortcut is for Fyne.
func (v *View) TypedShortcut(shortcut fyne.Shortcut) {
	if copied, ok := shortcut.(*fyne.ShortcutCopy); ok && v.selected != nil {
		v.copyTo(copied.Clipboard)
	} else if _, all := shortcut.(*fyne.ShortcutSelectAll); all {
		v.SelectAll()
	} else if window, ok := look.CanvasOf(v).(fyne.Shortcutable); ok {
		window.TypedShortcut(shortcut)
	}
}

// TypedKey is for Fyne.
func (v *View) TypedKey(key *fyne.KeyEvent) {
	v.pointer = pointer{}
	if v.OnKey != nil && v.OnKey(key.Name, v.shift) {
		return
	}
	switch row := v.SelectedRow(); key.Name {
	case fyne.KeyUp:
		v.step(row - 1)
	case fyne.KeyDown:
		v.step(row + 1)
	case fyne.KeyPageUp:
		v.step(row - v.pageRows())
	case fyne.KeyPageDown:
		v.step(row + v.pageRows())
	case fyne.KeyHome:
		v.step(0)
	case fyne.KeyEnd:
		v.step(v.Len() - 1)
	case fyne.KeyRight:
		v.stepIn()
	case fyne.KeyLeft:
		v.stepOut()
	case fyne.KeyReturn, fyne.KeyEnter:
		v.activate(-1)
	case fyne.KeyEscape:
		if v.picked != nil {
			v.choose(v.selected)
		}
		look.Escape(v)
	}
}

func (v *View) stepIn() {
	it := v.selected
	switch {
	case v.grid != nil:
		v.SelectColumn(v.grid.column + 1)
	case it == nil:
	case !it.open:
		v.expand(it, 0)
	case len(it.children) > 0:
		v.choose(it.children[0])
	}
}

func (v *View) stepOut() {
	it := v.selected
	switch {
	case v.grid != nil:
		v.SelectColumn(v.grid.column - 1)
	case it == nil:
	case it.open:
		v.toggle(it)
	case it.parent != v.root:
		v.choose(it.parent)
	}
}
