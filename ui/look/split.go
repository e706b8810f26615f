package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

const gripWidth = 7

// Split is two panes with a hairline between them that can be dragged. If one is hidden, the other takes all the room.
// share is the first pane's part of the room, and follows the drag.
func Split(vertical bool, share *float64, first, second fyne.CanvasObject) *fyne.Container {
	d := &divider{vertical: vertical, share: share}
	d.ExtendBaseWidget(d)
	d.box = container.New(splitLayout{d}, first, second, Rule(), d)
	return d.box
}

type divider struct {
	widget.BaseWidget
	box      *fyne.Container
	vertical bool
	share    *float64
}

// turn swaps the two directions for a vertical split, so that the rest can think in widths.
func (d *divider) turn(x, y float32) (float32, float32) {
	if d.vertical {
		return y, x
	}
	return x, y
}

func (d *divider) Dragged(event *fyne.DragEvent) {
	along, _ := d.turn(d.Position().Add(event.Position).Components())
	room, _ := d.turn(d.box.Size().Components())
	*d.share = min(max(float64(along/room), 0.1), 0.9)
	Arrange(d.box)
}

func (d *divider) DragEnd() {}

func (d *divider) Cursor() desktop.Cursor {
	if d.vertical {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (d *divider) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(Line()) }

type splitLayout struct{ *divider }

func (s splitLayout) least(o fyne.CanvasObject) (along, across float32) {
	if !o.Visible() {
		return 0, 0
	}
	return s.turn(o.MinSize().Components())
}

func (s splitLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	first, firstAcross := s.least(objects[0])
	second, secondAcross := s.least(objects[1])
	return fyne.NewSize(s.turn(first+second+1, max(firstAcross, secondAcross)))
}

func (s splitLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	room, across := s.turn(size.Components())
	put := func(o fyne.CanvasObject, at, length float32) {
		o.Move(fyne.NewPos(s.turn(at, 0)))
		o.Resize(fyne.NewSize(s.turn(length, across)))
	}
	if !objects[0].Visible() || !objects[1].Visible() {
		put(objects[0], 0, room)
		put(objects[1], 0, room)
		put(objects[2], 0, 0)
		put(objects[3], 0, 0)
		return
	}
	first, _ := s.least(objects[0])
	second, _ := s.least(objects[1])
	at := max(min(float32(int(float64(room)**s.share)), room-second-1), first)
	put(objects[0], 0, at)
	put(objects[1], at+1, room-at-1)
	put(objects[2], at, 1)
	put(objects[3], at-1, gripWidth)
}
