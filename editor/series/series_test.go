package series

import (
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestAnyValuesCanBeDrawn(t *testing.T) {
	for list, want := range map[string]string{
		`[1, "8", 4.5]`:                  "▁█▄",
		`[5, 5]`:                         "▄▄",
		`[-1.7e308, 1.7e308]`:            "▁█",
		`[1, NaN, 1e999, "2x", null, 2]`: "▁····█",
	} {
		d, err := doc.Parse(list)
		if err != nil {
			t.Fatal(err)
		}
		var line Series
		for _, v := range d.Root.Values() {
			line.Points = append(line.Points, NewPoint("", v))
		}
		if scale, _ := ScaleOf(line); scale.Sparkline(line) != want {
			t.Errorf("%s is drawn as %s, want %s", list, scale.Sparkline(line), want)
		}
	}
}
