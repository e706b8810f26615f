package tree

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/ui/look"
)

// CreateRenderer is for Fyne.
func (v *View) CreateRenderer() fyne.WidgetRenderer { return look.Drawn(v, &painter{view: v}) }

type painter struct {
	view            *View
	rows, head, tip layer
}

// layer is blocks of colour with text over them.
type layer struct {
	look.Pen
	blocks []*canvas.Rectangle
	used   int
}

func (l *layer) reset() {
	l.Reset()
	l.used = 0
}

func (l *layer) block(fill color.Color, x, y, width, height float32) *canvas.Rectangle {
	if l.used == len(l.blocks) {
		l.blocks = append(l.blocks, &canvas.Rectangle{})
	}
	b := l.blocks[l.used]
	l.used++
	b.FillColor = fill
	b.CornerRadius = 0
	b.Move(fyne.NewPos(x, y))
	b.Resize(fyne.NewSize(width, height))
	return b
}

func (l *layer) appendTo(objects []fyne.CanvasObject) []fyne.CanvasObject {
	for _, b := range l.blocks[:l.used] {
		objects = append(objects, b)
	}
	return l.AppendTo(objects)
}

// cell draws a cell, and returns where its text starts.
func (l *layer) cell(cell Cell, right bool, x, y, end, height float32) float32 {
	if right {
		x = max(x, end-margin-look.Width(cell...))
	}
	l.Draw(cell, fyne.NewPos(x, y), fyne.NewSize(end-margin-x, height))
	return x
}

func (r *painter) Paint(size fyne.Size) []fyne.CanvasObject {
	v := r.view
	v.place()
	r.rows.reset()
	r.head.reset()
	r.tip.reset()
	edges := v.edges()
	r.rows.block(v.Ground.Color(), 0, 0, size.Width, size.Height)
	for _, p := range v.placed {
		r.drawGround(p, size.Width)
		r.drawRow(p, edges)
	}
	if v.Len() == 0 {
		r.rows.cell(Cell{look.Faint(v.Placeholder)}, false, margin, v.header(), size.Width, RowHeight)
	}
	if v.header() > 0 {
		r.drawHeader(edges, size.Width)
	}
	if y, height := v.thumb(); height > 0 {
		r.head.block(
			theme.Color(theme.ColorNameScrollBar), size.Width-barWidth+2, y+1, barWidth-4, height-2,
		).CornerRadius = 3
	}
	if footer := v.footer(); footer > 0 {
		x, width := v.sideThumb()
		r.head.block(look.Chrome.Color(), 0, size.Height-footer, size.Width, footer)
		r.head.block(
			theme.Color(theme.ColorNameScrollBar), x+1, size.Height-footer+3, width-2, footer-6,
		).CornerRadius = 3
	}
	objects := r.tip.appendTo(r.head.appendTo(r.rows.appendTo(nil)))
	if v.editor != nil {
		objects = append(objects, v.editor.place(v)...)
	}
	return objects
}

func (r *painter) drawGround(p placement, width float32) {
	v := r.view
	tint := v.rowOf(p.item).Tint
	switch {
	case p.item != v.selected && v.isSelected(p.item):
		r.rows.block(theme.Color(theme.ColorNameSelection), 0, p.y, width, p.height)
	case p.item == v.selected:
		r.rows.block(theme.Color(theme.ColorNameSelection), 0, p.y, width, p.height)
		edge := look.Muted
		if v.focused {
			edge = look.Accent
		}
		r.rows.block(edge.Color(), 0, p.y, 3, p.height)
	case p.item == v.pointer.item:
		r.rows.block(theme.Color(theme.ColorNameHover), 0, p.y, width, p.height)
	case tint != look.Plain:
		r.rows.block(tint.Wash(), 0, p.y, width, p.height)
	}
	if width > ruledWidth && len(v.columns) > 2 {
		r.rows.block(theme.Color(theme.ColorNameHover), 0, p.y+p.height-1, width, 1)
	}
}

func (r *painter) drawRow(p placement, edges []float32) {
	v := r.view
	row := r.view.rowOf(p.item)
	y := p.y
	x := v.indent(p.item, edges)
	if p.height > RowHeight {
		y += 2
	}
	if v.Gutter {
		r.rows.Draw(Cell{row.Sign}, fyne.NewPos(margin, y), fyne.NewSize(gutterWidth, RowHeight))
	}
	if !v.Flat && p.item.node.Branch() {
		arrow := look.Symbol("▸", look.Muted)
		if p.item.open {
			arrow.Text = "▾"
		}
		r.rows.Draw(Cell{arrow}, fyne.NewPos(x-indentWidth+2, y), fyne.NewSize(indentWidth, RowHeight))
	}
	if v.grid != nil && v.isSelected(p.item) && v.inView(v.grid.column, edges) {
		r.drawCursor(p, edges[v.grid.column], edges[v.grid.column+1])
	}
	for i, cell := range row.Cells {
		if !v.inView(i, edges) {
			continue
		}
		end := v.cellEnd(row, i)
		start := r.rows.cell(cell, v.columns[i].Right, max(x, edges[i]), y, edges[end], RowHeight)
		if v.Highlight != nil && i < v.HighlightColumns {
			r.rows.highlight(v.Highlight, cell, start, y, edges[end]-margin+1)
		}
		if len(cell) > 0 && v.pointer.column >= i && v.pointer.column < end {
			r.drawTip(p, cell, max(x, edges[i]), edges[end])
		}
	}
	for i, line := range v.detail(p.item) {
		r.rows.cell(
			Cell{look.Faint(line)},
			false,
			x,
			y+RowHeight+float32(i)*look.LineHeight-1,
			v.Size().Width+margin,
			look.LineHeight,
		)
	}
}

// cellEnd returns the column before which a cell ends. It runs on into the empty ones after it.
func (v *View) cellEnd(row Row, column int) int {
	end := column + 1
	for !v.columns[column].Right && end < len(v.columns) && (end >= len(row.Cells) || row.Cells[end] == nil) {
		end++
	}
	return end
}

func (v *View) inView(column int, edges []float32) bool {
	return column < len(v.columns) && !v.isHidden(column) && edges[column] < v.Size().Width
}

// drawCursor marks the current column's cell in a selected row of a grid.
func (r *painter) drawCursor(p placement, left, right float32) {
	x := left - margin/2
	r.rows.block(look.Accent.Wash(), x, p.y, right-left, p.height)
	if p.item == r.view.selected {
		r.rows.block(look.Accent.Color(), x, p.y+p.height-2, right-left, 2)
	}
}

func (r *painter) drawHeader(edges []float32, width float32) {
	r.head.block(look.Chrome.Color(), 0, 0, width, headerHeight)
	r.head.block(look.Border.Color(), 0, headerHeight-1, width, 1)
	for i, c := range r.view.columns {
		if !r.view.inView(i, edges) {
			continue
		}
		title := look.Span{Text: c.Title, Tone: look.Muted, Face: look.Caption}
		if r.view.grid != nil && r.view.grid.column == i {
			title.Tone = look.Accent
		}
		end := i + 1
		for !c.Right && end < len(r.view.columns) && r.view.columns[end].Title == "" && !r.view.resizable(end) {
			end++ // a title may run on over columns that have none
		}
		r.head.cell(Cell{look.Symbol(c.Sign, look.Accent), title}, c.Right, edges[i], 0, edges[end], headerHeight)
		if r.view.resizable(i) {
			r.head.block(look.Border.Color(), edges[i]-margin/2, 5, 1, headerHeight-10)
		}
	}
}

func (r *painter) MinSize() fyne.Size {
	v := r.view
	var height float32
	for row := range min(v.FitRows, v.Len()) {
		height += v.heightOf(v.root.at(row))
	}
	return fyne.NewSize(120, v.header()+max(height, RowHeight))
}
