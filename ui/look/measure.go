package look

import "fyne.io/fyne/v2"

// Measure returns exactly how wide a line is drawn. Width is far cheaper, but may be a little over.
func (f Face) Measure(line string) float32 {
	return fyne.MeasureText(line, faces[f].size, faces[f].style).Width
}
