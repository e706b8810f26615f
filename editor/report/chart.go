package report

import (
	"fmt"
	"strings"

	"github.com/savewright/savewright/editor/series"
)

// The size of a chart in a page, as report.html has it.
const (
	chartWidth  = 600
	chartHeight = 120
)

// chart is a number's history as a page draws it.
type chart struct {
	Path        string
	Low, High   string
	First, Last string // the names of the first and last moment
	Lines       []chartLine
}

type chartLine struct {
	Name      string
	Outline   string // an SVG path
	Sparkline string
}

// newChart returns nil if there is no number to draw.
func newChart(path string, all []series.Series) *chart {
	scale, ok := series.ScaleOf(all...)
	if !ok {
		return nil
	}
	points := all[0].Points
	c := &chart{
		Path:  path,
		Low:   series.Tick(scale.Low),
		High:  series.Tick(scale.High),
		First: points[0].Label,
		Last:  points[len(points)-1].Label,
	}
	for _, line := range all {
		c.Lines = append(c.Lines, chartLine{
			Name:      line.Name,
			Outline:   outline(line, scale),
			Sparkline: scale.Sparkline(line),
		})
	}
	return c
}

// outline leaves a gap where a moment has no number.
func outline(line series.Series, scale series.Scale) string {
	var out strings.Builder
	for i, p := range line.Points {
		if !p.Plots {
			continue
		}
		at := fmt.Sprintf("%.1f %.1f", scale.X(i)*chartWidth, (1-scale.Y(p.Number))*chartHeight)
		if i == 0 || !line.Points[i-1].Plots {
			out.WriteString("M" + at)
		}
		out.WriteString("L" + at)
	}
	return out.String()
}

func (c *chart) markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n## History of %s\n\nFrom %s to %s.\n\n", markdownCode(c.Path), c.Low, c.High)
	for _, line := range c.Lines {
		fmt.Fprintf(&out, "- %s `%s`\n", line.Name, line.Sparkline)
	}
	return out.String()
}
