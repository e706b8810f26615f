package folders

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// tickStrip lies over a table's gutter, so that a click on a row's box is told from one on the row.
type tickStrip struct {
	widget.BaseWidget
	table   *tree.View
	tapping bool
}

const tickWidth = 26

func newTickStrip(table *tree.View) *tickStrip {
	s := &tickStrip{table: table}
	s.ExtendBaseWidget(s)
	return s
}

func (s *tickStrip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(look.Sized(tickWidth, 0, container.NewStack()))
}

func (s *tickStrip) Tapped(event *fyne.PointEvent) {
	s.tapping = true
	s.table.Tapped(event)
	s.tapping = false
}
