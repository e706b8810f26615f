package search

import (
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// Result is what a query gives: a value of the document, a computed one, or a list or object of other results.
// The zero Result is no match.
type Result struct {
	value doc.Value
	place *place // nil unless it is a value of the document
	built *built
}

// place is the way to a value, from the end. The root's has no parent.
type place struct {
	parent   *place
	position int
	rawKey   string
}

type built struct {
	items []Result
	keys  []string // nil for a list
	size  int
}

func listOf(items []Result) Result { return build(items, nil) }

func build(items []Result, keys []string) Result {
	b := &built{items: items, keys: keys, size: 2}
	for _, item := range items {
		b.size += item.size() + 1
	}
	for _, key := range keys {
		b.size += len(key) + 3
	}
	return Result{built: b}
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
func (r Result) Path() (path doc.Path, ok bool) {
	for at := r.place; at != nil && at.parent != nil; at = at.parent {
		path = append(path, doc.Entry{Position: at.position, RawKey: at.rawKey}.Segment())
	}
	slices.Reverse(path)
	return path, r.place != nil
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

func (r Result) kind() doc.Kind {
	switch {
	case r.built == nil:
		return r.value.Kind()
	case r.built.keys != nil:
		return doc.Object
	}
	return doc.Array
}

func (r Result) opened() Result {
	r.value = r.value.Opened()
	return r
}

func (r Result) child(e doc.Entry) Result {
	if r.place == nil || !e.Value.Exists() {
		return Result{value: e.Value}
	}
	return Result{value: e.Value, place: &place{r.place, e.Position, e.RawKey}}
}

// entries yields keys and values, without the members that a later duplicate hides.
func (r Result) entries(yield func(string, Result) bool) {
	if r.built != nil {
		for i, item := range r.built.items {
			key := ""
			if r.built.keys != nil {
				key = r.built.keys[i]
			}
			if !yield(key, item) {
				return
			}
		}
	}
	for e := range r.value.Effective {
		if !yield(e.Key(), r.child(e)) {
			return
		}
	}
}

func (r Result) items() (items []Result) {
	for _, item := range r.entries {
		items = append(items, item)
	}
	return items
}

func (r Result) count() int {
	if r.built != nil {
		return len(r.built.items)
	}
	return r.value.Len()
}

func (r Result) get(name doc.Segment) Result {
	if r.built == nil {
		e, _ := r.value.Find(name)
		return r.child(e)
	}
	for i, item := range slices.Backward(r.built.items) {
		if r.built.keys == nil && i == name.Index || r.built.keys != nil && r.built.keys[i] == name.Key {
			return item
		}
	}
	return Result{}
}
