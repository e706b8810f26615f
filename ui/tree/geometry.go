package tree

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
)

const (
	// RowHeight is the height of a row with no detail.
	RowHeight    = 22
	headerHeight = 24
	margin       = 10
	gutterWidth  = 18
	indentWidth  = 16
	barWidth     = 10
	leastThumb   = 28
	detailLines  = 12
	// ruledWidth is the width beyond which the eye needs a line to follow a row across its columns.
	ruledWidth = 1000
)

// placement is a row on screen.
type placement struct {
	item      *item
	y, height float32
}

func (v *View) header() float32 {
	if slices.ContainsFunc(v.columns, func(c Column) bool { return c.Title != "" }) {
		return headerHeight
	}
	return 0
}

func (v *View) bodyHeight() float32 { return v.Size().Height - v.header() - v.footer() }

func (v *View) pageRows() int { return max(int(v.bodyHeight()/RowHeight), 1) }

func (v *View) left() float32 {
	if v.Gutter {
		return margin + gutterWidth
	}
	return margin
}

// edges returns where each column starts, and where the last ends.
func (v *View) edges() []float32 {
	spare := v.Size().Width - v.left() - 2
	weights := float32(0)
	for _, c := range v.columns {
		spare = spare - c.Width
		weights = weights + c.Weight
	}
	edges := []float32{v.left()}
	for i, c := range v.columns {
		width := c.Width
		if c.Weight > 0 {
			width = max(spare, 0) * c.Weight / weights
		}
		if v.isHidden(i) {
			width = 0
		}
		edges = append(edges, edges[i]+width)
	}
	return edges
}

// indent returns where an item's text starts. Very deep rows stop moving right, so that they stay readable.
func (v *View) indent(it *item, edges []float32) float32 {
	if v.Flat {
		return edges[0]
	}
	return edges[0] + min(float32(it.depth)*indentWidth, max((edges[1]-edges[0])*0.6, indentWidth))
}

func (v *View) detail(it *item) []string {
	text := it.drawn().Detail
	if text == "" {
		return nil
	}
	return look.Body.Wrap(text, max(v.Size().Width-v.indent(it, v.edges())-2*margin, 200), detailLines)
}

func (v *View) heightOf(it *item) float32 {
	if lines := v.detail(it); len(lines) > 0 {
		return RowHeight + float32(len(lines))*look.LineHeight + 6
	}
	return RowHeight
}

// endingAt returns the scroll position that puts a row at the bottom of the view.
func (v *View) endingAt(row int) (top int, offset float32) {
	room := v.bodyHeight()
	for ; row >= 0; row-- {
		room -= v.heightOf(v.root.at(row))
		if room <= 0 {
			return row, -room
		}
	}
	return 0, 0
}

func (v *View) scrollTo(row int) {
	if v.bodyHeight() < RowHeight {
		return // not laid out yet
	}
	if top, offset := v.endingAt(row); top > v.top || top == v.top && offset > v.offset {
		v.top = top
		v.offset = offset
	}
	if row <= v.top {
		v.top = row
		v.offset = 0
	}
}

func (v *View) scrollBy(pixels float32) {
	for v.offset += pixels; v.offset < 0 && v.top > 0; {
		v.top--
		v.offset += v.heightOf(v.root.at(v.top))
	}
	for it := v.root.at(v.top); it != nil && v.offset >= v.heightOf(it); it = it.next() {
		v.offset -= v.heightOf(it)
		v.top++
	}
	v.offset = max(v.offset, 0)
	v.Refresh()
}

// place works out which rows are on screen, keeping the scroll position within the rows.
func (v *View) place() {
	if v.grid != nil {
		v.grid.hidden = min(v.grid.hidden, v.mostHidden())
	}
	fill := func() (y float32) {
		y = v.header() - v.offset
		v.placed = nil // not resliced, which would keep the rows of a closed save alive
		for it := v.root.at(v.top); it != nil && y < v.Size().Height; it = it.next() {
			v.placed = append(v.placed, placement{item: it, y: y, height: v.heightOf(it)})
			y += v.placed[len(v.placed)-1].height
		}
		return y
	}
	if fill() < v.Size().Height && (v.top > 0 || v.offset > 0) {
		v.top, v.offset = v.endingAt(v.Len() - 1)
		fill()
	}
}

// thumb returns the scroll bar's handle, which has no height when every row is in view.
func (v *View) thumb() (y, height float32) {
	if len(v.placed) == 0 {
		return 0, 0
	}
	first := v.placed[0]
	last := v.placed[len(v.placed)-1]
	above := float64(v.top) + float64(v.offset/first.height)
	below := float64(v.Len()-v.top-len(v.placed)) + float64(max(last.y+last.height-v.Size().Height, 0)/last.height)
	if above+below < 0.05 {
		return 0, 0
	}
	height = max(v.bodyHeight()*float32(1-(above+below)/float64(v.Len())), leastThumb)
	return v.header() + (v.bodyHeight()-height)*float32(above/(above+below)), height
}

// scrollThumb scrolls so that the top of the handle is at y.
func (v *View) scrollThumb(y float32) {
	_, height := v.thumb()
	share := float64(min(max((y-v.header())/max(v.bodyHeight()-height, 1), 0), 1))
	top, offset := v.endingAt(v.Len() - 1)
	v.top = int(share * float64(top))
	v.offset = 0
	if share == 1 {
		v.offset = offset
	}
	v.Refresh()
}

func (v *View) itemAt(at fyne.Position) *item {
	for _, p := range v.placed {
		if at.Y >= max(p.y, v.header()) && at.Y < p.y+p.height {
			return p.item
		}
	}
	return nil
}

func (v *View) columnAt(x float32) int {
	after, _ := slices.BinarySearch(v.edges(), x)
	return min(max(after-1, 0), len(v.columns)-1)
}

// cellBox returns where a cell is, if its row is on screen.
func (v *View) cellBox(it *item, column int) (fyne.Position, fyne.Size, bool) {
	at := slices.IndexFunc(v.placed, func(p placement) bool { return p.item == it })
	if at < 0 {
		return fyne.Position{}, fyne.Size{}, false
	}
	edges := v.edges()
	x := edges[column]
	if column == 0 {
		x = v.indent(it, edges)
	}
	return fyne.NewPos(x, v.placed[at].y), fyne.NewSize(edges[column+1]-x-margin, RowHeight), true
}

// Locate scrolls a row into view and returns a point in one of its cells.
func (v *View) Locate(row, column int) fyne.Position {
	v.scrollTo(row)
	v.showColumn(column)
	v.Refresh()
	at, _, _ := v.cellBox(v.root.at(row), column)
	return at.AddXY(4, RowHeight/2)
}
