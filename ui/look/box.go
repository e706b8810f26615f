package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Pad puts space to the sides of content, and above and below it.
func Pad(sides, ends float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(ends, ends, sides, sides), content)
}

// Column stacks objects, each as tall as it needs.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{gap: gap, vertical: true}, objects...)
}

// Row puts objects side by side, each as wide as it needs and centred in the row's height.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{gap: gap}, objects...)
}

// Grow makes one object of a Row or Column take the room that the others leave.
func Grow(box *fyne.Container, object fyne.CanvasObject) *fyne.Container {
	box.Layout.(*flow).grows = object
	return box
}

// Above is a column whose last object takes the remaining height.
func Above(objects ...fyne.CanvasObject) *fyne.Container {
	return Grow(Column(0, objects...), objects[len(objects)-1])
}

// Lead is a row whose first object takes the remaining width.
func Lead(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return Grow(Row(gap, objects...), objects[0])
}

type flow struct {
	gap      float32
	vertical bool
	grows    fyne.CanvasObject
}

func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var along, across float32
	for _, o := range objects {
		if o.Visible() {
			size := o.MinSize()
			if f.vertical {
				size = fyne.NewSize(size.Height, size.Width)
			}
			along = along + size.Width + f.gap
			across = max(across, size.Height)
		}
	}
	along = max(along-f.gap, 0)
	if f.vertical {
		return fyne.NewSize(across, along)
	}
	return fyne.NewSize(along, across)
}

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if f.vertical {
		// Width comes first, since the height of wrapped text depends on it.
		for _, o := range objects {
			o.Resize(fyne.NewSize(size.Width, o.Size().Height))
		}
	}
	spare := size.Subtract(f.MinSize(objects)).Max(fyne.Size{})
	var at float32
	for _, o := range objects {
		if !o.Visible() {
			continue
		}
		need := o.MinSize()
		if o == f.grows {
			need = need.Add(spare)
		}
		if f.vertical {
			o.Resize(fyne.NewSize(size.Width, need.Height))
			o.Move(fyne.NewPos(0, at))
			at += need.Height + f.gap
			continue
		}
		o.Resize(fyne.NewSize(need.Width, o.Size().Height))
		o.Resize(fyne.NewSize(need.Width, o.MinSize().Height))
		o.Move(fyne.NewPos(at, (size.Height-o.Size().Height)/2))
		at += need.Width + f.gap
	}
}

// Sized gives content a least width and height; zero leaves its own.
func Sized(width, height float32, content fyne.CanvasObject) *fyne.Container {
	space := canvas.NewRectangle(color.Transparent)
	space.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(space, content)
}

// Fill is a block of colour that follows the theme.
type Fill struct {
	widget.BaseWidget
	paint func() color.Color
}

// NewFill returns a block in whatever colour paint gives when it is refreshed.
func NewFill(paint func() color.Color) *Fill {
	f := &Fill{paint: paint}
	f.ExtendBaseWidget(f)
	return f
}

// On puts content on a ground of one tone.
func On(ground Tone, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewFill(ground.Color), content)
}

// Rule is a hairline, across a Column.
func Rule() fyne.CanvasObject { return NewFill(Border.Color) }

// Framed draws a hairline around content.
func Framed(content fyne.CanvasObject) *fyne.Container { return On(Border, Pad(1, 1, content)) }

// Toolbar is the bar at the top of a tab.
func Toolbar(content fyne.CanvasObject) *fyne.Container {
	return Column(0, On(Surface, Pad(8, 4, content)), Rule())
}

// Strip is the bar of a pane: a title and controls, with a rule beneath.
func Strip(content fyne.CanvasObject) *fyne.Container {
	return Column(0, Sized(0, 30, Pad(10, 3, content)), Rule())
}

// CreateRenderer is for Fyne.
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	block := canvas.NewRectangle(f.paint())
	return &fillRenderer{WidgetRenderer: widget.NewSimpleRenderer(block), fill: f, block: block}
}

type fillRenderer struct {
	fyne.WidgetRenderer
	fill  *Fill
	block *canvas.Rectangle
}

func (r *fillRenderer) Refresh() {
	r.block.FillColor = r.fill.paint()
	r.block.Refresh()
}

// Show shows or hides an object.
func Show(object fyne.CanvasObject, shown bool) {
	switch {
	case shown == object.Visible():
	case shown:
		object.Show()
	default:
		object.Hide()
	}
}

// Enable enables or disables a control.
func Enable(control fyne.Disableable, enabled bool) {
	switch {
	case enabled != control.Disabled():
	case enabled:
		control.Enable()
	default:
		control.Disable()
	}
}

// Arrange lays a container out again after its objects changed, without redrawing each of them as Refresh would.
func Arrange(box *fyne.Container) {
	box.Layout.Layout(box.Objects, box.Size())
	canvas.Refresh(box)
}

// Empty says, in the middle of a pane, why it has nothing to show and what to do.
func Empty(title, text string, actions ...Action) fyne.CanvasObject {
	body := Column(8, Paragraph(Span{Text: title, Face: Title}), Paragraph(Faint(text)), Row(8, Buttons(actions...)...))
	return On(Surface, container.NewCenter(Sized(440, 0, body)))
}

// Swap makes page the only object of a stack.
func Swap(stack *fyne.Container, page fyne.CanvasObject) {
	if len(stack.Objects) != 1 || stack.Objects[0] != page {
		stack.Objects = []fyne.CanvasObject{page}
		Arrange(stack)
		page.Refresh() // out of view, it has missed any change of theme
	}
}
