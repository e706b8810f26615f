package tree

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
)

const (
	tipDelay   = 600 * time.Millisecond
	tipLines   = 8
	tipWidth   = 520
	tipPadding = 6
)

// pointer is the cell under the mouse. Once the mouse rests there, a cell that is cut is shown in full.
type pointer struct {
	item    *item
	column  int
	resting bool
}

func (v *View) hover(it *item, column int) {
	if it == v.pointer.item && column == v.pointer.column {
		return
	}
	v.pointer = pointer{item: it, column: column}
	v.Refresh()
	if v.tipTimer != nil {
		v.tipTimer.Stop()
	}
	v.tipTimer = time.AfterFunc(tipDelay, func() {
		v.runner.Post(func() {
			if it != nil && v.pointer.item == it {
				v.pointer.resting = true
				v.Refresh()
			}
		})
	})
}

// drawTip shows a cell in full, if the mouse rests on it and it did not fit between x and end.
func (r *painter) drawTip(p placement, cell Cell, x, end float32) {
	v := r.view
	if !v.pointer.resting || v.pointer.item != p.item || v.editor != nil || look.Width(cell...) <= end-margin-x+0.5 {
		return
	}
	face := cell[0].Face
	room := min(v.Size().Width-2*margin, tipWidth) - 2*tipPadding
	if face != look.Mono {
		face = look.Body
	}
	var size fyne.Size
	lines := face.Wrap(look.Words(cell...), room, tipLines)
	for _, line := range lines {
		size = fyne.NewSize(max(size.Width, look.Width(look.Span{Text: line, Face: face})), size.Height+look.LineHeight)
	}
	size = size.AddWidthHeight(2*tipPadding, tipPadding)
	at := fyne.NewPos(max(min(x, v.Size().Width-size.Width-margin), 2), p.y+RowHeight)
	if at.Y+size.Height > v.Size().Height {
		at.Y = max(p.y-size.Height, 0)
	}
	r.tip.block(look.Muted.Color(), at.X-1, at.Y-1, size.Width+2, size.Height+2)
	r.tip.block(look.Chrome.Color(), at.X, at.Y, size.Width, size.Height)
	for i, line := range lines {
		r.tip.Draw(
			Cell{{Text: line, Face: face}},
			at.AddXY(tipPadding, tipPadding/2+float32(i)*look.LineHeight),
			fyne.NewSize(room+1, look.LineHeight),
		)
	}
}
