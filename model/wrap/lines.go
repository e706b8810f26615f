package wrap

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// linesBody shows JSON lines as a root array.
type linesBody struct {
	gaps    []string // what follows each value, so that blank lines and mixed line ends survive
	lineEnd string
}

// readLines is false unless every value is an object or array on a line of its own.
func readLines(text string, start int) (*linesBody, doc.Document, bool) {
	b := &linesBody{lineEnd: lineEndOf(text[start:])}
	var array strings.Builder
	array.Grow(len(text) - start + 2)
	for at, before := start, "["; at < len(text); before = "," {
		value, end, err := doc.ParseValue(text, at)
		if err != nil || !value.IsContainer() || strings.Contains(text[at:end], "\n") {
			return nil, doc.Document{}, false
		}
		array.WriteString(before)
		array.WriteString(text[at:end])
		at = doc.SkipSpace(text, end)
		if at < len(text) && !strings.Contains(text[end:at], "\n") {
			return nil, doc.Document{}, false
		}
		b.gaps = append(b.gaps, text[end:at])
	}
	array.WriteString("]")
	d, err := doc.Parse(array.String())
	d.Lead = text[:start]
	return b, d, err == nil
}

func (b *linesBody) describe() description { return description{kind: kindLines, label: "JSON lines"} }

// readsAsLines reports whether a document is already spelled as readLines would give it, as after most edits.
func readsAsLines(d doc.Document) bool {
	size := 1 // the opening bracket; each line adds the comma or bracket after it
	for e := range d.Root.Entries {
		if !e.Value.IsContainer() {
			return false
		}
		size += e.Value.Size() + 1
	}
	for chunk := range d.Root.Chunks {
		if strings.Contains(chunk, "\n") {
			return false
		}
	}
	return d.Root.Kind() == doc.Array && size == d.Root.Size() && d.Tail == ""
}

func (b *linesBody) seal(d doc.Document) (doc.Document, error) {
	if readsAsLines(d) {
		return d, nil
	}
	var text strings.Builder
	text.Grow(d.Size())
	if err := b.write(&text, d); err != nil {
		return d, err
	}
	_, sealed, ok := readLines(text.String(), len(d.Lead))
	if !ok {
		return d, fmt.Errorf("%w: a value holds a raw line break, which would split its line", ErrCannotHold)
	}
	sealed.Style = d.Style
	return sealed, nil
}

func (b *linesBody) write(w io.Writer, d doc.Document) error {
	count := d.Root.Len()
	if d.Root.Kind() != doc.Array || count == 0 {
		return fmt.Errorf("%w: JSON lines must stay a list of at least one line", ErrCannotHold)
	}
	out := bufio.NewWriterSize(w, 64<<10) // keeps its first error for Flush
	_, _ = out.WriteString(d.Lead)
	for entry := range d.Root.Entries {
		if !entry.Value.IsContainer() {
			return fmt.Errorf("%w: line %d must be an object or a list", ErrCannotHold, entry.Position+1)
		}
		line, gap := entry.Value.Raw(), b.lineEnd
		if strings.Contains(line, "\n") {
			line = entry.Value.Compact()
		}
		if entry.Position == count-1 {
			gap = b.gaps[len(b.gaps)-1]
		} else if count == len(b.gaps) {
			gap = b.gaps[entry.Position]
		}
		_ = writeStrings(out, line, gap)
	}
	return out.Flush()
}
