package tree

import (
	"image/color"
	"regexp"
	"strings"

	"github.com/savewright/savewright/ui/look"
)

// highlighter is yellow in both themes, and faint enough for any tone of text to be read on it.
var highlighter = color.NRGBA{R: 0xff, G: 0xc4, A: 0x55}

// highlight marks the first match in each span of a cell that is drawn from x to end.
func (l *layer) highlight(pattern *regexp.Regexp, cell Cell, x, y, end float32) {
	for _, span := range cell {
		line, width := span.Fit(end - x)
		if line == "" {
			continue
		}
		if first, last, found := matchIn(pattern, line, span.Tone); found {
			left := span.Face.Measure(line[:first])
			right := span.Face.Measure(line[:last])
			l.block(highlighter, x+left-1, y+2, right-left+2, RowHeight-4).CornerRadius = 2
		}
		x += width + look.SpanGap
	}
}

// matchIn takes the whole of a number whose match runs over the commas that it is shown with.
func matchIn(pattern *regexp.Regexp, line string, tone look.Tone) (first, last int, found bool) {
	if at := pattern.FindStringIndex(line); at != nil {
		return at[0], at[1], at[0] < at[1]
	}
	switch tone {
	case look.Numeric:
		return 0, len(line), pattern.MatchString(strings.ReplaceAll(line, ",", ""))
	case look.Quoted: // a pattern may be tied to the start of the text, which here is a quote
		if at := pattern.FindStringIndex(strings.TrimSuffix(line[1:], `"`)); at != nil && line[0] == '"' {
			return at[0] + 1, at[1] + 1, true
		}
	}
	return 0, 0, false
}
