package look

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
)

const (
	tabHeight  = 30
	tabPadding = 12
	closeWidth = 20
	widestTab  = 280
)

// TabBar is a row of tabs. When they do not fit, the widest shrink first, and the selected one does not.
type TabBar struct {
	widget.BaseWidget
	Titles   [][]Span
	Selected int
	OnSelect func(int)
	OnClose  func(int) // if set, each tab has a cross
	focused  bool
}

// NewTabBar returns a bar with no tabs.
func NewTabBar(onSelect func(int)) *TabBar {
	b := &TabBar{OnSelect: onSelect}
	b.ExtendBaseWidget(b)
	return b
}

func tabWidth(title []Span) float32 { return min(Width(title...)+2*tabPadding, widestTab) }

// Edges returns where each tab starts, and where the last ends.
func (b *TabBar) Edges() []float32 {
	widths := make([]float32, len(b.Titles))
	room := b.Size().Width
	var others []float32
	for i, title := range b.Titles {
		widths[i] = tabWidth(title)
		if b.OnClose != nil {
			widths[i] += closeWidth
		}
		if i == b.Selected {
			room -= widths[i]
		} else {
			others = append(others, widths[i])
		}
	}
	slices.Sort(others)
	var widest float32
	for i, width := range others {
		widest = max(widest, min(width, room/float32(len(others)-i)))
		room -= widest
	}
	edges := []float32{0}
	for i, width := range widths {
		if i != b.Selected {
			width = min(width, widest)
		}
		edges = append(edges, edges[i]+width)
	}
	return edges
}

func (b *TabBar) hasCross(width float32) bool { return b.OnClose != nil && width > 3*closeWidth }

// Tapped is for Fyne.
func (b *TabBar) Tapped(event *fyne.PointEvent) {
	edges := b.Edges()
	x := event.Position.X
	for i := range b.Titles {
		switch {
		case x < edges[i] || x >= edges[i+1]:
		case b.hasCross(edges[i+1]-edges[i]) && x > edges[i+1]-closeWidth-6:
			b.OnClose(i)
		default:
			b.OnSelect(i)
		}
	}
}

// CreateRenderer is for Fyne.
func (b *TabBar) CreateRenderer() fyne.WidgetRenderer {
	return Drawn(b, &tabPainter{bar: b})
}

type tabPainter struct {
	bar                *TabBar
	rule, ground, mark canvas.Rectangle
	pen                Pen
}

func (r *tabPainter) Paint(size fyne.Size) []fyne.CanvasObject {
	b := r.bar
	edges := r.bar.Edges()
	var blocks []fyne.CanvasObject
	block := func(block *canvas.Rectangle, tone Tone, x, y, width, height float32) {
		block.FillColor = tone.Color()
		block.Move(fyne.NewPos(x, y))
		block.Resize(fyne.NewSize(width, height))
		blocks = append(blocks, block)
	}
	block(&r.rule, Border, 0, size.Height-1, size.Width, 1)
	r.pen.Reset()
	for i, title := range b.Titles {
		x := edges[i]
		width := edges[i+1] - edges[i]
		if i == b.Selected {
			block(&r.ground, Surface, x, 0, width, size.Height-1)
			switch {
			case b.OnClose != nil:
				block(&r.mark, Accent, x, 0, width, 2)
			case b.focused:
				block(&r.mark, Accent, x, size.Height-5, width, 5)
			default:
				block(&r.mark, Accent, x, size.Height-2, width, 2)
			}
		}
		if b.hasCross(width) {
			width -= closeWidth
			r.pen.Draw([]Span{Symbol("×", Muted)}, fyne.NewPos(x+width, 0), fyne.NewSize(closeWidth, size.Height))
		}
		r.pen.Draw(title, fyne.NewPos(x+tabPadding, 0), fyne.NewSize(width-tabPadding-4, size.Height))
	}
	return r.pen.AppendTo(blocks)
}

func (r *tabPainter) MinSize() fyne.Size { return fyne.NewSize(0, tabHeight) }
