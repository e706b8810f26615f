// Package chart draws what a number was at several moments.
package chart

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/ui/look"
)

// lineStyles differ in width too, so that two runs that coincide both show, and colour is not needed.
var lineStyles = []struct {
	tone  look.Tone
	width float32
	sign  string
}{
	{tone: look.Accent, width: 3, sign: "━"},
	{tone: look.Warn, width: 1.5, sign: "─"},
}

// Chart is one or two lines under a heading, with their values at the moment that is marked or pointed at.
type Chart struct {
	Content fyne.CanvasObject

	heading, values *look.Label
	plot            *plot
	marked          int
}

// New returns a chart that says how to fill it.
func New(hint string) *Chart {
	c := &Chart{heading: look.Line(), values: look.Line()}
	c.plot = &plot{pointed: c.point}
	c.plot.ExtendBaseWidget(c.plot)
	c.Content = look.On(look.Surface, look.Pad(10, 6, look.Above(c.heading, c.values, c.plot)))
	c.Clear(hint)
	return c
}

// Clear empties the chart, and says why.
func (c *Chart) Clear(reason string) {
	c.heading.Set(look.Faint(reason))
	c.plot.lines = nil
	c.point(-1)
}

// Show draws some lines, which have the same moments, and marks one of those.
func (c *Chart) Show(heading []look.Span, lines []series.Series, marked int) {
	c.heading.Set(heading...)
	c.plot.lines = lines
	c.marked = marked
	c.point(-1)
}

// point shows the values at a moment, or with -1 at the marked one.
func (c *Chart) point(moment int) {
	if moment < 0 {
		moment = c.marked
	}
	lines := c.plot.lines
	var spans []look.Span
	for i, line := range lines {
		p := line.Points[moment]
		if i == 0 {
			spans = append(spans, look.Faint(p.Label+":"))
		}
		if len(lines) > 1 {
			spans = append(spans, look.Symbol(lineStyles[i].sign, lineStyles[i].tone), look.Faint(line.Name))
		}
		spans = append(spans, look.Strong(spell(p)))
	}
	c.values.Set(spans...)
	c.plot.moment = moment
	c.plot.Refresh()
}

func spell(p series.Point) string {
	switch {
	case p.Text == "":
		return "missing"
	case p.Plots:
		return display.Grouped(p.Text)
	}
	return p.Text
}

// plot is the lines and their axes.
type plot struct {
	widget.BaseWidget
	lines   []series.Series
	moment  int
	pointed func(moment int)

	left, width float32 // of the lines, as last drawn
}

func (p *plot) MouseIn(event *desktop.MouseEvent) { p.MouseMoved(event) }
func (p *plot) MouseOut()                         { p.pointed(-1) }

func (p *plot) MouseMoved(event *desktop.MouseEvent) {
	if len(p.lines) == 0 || p.width <= 0 {
		return
	}
	share := min(max((event.Position.X-p.left)/p.width, 0), 1)
	if moment := int(share*float32(len(p.lines[0].Points)-1) + 0.5); moment != p.moment {
		p.pointed(moment)
	}
}

func (p *plot) CreateRenderer() fyne.WidgetRenderer { return look.Drawn(p, &painter{plot: p}) }

type painter struct {
	plot    *plot
	pen     look.Pen
	objects []fyne.CanvasObject
}

func (r *painter) Paint(size fyne.Size) []fyne.CanvasObject {
	const inset = 8
	p := r.plot
	r.objects = nil
	scale, ok := series.ScaleOf(p.lines...)
	if !ok {
		return nil
	}
	high := look.Faint(display.Grouped(series.Tick(scale.High)))
	low := look.Faint(display.Grouped(series.Tick(scale.Low)))
	p.left = max(look.Width(high), look.Width(low)) + inset
	p.width = size.Width - p.left - inset
	height := size.Height - 2*inset
	at := func(moment int, number float64) fyne.Position {
		return fyne.NewPos(p.left+p.width*float32(scale.X(moment)), inset+height*float32(1-scale.Y(number)))
	}
	r.pen.Reset()
	ticks := []look.Span{high, low}
	for i, number := range slices.Compact([]float64{scale.High, scale.Low}) {
		y := at(0, number).Y
		r.line(fyne.NewPos(p.left, y), fyne.NewPos(p.left+p.width, y), look.Border, 1)
		r.pen.Draw(ticks[i:i+1], fyne.NewPos(0, y-look.LineHeight/2), fyne.NewSize(p.left, look.LineHeight))
	}
	x := at(p.moment, 0).X
	r.line(fyne.NewPos(x, 0), fyne.NewPos(x, size.Height), look.Muted, 1)
	for i, line := range p.lines {
		style := lineStyles[i]
		for moment, point := range line.Points {
			if !point.Plots {
				continue
			}
			joined := moment > 0 && line.Points[moment-1].Plots
			if joined {
				r.line(at(moment-1, line.Points[moment-1].Number), at(moment, point.Number), style.tone, style.width)
			}
			const mostDots = 40
			if !joined || moment == p.moment || len(line.Points) <= mostDots {
				r.dot(at(moment, point.Number), style.tone, style.width+1)
			}
		}
	}
	return r.pen.AppendTo(r.objects)
}

func (r *painter) line(from, to fyne.Position, tone look.Tone, width float32) {
	r.objects = append(r.objects, &canvas.Line{
		Position1:   from,
		Position2:   to,
		StrokeColor: tone.Color(),
		StrokeWidth: width,
	})
}

func (r *painter) dot(centre fyne.Position, tone look.Tone, radius float32) {
	r.objects = append(r.objects, &canvas.Circle{
		Position1: centre.SubtractXY(radius, radius),
		Position2: centre.AddXY(radius, radius),
		FillColor: tone.Color(),
	})
}

func (r *painter) MinSize() fyne.Size { return fyne.NewSize(160, 40) }
