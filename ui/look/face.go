package look

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
)

const (
	textSize = 13
	// LineHeight is the distance between the lines of a paragraph.
	LineHeight = 18
	// SpanGap is the space between the spans of a line.
	SpanGap  = 7
	ellipsis = "…"
	// longestLine bounds the runes of a line that are looked at, since some have no width.
	longestLine = 600
)

// Face is a font and its size.
type Face uint8

// The faces.
const (
	Body Face = iota
	Bold
	Mono
	Path  // Mono that is cut at its start, since the end of a path says the most
	Glyph // signs such as ⚠, which only Fyne's monospace font has in one colour
	Caption
	Title
	Display
)

var faces = [...]struct {
	size  float32
	style fyne.TextStyle
	ascii [utf8.RuneSelf]float32
	other map[rune]float32
	line  float32
}{
	Body:    {size: textSize},
	Bold:    {size: textSize, style: fyne.TextStyle{Bold: true}},
	Mono:    {size: 13, style: fyne.TextStyle{Monospace: true}},
	Path:    {size: 13, style: fyne.TextStyle{Monospace: true}},
	Glyph:   {size: 16, style: fyne.TextStyle{Monospace: true, Bold: true}},
	Caption: {size: 11, style: fyne.TextStyle{Bold: true}},
	Title:   {size: 16, style: fyne.TextStyle{Bold: true}},
	Display: {size: 26, style: fyne.TextStyle{Bold: true}},
}

// Measure returns exactly how wide a line is drawn. Width is far cheaper, but may be a little over.
func (f Face) Measure(line string) float32 {
	return fyne.MeasureText(line, faces[f].size, faces[f].style).Width
}

// advance is the width of one rune. Summing these is far cheaper than shaping each text that might fit.
func (f Face) advance(r rune) float32 {
	face := &faces[f]
	if r < utf8.RuneSelf {
		if face.ascii[r] == 0 {
			face.ascii[r] = f.Measure(string(r))
		}
		return face.ascii[r]
	}
	width, ok := face.other[r]
	if !ok {
		if face.other == nil {
			face.other = map[rune]float32{}
		}
		if r == arrow && f.lacksArrow() {
			return Glyph.advance(r)
		}
		width = f.Measure(string(r))
		face.other[r] = width
	}
	return width
}

const arrow = '→'

// lacksArrow is true of the faces that would take the arrow from a system's fonts, which may not have it either.
func (f Face) lacksArrow() bool { return !faces[f].style.Monospace }

// Height is the height of one line.
func (f Face) Height() float32 {
	face := &faces[f]
	if face.line == 0 {
		face.line = fyne.MeasureText("M", face.size, face.style).Height
	}
	return face.line
}

// LoadFonts reads the fonts now, so that the first save to open does not wait for them.
func LoadFonts() {
	for face := range faces {
		Face(face).Height()
	}
	Mono.advance('漢') // the system's font for Chinese and Japanese, which is large
}

// visible replaces what would break the line, reorder it or not show at all.
func visible(r rune) rune {
	switch {
	case r == '\n':
		return '↵'
	case r == '\t':
		return '⇥'
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		return '·'
	}
	return r
}

// prefix returns how many bytes of text fit the width, and how wide they are.
func (f Face) prefix(text string, width float32) (end int, used float32) {
	count := 0
	for i, r := range text {
		next := used + f.advance(visible(r))
		count++
		if next > width || count > longestLine {
			return i, used
		}
		used = next
	}
	return len(text), used
}

// suffix is prefix from the other end.
func (f Face) suffix(text string, width float32) (start int, used float32) {
	start = len(text)
	for count := 0; start > 0 && count < longestLine; count++ {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		next := used + f.advance(visible(r))
		if next > width {
			break
		}
		start = start - size
		used = next
	}
	return start, used
}

// Fit returns text as one line no wider than width, with … where it was cut, and that line's width.
// It costs what fits, however long the text.
func (f Face) Fit(text string, width float32) (string, float32) {
	end, used := f.prefix(text, width+0.5)
	if end == len(text) {
		return strings.Map(visible, text), used
	}
	dots := f.advance('…')
	if dots > width {
		return "", 0
	}
	if f == Path {
		start, used := f.suffix(text, width-dots)
		return ellipsis + strings.Map(visible, text[start:]), used + dots
	}
	end, used = f.prefix(text, width-dots)
	return strings.Map(visible, text[:end]) + ellipsis, used + dots
}

// Wrap breaks text into at most limit lines no wider than width, at spaces where it can.
func (f Face) Wrap(text string, width float32, limit int) (lines []string) {
	for text != "" {
		if len(lines) == limit-1 {
			last, _ := f.Fit(text, width)
			return append(lines, last)
		}
		end, _ := f.prefix(text, width)
		skip := 0
		if at := strings.IndexByte(text[:min(end+1, len(text))], '\n'); at >= 0 {
			end = at
			skip = 1
		} else if end < len(text) {
			if at := strings.LastIndexByte(text[:end+1], ' '); at > 0 {
				end = at
				skip = 1
			} else if end == 0 {
				_, end = utf8.DecodeRuneInString(text)
			}
		}
		lines = append(lines, strings.Map(visible, text[:end]))
		text = text[end+skip:]
	}
	return lines
}
