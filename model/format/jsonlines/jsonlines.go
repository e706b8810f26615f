// Package jsonlines is the format of a save with one JSON value on each line.
package jsonlines

import (
	"bufio"
	"io"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Format is JSON lines. A single line is plain JSON, unless a profile says otherwise.
var Format = codec.Format{Name: "json-lines", Sniff: jsontext.Sniff, Read: read, IsJSON: true}

func read(source codec.Source) (codec.Body, doc.Document, error) {
	start, _ := jsontext.Start(source.Text)
	if !source.Named && !strings.Contains(strings.TrimSpace(source.Text[start:]), "\n") {
		return nil, doc.Document{}, codec.ErrOtherFormat
	}
	body, d, ok := readLines(source.Text, start)
	if !ok || !source.Named && len(body.lines) < 2 {
		return nil, d, codec.ErrOtherFormat
	}
	jsontext.SetGodotStyle(&d.Style)
	return body, d, nil
}

// linesBody shows JSON lines as a root array.
type linesBody struct {
	lead    string   // what came before the first line
	lines   []string // each value as it was read
	gaps    []string // what follows each value, so that comments, blank lines and mixed line ends survive
	lineEnd string
}

// readLines is false unless every value is an object or array on a line of its own.
func readLines(text string, start int) (*linesBody, doc.Document, bool) {
	b := &linesBody{lead: text[:start], lineEnd: blob.LineEnd(text[start:])}
	var array strings.Builder
	array.Grow(len(text) - start + 2)
	for at, before := start, "["; at < len(text); before = "," {
		line, _, _ := strings.Cut(text[at:], "\n")
		value, end, err := doc.ParseValue(text[:at+len(line)], at)
		if err != nil || !value.IsContainer() {
			return nil, doc.Document{}, false
		}
		array.WriteString(before)
		array.WriteString(text[at:end])
		at = doc.SkipSpace(text, end)
		if at < len(text) && !strings.Contains(text[end:at], "\n") {
			return nil, doc.Document{}, false
		}
		b.lines = append(b.lines, text[end-value.Size():end])
		b.gaps = append(b.gaps, text[end:at])
	}
	array.WriteString("]")
	d, err := doc.Parse(array.String())
	d.Lead = text[:start]
	return b, d, err == nil
}

func (b *linesBody) Describe() codec.Info { return codec.Info{Label: "JSON lines"} }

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

func (b *linesBody) Seal(d doc.Document) (doc.Document, error) {
	if d.Root.Len() < len(b.lines) {
		var lines []string
		for entry := range d.Root.Entries {
			lines = append(lines, entry.Value.Raw())
		}
		if before, _ := b.gapsFor(lines); d.Lead == b.lead || !strings.HasSuffix(d.Lead, before) {
			d.Lead += before
		}
	}
	if readsAsLines(d) {
		return d, nil
	}
	var text strings.Builder
	text.Grow(d.Size())
	if err := b.Write(&text, d); err != nil {
		return d, err
	}
	_, sealed, ok := readLines(text.String(), len(d.Lead))
	if !ok {
		return d, codec.CannotHold("a value holds a raw line break, which would split its line")
	}
	sealed.Style = d.Style
	return sealed, nil
}

func (b *linesBody) Write(w io.Writer, d doc.Document) error {
	if d.Root.Kind() != doc.Array || d.Root.Len() == 0 {
		return codec.CannotHold("JSON lines must stay a list of at least one line")
	}
	var lines []string
	for entry := range d.Root.Entries {
		if !entry.Value.IsContainer() {
			return codec.CannotHold("line %d must be an object or a list", entry.Position+1)
		}
		line := entry.Value.Raw()
		if strings.Contains(line, "\n") {
			line = entry.Value.Compact()
		}
		lines = append(lines, line)
	}
	out := bufio.NewWriterSize(w, 64<<10) // keeps its first error for Flush
	_, _ = out.WriteString(d.Lead)
	_, gaps := b.gapsFor(lines) // what goes before the first line is in the sealed document's lead
	for i, gap := range gaps {
		_ = codec.WriteStrings(out, lines[i], gap)
	}
	return out.Flush()
}

// gapsFor returns what is to follow each line. A line that stays or is edited keeps its own gap. The comments and
// blank lines after one that is removed stay where they are, which may be before the first line.
func (b *linesBody) gapsFor(lines []string) (before string, gaps []string) {
	if len(lines) == len(b.lines) || len(lines) == 0 {
		return "", b.gaps
	}
	// How many more times a line is still to come among the old ones than among the new.
	surplus := map[string]int{}
	for _, line := range b.lines {
		surplus[line]++
	}
	for _, line := range lines {
		surplus[line]--
	}
	gaps = make([]string, len(lines))
	old := 0
	for i, line := range lines {
		orphans := ""
		for len(b.lines)-old > len(lines)-i && b.lines[old] != line && surplus[b.lines[old]] > 0 {
			surplus[b.lines[old]]--
			orphans += ownLines(b.gaps[old])
			old++
		}
		isAdded := len(lines)-i > len(b.lines)-old && (old == len(b.lines) || b.lines[old] != line && surplus[line] < 0)
		if isAdded {
			surplus[line]++
			gaps[i] = b.lineEnd
		} else {
			gaps[i] = b.endingLine(b.gaps[old])
			old++
		}
		if i == 0 {
			before = orphans
		} else {
			gaps[i-1] += orphans
		}
	}
	last := len(gaps) - 1
	for _, gap := range b.gaps[old:] {
		gaps[last] += ownLines(gap)
	}
	if !strings.HasSuffix(b.gaps[len(b.gaps)-1], "\n") {
		gaps[last] = strings.TrimSuffix(gaps[last], b.lineEnd)
	}
	return before, gaps
}

// ownLines returns the part of a gap that is not on the line of the value before it.
func ownLines(gap string) string {
	_, rest, _ := strings.Cut(gap, "\n")
	if strings.Contains(gap, "/*") { // it may go on over the line's end
		return gap
	}
	return rest
}

// endingLine makes the gap of the file's last line fit to have another line after it.
func (b *linesBody) endingLine(gap string) string {
	if lastLine := gap[strings.LastIndexByte(gap, '\n')+1:]; lastLine == gap || strings.TrimSpace(lastLine) != "" {
		return gap + b.lineEnd
	}
	return gap
}

func (b *linesBody) Redacted(mask func(string) string) (codec.Body, error) {
	redacted := *b
	redacted.lead = mask(b.lead)
	redacted.gaps = make([]string, len(b.gaps))
	for i, gap := range b.gaps {
		redacted.gaps[i] = mask(gap)
	}
	return &redacted, nil
}
