package look

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Label is text with no padding. It never widens the window: it is cut, or it wraps.
type Label struct {
	widget.BaseWidget
	spans []Span
	rigid bool
	lines int // the most that it wraps to; 0 for a label of one line
}

func newLabel(l *Label) *Label {
	l.ExtendBaseWidget(l)
	return l
}

// Line is one line that takes the width it is given.
func Line(spans ...Span) *Label { return newLabel(&Label{spans: spans}) }

// Rigid is one short line that asks for the width it needs.
func Rigid(spans ...Span) *Label { return newLabel(&Label{spans: spans, rigid: true}) }

// Paragraph is text that wraps. Each span starts a new line.
func Paragraph(spans ...Span) *Label { return newLabel(&Label{spans: spans, lines: 40}) }

// Heading is the small title of a section.
func Heading(text string) *Label {
	return Rigid(Span{Text: strings.ToUpper(text), Tone: Muted, Face: Caption})
}

// AtMost limits each span of a paragraph to a number of lines.
func (l *Label) AtMost(lines int) *Label {
	l.lines = lines
	return l
}

// Set replaces the text.
func (l *Label) Set(spans ...Span) {
	l.spans = spans
	l.Refresh()
}

// String returns the whole text, cut or not.
func (l *Label) String() string { return Words(l.spans...) }

// CreateRenderer is for Fyne.
func (l *Label) CreateRenderer() fyne.WidgetRenderer { return Drawn(l, &labelPainter{label: l}) }

type labelPainter struct {
	label *Label
	pen   Pen
}

func (r *labelPainter) wrapped() (lines []Span) {
	width := r.label.Size().Width
	if width <= 0 {
		width = 600 // not laid out yet
	}
	for _, s := range r.label.spans {
		for _, line := range s.Face.Wrap(s.Text, width, r.label.lines) {
			lines = append(lines, Span{Text: line, Tone: s.Tone, Face: s.Face})
		}
	}
	return lines
}

func (r *labelPainter) Paint(size fyne.Size) []fyne.CanvasObject {
	r.pen.Reset()
	if r.label.lines == 0 {
		r.pen.Draw(r.label.spans, fyne.Position{}, size)
	} else {
		var y float32
		for _, line := range r.wrapped() {
			r.pen.Draw([]Span{line}, fyne.NewPos(0, y), fyne.NewSize(size.Width, heightOf(line)))
			y += heightOf(line)
		}
	}
	return r.pen.AppendTo(nil)
}

func heightOf(s Span) float32 { return max(LineHeight, whole(s.Face.Height())) }

func (r *labelPainter) MinSize() (size fyne.Size) {
	if r.label.lines > 0 {
		for _, line := range r.wrapped() {
			size.Height += heightOf(line)
		}
		return size
	}
	size.Height = LineHeight
	for _, s := range r.label.spans {
		size.Height = max(size.Height, heightOf(s))
	}
	if r.label.rigid {
		size.Width = Width(r.label.spans...)
	}
	return size
}
