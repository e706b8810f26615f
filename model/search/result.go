package search

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// Result is what a query gives: a value of the document, a computed one, or a list or object of other results.
// The zero Result is no match.
type Result struct {
	value doc.Value
	built *built

	view   *view // nil unless the value is in one
	number int   // in the view
}

type built struct {
	items []Result
	keys  []string // nil for a list
	size  int
}

func (r Result) size() int {
	if r.built != nil {
		return r.built.size
	}
	return r.value.Size()
}

// Exists reports whether the query matched. An empty list of matches exists.
func (r Result) Exists() bool { return r.built != nil || r.value.Exists() }

// Path returns where the result is in the document, and false for one that the query made.
// A key that its object holds more than once is named by its position.
func (r Result) Path() (path doc.Path, ok bool) {
	if r.view == nil {
		return nil, false
	}
	return r.view.path(r.number)
}

// Rows returns the values that the result is made of, in order: each match of a list of matches, at any depth,
// or else the result itself.
func (r Result) Rows() []Result { return r.appendRows(nil) }

func (r Result) appendRows(rows []Result) []Result {
	if r.value.Exists() {
		return append(rows, r)
	}
	if r.built != nil {
		for _, item := range r.built.items {
			rows = item.appendRows(rows)
		}
	}
	return rows
}

// Text returns the result as one JSON text, with each value as the file spells it.
func (r Result) Text() string {
	var text strings.Builder
	text.Grow(r.size())
	r.write(&text)
	return text.String()
}

func (r Result) write(text *strings.Builder) {
	if r.built == nil {
		for chunk := range r.value.Chunks {
			text.WriteString(chunk)
		}
		return
	}
	brackets := "[]"
	if r.built.keys != nil {
		brackets = "{}"
	}
	text.WriteByte(brackets[0])
	for i, item := range r.built.items {
		if i > 0 {
			text.WriteByte(',')
		}
		if r.built.keys != nil {
			text.WriteString(new(doc.Style).String(r.built.keys[i]).Raw() + ":")
		}
		item.write(text)
	}
	text.WriteByte(brackets[1])
}

// Value returns the result as one value. The error is for a result that is nested more deeply than a document may be.
func (r Result) Value() (doc.Value, error) {
	if r.built == nil {
		return r.value, nil
	}
	return doc.ParseJSON(r.Text())
}
