// Package series is what one value was at several moments, such as the rounds of a watch or the snapshots of a run.
package series

import (
	"math"
	"strconv"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/doc"
)

// Point is a value at one moment. It holds no memory of the save.
type Point struct {
	Label  string  `json:"label"`
	Text   string  `json:"value"` // as brief JSON; empty if there was no such value
	Number float64 `json:"-"`
	Plots  bool    `json:"-"` // it is a finite number
}

// Series is the points of one line of a chart, in order.
type Series struct {
	Name   string  `json:"name"`
	Points []Point `json:"points"`
}

// NewPoint describes a value, which may be missing.
func NewPoint(label string, v doc.Value) Point {
	p := Point{Label: label}
	if v.Exists() {
		p.Text = display.BriefJSON(v)
	}
	if number, ok := Number(v); ok {
		p.Number, _ = number.Float()
		p.Plots = !math.IsInf(p.Number, 0)
	}
	return p
}

// Number returns the finite number that a value is, or that it spells as text, as idle games store theirs.
func Number(v doc.Value) (doc.Value, bool) {
	const longestAsText = 64
	if v.Kind() == doc.String && v.Size() <= longestAsText {
		text := v.Text()
		if text == "" || !strings.ContainsRune("-0123456789", rune(text[0])) {
			return v, false
		}
		v, _ = doc.ParseJSON(text) // the missing value, if it is none
	}
	return v, v.IsFinite()
}

// Scale places the points of some series in a square from 0 to 1.
type Scale struct {
	Low, High float64
	Moments   int // the length of the longest series
}

// ScaleOf returns the scale that holds all points. It is false if none is a number.
func ScaleOf(all ...Series) (Scale, bool) {
	scale := Scale{Low: math.Inf(1), High: math.Inf(-1)}
	for _, s := range all {
		scale.Moments = max(scale.Moments, len(s.Points))
		for _, p := range s.Points {
			if p.Plots {
				scale.Low = min(scale.Low, p.Number)
				scale.High = max(scale.High, p.Number)
			}
		}
	}
	return scale, scale.Low <= scale.High
}

// X is where a moment lies, from the left.
func (s Scale) X(moment int) float64 {
	if s.Moments < 2 {
		return 0.5
	}
	return float64(moment) / float64(s.Moments-1)
}

// Y is where a number lies, from the bottom.
func (s Scale) Y(number float64) float64 {
	span := s.High/2 - s.Low/2 // halved, as the whole may be past float64
	if span == 0 {
		return 0.5
	}
	return (number/2 - s.Low/2) / span
}

// Tick spells an end of the scale.
func Tick(number float64) string { return strconv.FormatFloat(number, 'g', 10, 64) }

// Sparkline draws a series in text, with a character for each point.
func (s Scale) Sparkline(line Series) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	var out strings.Builder
	for _, p := range line.Points {
		if p.Plots {
			out.WriteRune(bars[int(s.Y(p.Number)*float64(len(bars)-1))])
		} else {
			out.WriteRune('·')
		}
	}
	return out.String()
}
