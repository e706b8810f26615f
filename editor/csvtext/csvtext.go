// Package csvtext writes CSV that is safe to open in a spreadsheet: no cell can become a formula.
package csvtext

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"

	"github.com/savewright/savewright/model/lazy"
)

// BOM goes first in a file, since Excel takes CSV without one for the system's code page.
const BOM = "\uFEFF"

// Writer writes rows as RFC 4180 has them.
type Writer struct{ csv *csv.Writer }

// NewWriter returns a writer, which must be flushed.
func NewWriter(w io.Writer) *Writer { return &Writer{csv: csv.NewWriter(w)} }

// Write writes one row.
func (w *Writer) Write(cells []string) error {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = defuse(cell)
	}
	return w.csv.Write(safe)
}

// Flush writes what is buffered, and returns the first error of any write.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// formulaStarts includes the full-width forms, which Excel reads as the plain ones in East Asian locales.
const formulaStarts = "=+-@＝＋－＠"

// otherSeparators end a cell for a spreadsheet that does not split on commas, as in much of Europe.
const otherSeparators = ";\t\r\n"

var negativeNumber = lazy.Regexp(`^-\d+(\.\d+)?([eE][-+]?\d+)?$`)

// defuse puts an apostrophe before each sign that could start a formula. A negative number stays a number.
func defuse(cell string) string {
	if !strings.ContainsAny(cell, formulaStarts) || negativeNumber().MatchString(cell) {
		return cell
	}
	var safe strings.Builder
	copied := 0
	atStart := true
	for i, r := range cell {
		if atStart && strings.ContainsRune(formulaStarts, r) {
			safe.WriteString(cell[copied:i] + "'")
			copied = i
		}
		atStart = strings.ContainsRune(otherSeparators, r) || atStart && isSkipped(r)
	}
	return safe.String() + cell[copied:]
}

// isSkipped reports whether a spreadsheet may pass over a character at the start of a cell.
func isSkipped(r rune) bool { return r == '"' || unicode.IsSpace(r) || !unicode.IsGraphic(r) }
