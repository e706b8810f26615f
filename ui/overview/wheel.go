package overview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// wheel lies unseen over the cards and hands the mouse wheel to their page. Each text field would swallow it.
type wheel struct {
	widget.BaseWidget
	page *container.Scroll
}

// newPage returns content in a scroller that the wheel moves wherever the pointer is.
func newPage(content fyne.CanvasObject) *container.Scroll {
	w := new(wheel)
	w.ExtendBaseWidget(w)
	w.page = container.NewVScroll(container.NewStack(content, w))
	return w.page
}

// Scrolled is for Fyne.
func (w *wheel) Scrolled(event *fyne.ScrollEvent) { w.page.Scrolled(event) }

// CreateRenderer is for Fyne.
func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}
