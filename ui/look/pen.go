package look

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// Pen draws text for a renderer, reusing its canvas objects from one frame to the next.
type Pen struct {
	texts []*canvas.Text
	used  int
}

// Reset starts a new frame.
func (p *Pen) Reset() { p.used = 0 }

// Draw lays spans out on one line, centred in the height of a box and cut to its width.
func (p *Pen) Draw(spans []Span, at fyne.Position, box fyne.Size) {
	right := at.X + box.Width
	for _, s := range spans {
		line, width := s.Fit(right - at.X)
		if line == "" {
			continue
		}
		middle := at.Y + box.Height/2
		x := at.X
		for s.Face.lacksArrow() && strings.ContainsRune(line, arrow) {
			before, after, _ := strings.Cut(line, string(arrow))
			_, used := s.Face.prefix(before, width)
			p.put(before, s.Face, s.Tone, x, middle)
			p.put(string(arrow), Glyph, s.Tone, x+used, middle)
			line = after
			x = x + used + Glyph.advance(arrow)
		}
		p.put(line, s.Face, s.Tone, x, middle)
		at.X += width + SpanGap
	}
}

func (p *Pen) put(text string, face Face, tone Tone, x, middle float32) {
	if p.used == len(p.texts) {
		p.texts = append(p.texts, &canvas.Text{})
	}
	t := p.texts[p.used]
	p.used++
	t.Text = face.sharpen(text)
	t.Color = tone.Color()
	t.TextSize = faces[face].size
	t.TextStyle = faces[face].style
	t.Move(fyne.NewPos(whole(x), whole(middle-face.Height()/2)))
}

func whole(x float32) float32 { return float32(math.Round(float64(x))) }

// sharpen pads a line with spaces until its width rounds up. Fyne draws text to a texture whose width is
// rounded up, then squeezes that into a width that is rounded to nearest, which blurs it if the two differ.
func (f Face) sharpen(line string) string {
	width := float64(f.Measure(line))
	for spaces := range 4 {
		if math.Round(width) == math.Ceil(width) {
			return line + strings.Repeat(" ", spaces)
		}
		width += float64(f.advance(' '))
	}
	return line
}

// AppendTo adds what was drawn to a renderer's objects.
func (p *Pen) AppendTo(objects []fyne.CanvasObject) []fyne.CanvasObject {
	for _, t := range p.texts[:p.used] {
		objects = append(objects, t)
	}
	return objects
}
