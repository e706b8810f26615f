package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// Painter draws a widget afresh for each size and state.
type Painter interface {
	Paint(size fyne.Size) []fyne.CanvasObject
	MinSize() fyne.Size
}

// Drawn returns the renderer of such a widget. It paints at once: Fyne drops the renderer of a widget that was out of
// view for a minute, and does not lay out its successor.
func Drawn(w fyne.Widget, painter Painter) fyne.WidgetRenderer {
	d := &drawing{Painter: painter, widget: w}
	d.Layout(w.Size())
	return d
}

type drawing struct {
	Painter
	widget  fyne.Widget
	objects []fyne.CanvasObject
}

func (d *drawing) Layout(size fyne.Size)        { d.objects = d.Paint(size) }
func (d *drawing) Objects() []fyne.CanvasObject { return d.objects }
func (d *drawing) Destroy()                     {}

func (d *drawing) Refresh() {
	d.Layout(d.widget.Size())
	canvas.Refresh(d.widget)
}
