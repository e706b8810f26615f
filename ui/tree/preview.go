package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
)

const (
	// previewSize is the most of a text that is decoded for a row.
	previewSize = 600
	// glanceSize is the largest value that is looked into while drawing.
	glanceSize = 64 << 10
	// summaryEntries is how many entries stand for a closed container.
	summaryEntries = 6
)

// holdsJSON reports whether a string is a container in disguise. Of a long one, only the start is looked at.
func holdsJSON(v doc.Value) bool {
	if v.Kind() != doc.String {
		return false
	}
	if v.Size() > glanceSize {
		return strings.ContainsAny(v.Raw()[1:2], "{[")
	}
	return v.Opened().IsContainer()
}

// HoldsFields reports whether a value is an object, or a string that holds one.
func HoldsFields(v doc.Value) bool {
	if v.Kind() == doc.String && v.Size() > glanceSize {
		return v.Raw()[1] == '{'
	}
	return v.Opened().Kind() == doc.Object
}

func hasEntries(v doc.Value) bool { return v.At(0).Value.Exists() || holdsJSON(v) }

// start returns the beginning of a string's content.
func start(v doc.Value) string {
	if v.Size() <= previewSize {
		return v.Text()
	}
	// The cut may fall inside an escape: the space keeps that from swallowing the quote, and its remains are dropped.
	const longestEscape = 8
	head, _ := doc.ParseJSON(v.Raw()[:previewSize] + ` "`)
	text := head.Text()
	for range longestEscape {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return text + "…"
}

// Name is the first cell of a value's row: its key, or its index and what the item is called.
func Name(segment doc.Segment, v doc.Value) Cell {
	if !segment.IsIndex() {
		if segment.Key == "" {
			return Cell{look.Faint("(empty name)")}
		}
		return Cell{look.Code(segment.Key)}
	}
	name := Cell{look.Code(segment.Name()).In(look.Muted)}
	if v.Size() <= glanceSize {
		label := diff.Label(v)
		if label != "" && strings.Trim(label, "-0123456789") == "" {
			label = "id " + label // or it would read as a second index
		}
		name = append(name, look.Text(label))
	}
	return name
}

// Preview is a value in one line. It costs the same whatever the value's size.
func Preview(v doc.Value) Cell {
	switch v.Kind() {
	case doc.Missing:
		return Cell{}
	case doc.Array, doc.Object:
		return Cell{look.Code(summary(v)).In(look.Muted)}
	case doc.String:
		return Cell{look.Code(brief(v)).In(look.Quoted)}
	case doc.Number:
		return Cell{look.Code(brief(v)).In(look.Numeric)}
	}
	return Cell{look.Code(brief(v)).In(look.Keyword)}
}

// Contrast is Preview for a value and what it became. Where two texts or numbers first differ stays in view.
func Contrast(before, after doc.Value) (Cell, Cell) {
	a, b := Preview(before), Preview(after)
	if before.Kind() != after.Kind() || before.IsContainer() || max(before.Size(), after.Size()) > glanceSize {
		return a, b
	}
	old, current := a[0].Text, b[0].Text
	if before.Kind() == doc.String {
		old = `"` + look.ShowBytes(before.Text()) + `"`
		current = `"` + look.ShowBytes(after.Text()) + `"`
	}
	same := 0
	for i := range old {
		if i > len(current) || old[same:i] != current[same:i] {
			break
		}
		same = i
	}
	a[0].Text = old
	a[0].Focus = same
	b[0].Text = current
	b[0].Focus = same
	return a, b
}

func brief(v doc.Value) string {
	switch v.Kind() {
	case doc.String:
		return `"` + start(v) + `"`
	case doc.Array:
		return "[…]"
	case doc.Object:
		return "{…}"
	}
	return v.Raw()
}

func summary(v doc.Value) string {
	var parts []string
	for e := range v.Entries {
		if e.Position == summaryEntries || len(e.RawKey) > previewSize {
			parts = append(parts, "…")
			break
		}
		if e.RawKey == "" {
			parts = append(parts, brief(e.Value))
		} else {
			parts = append(parts, e.Key()+": "+brief(e.Value))
		}
	}
	if v.Kind() == doc.Array {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// TypeName says what a value is, in words for someone who has never seen JSON.
func TypeName(v doc.Value) string {
	kind := v.Kind()
	switch {
	case kind == doc.Array:
		return look.Count(v.Len(), "item")
	case kind == doc.Object:
		return look.Count(v.Len(), "field")
	case holdsJSON(v):
		return "data in text"
	case kind == doc.String && v.Size() > previewSize:
		return "text, " + look.Bytes(int64(v.Size()))
	case kind == doc.String:
		return "text"
	case kind == doc.Bool:
		return "true / false"
	case kind == doc.Null:
		return "no value"
	case v.IsInteger():
		return "whole number"
	}
	return "number"
}
