package tree

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

const (
	leastColumn = 40
	// wheelPerColumn is how far the wheel turns sideways for one column.
	wheelPerColumn = 20
)

// grid is the state of a list that is used cell by cell, and whose columns scroll sideways behind the frozen ones.
type grid struct {
	column int // that the keyboard is in
	frozen int // how many of the first columns do not scroll
	hidden int // how many columns have scrolled out of view
	wheel  float32
}

// NewGrid returns a list with a current column, in which several rows can be selected. Its columns have fixed widths.
func NewGrid(runner *work.Runner) *View {
	v := NewList(runner, Column{Width: leastColumn})
	v.Multiple = true
	v.grid = new(grid)
	return v
}

// SetColumns replaces the columns. The rows must be replaced too, if their cells no longer match.
func (v *View) SetColumns(columns ...Column) {
	v.columns = slices.Clone(columns)
	if v.grid != nil {
		frozen := look.HowMany(columns, func(c Column) bool { return c.Frozen })
		*v.grid = grid{column: min(1, len(columns)-1), frozen: frozen}
	}
}

// Column returns the current column of a grid.
func (v *View) Column() int { return v.grid.column }

// SelectColumn makes a column of a grid the current one, and scrolls it into view.
func (v *View) SelectColumn(column int) {
	if v.grid == nil {
		return
	}
	v.grid.column = min(max(column, 0), len(v.columns)-1)
	v.showColumn(v.grid.column)
	v.Refresh()
	if v.OnColumn != nil {
		v.OnColumn()
	}
}

func (v *View) showColumn(column int) {
	if v.grid != nil && column >= v.grid.frozen && v.Size().Width > 0 {
		v.grid.hidden = min(max(v.grid.hidden, v.hiddenToShow(column)), column-v.grid.frozen)
	}
}

// hiddenToShow returns the fewest columns that must scroll away for a column to end in view.
func (v *View) hiddenToShow(column int) int {
	frozen := v.grid.frozen
	room := v.Size().Width - v.left()
	for _, c := range v.columns[:frozen] {
		room -= c.Width
	}
	for first := column; first >= frozen; first-- {
		room -= v.columns[first].Width
		if room < 0 {
			return min(first+1, column) - frozen
		}
	}
	return 0
}

func (v *View) mostHidden() int {
	if v.grid == nil {
		return 0
	}
	return v.hiddenToShow(len(v.columns) - 1)
}

func (v *View) isHidden(column int) bool {
	return v.grid != nil && column >= v.grid.frozen && column < v.grid.frozen+v.grid.hidden
}

func (v *View) hideColumns(count int) {
	v.grid.hidden = min(max(count, 0), v.mostHidden())
	v.Refresh()
}

func (v *View) wheelSideways(distance float32) {
	v.grid.wheel -= distance
	columns := int(v.grid.wheel / wheelPerColumn)
	v.grid.wheel -= float32(columns * wheelPerColumn)
	v.hideColumns(v.grid.hidden + columns)
}

// footer is the height of the bar that scrolls sideways, if one is needed.
func (v *View) footer() float32 {
	if v.mostHidden() == 0 {
		return 0
	}
	return barWidth + 2
}

func (v *View) isInFooter(at fyne.Position) bool {
	return v.footer() > 0 && at.Y >= v.Size().Height-v.footer()
}

func (v *View) sideThumb() (x, width float32) {
	most := v.mostHidden()
	width = max(v.Size().Width*float32(len(v.columns)-most)/float32(len(v.columns)), leastThumb)
	return (v.Size().Width - width) * float32(v.grid.hidden) / float32(most), width
}

// scrollSideThumb scrolls so that the left of the handle is at x.
func (v *View) scrollSideThumb(x float32) {
	_, width := v.sideThumb()
	v.hideColumns(int(x/max(v.Size().Width-width, 1)*float32(v.mostHidden()) + 0.5))
}

// resizeBefore moves the edge before a column of a grid.
func (v *View) resizeBefore(column int, x float32) {
	column--
	for column > 0 && v.isHidden(column) {
		column--
	}
	v.columns[column].Width = max(x-v.edges()[column], leastColumn)
	v.Refresh()
}
