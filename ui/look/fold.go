package look

import "strings"

const (
	foldMark    = "↩\n"
	foldColumns = 84
)

// Fold breaks long lines for a text field, marking each break with ↩. Fyne's own wrapping takes seconds
// for a few kilobytes. It reports false for text that holds such a mark already, which Unfold would change.
func Fold(text string) (string, bool) {
	var folded strings.Builder
	column := 0
	for _, char := range strings.Split(text, "") {
		if char == "\n" {
			column = -1
		} else if column == foldColumns {
			folded.WriteString(foldMark)
			column = 0
		}
		folded.WriteString(char)
		column++
	}
	return folded.String(), !strings.Contains(text, foldMark)
}

// Unfold takes out the breaks that Fold made.
func Unfold(text string) string { return strings.ReplaceAll(text, foldMark, "") }
