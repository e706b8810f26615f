// Package doc holds a save as an immutable document that gives back exactly the bytes it was read from.
//
// [Parse] makes a [Document]. A [Value] is a slice of the file's own text, so key order, duplicate keys, spacing,
// comments and the spelling of numbers all survive. A [Path] finds values, and an [Update] edits all that a path
// matches. An edit returns a new value that shares whatever it did not touch, with new text in the file's [Style].
//
// The package's own words:
//
//   - An entry is a member of an object or an element of a list.
//   - A gap is the comma, space and comments before an entry, and a margin is the gap's line break and indentation.
//   - A run is about 8 KB of consecutive entries. A piece is a run, or one large entry.
//   - A rope is a large container, held as a tree of pieces. So one edit copies one run, and a bulk edit works on
//     the runs in parallel.
//   - A type is how a format other than JSON stores a value. See [Value.Type].
package doc

import (
	"bufio"
	"io"

	"github.com/savewright/savewright/model/wrap/blob"
)

// MaxDepth is the deepest nesting that a document may have.
const MaxDepth = 2000

// Document is a root value with the text around it.
type Document struct {
	Lead  string // before the root: header lines, space, comments
	Root  Value
	Tail  string // after the root
	Style Style
}

// Parse reads one value with optional space and comments around it. The document shares text's memory.
// The error is a *SyntaxError.
func Parse(text string) (Document, error) { return ParseFrom(text, 0) }

// ParseFrom is Parse for text whose first offset bytes are a header, which is kept in Lead.
func ParseFrom(text string, offset int) (Document, error) {
	root, end, err := ParseValue(text, offset)
	if err != nil {
		return Document{}, err
	}
	if rest := SkipSpace(text, end); rest < len(text) {
		return Document{}, newSyntaxError(text, rest, TrailingText)
	}
	start := end - root.Size()
	style := DetectStyle(text[start:end])
	style.source = &source{root: root}
	return Document{Lead: text[:start], Root: root, Tail: text[end:], Style: style}, nil
}

// ParseValue reads the one value that follows offset, after any space and comments, and returns where it ends.
func ParseValue(text string, offset int) (Value, int, error) { return parseValue(text, offset, false) }

func parseValue(text string, offset int, typed bool) (Value, int, error) {
	start := SkipSpace(text, offset)
	s := scanner{text: text, typed: typed, keys: newSeenKeys(text[start:])}
	end := s.afterType(s.value(start))
	s.ahead.stop()
	if end < 0 {
		return Value{}, 0, newSyntaxError(text, s.failedAt, s.problem)
	}
	return s.take(start, end), end, nil
}

// ParseJSON reads text that a user typed or pasted as one value.
func ParseJSON(text string) (Value, error) {
	d, err := Parse(text)
	return d.Root, err
}

// With returns the document with another root.
func (d Document) With(root Value) Document {
	d.Root = root
	return d
}

// Size is the length of the document's text in bytes.
func (d Document) Size() int { return len(d.Lead) + d.Root.Size() + len(d.Tail) }

// Chunks yields the document's text in order, without types.
func (d Document) Chunks(yield func(string) bool) {
	if !yield(d.Lead) {
		return
	}
	if d.Style.Types != nil {
		d.Root.Chunks(yield)
		return
	}
	if d.Root.chunks(true, yield) {
		yield(d.Tail)
	}
}

// untypedChunks is Chunks for JSON in a string, which may have been given a typed value.
func (d Document) untypedChunks(yield func(string) bool) {
	_ = yield(d.Lead) && d.Root.chunks(false, yield) && yield(d.Tail)
}

// Text returns the whole text. It copies a large document: prefer WriteTo or Chunks.
func (d Document) Text() string {
	text := blob.New(d.Size())
	for chunk := range d.untypedChunks {
		text = append(text, chunk...)
	}
	return blob.String(text)
}

// WriteTo streams the document's text.
func (d Document) WriteTo(w io.Writer) (int64, error) {
	// Hiding w's type stops bufio from handing back a caller's own buffered writer.
	buffered := bufio.NewWriterSize(struct{ io.Writer }{w}, min(d.Size(), 256<<10))
	for chunk := range d.Chunks {
		if _, err := buffered.WriteString(chunk); err != nil {
			return 0, err
		}
	}
	return int64(d.Size()), buffered.Flush()
}

// SameBytes reports whether two documents have the same text.
func (d Document) SameBytes(other Document) bool {
	return d.Lead == other.Lead && d.Tail == other.Tail && SameBytes(d.Root, other.Root)
}

// Get returns the value at a path without wildcards, or the missing value.
func (d Document) Get(path Path) Value { return d.Root.Get(path) }
