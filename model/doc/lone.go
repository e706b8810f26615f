package doc

import "strings"

// Where a list is spelled by repeating a key, as in XML, a list of one looks like no list, and an empty list or
// record looks like empty text. A path that was written for many items works on those too.

// IsLoneItem reports whether the value is no list, but stands where its file could repeat it.
func (v Value) IsLoneItem() bool {
	return strings.HasPrefix(v.Type(), Repeats) && v.Kind() != Array
}

func (v Value) isEither() bool { return v.text == "{}<"+Either+">" }

// AsList returns a lone item as a list of one, a value of type Either as a list of none, and any other as it is.
func (v Value) AsList() Value {
	if v.isEither() {
		return List()
	}
	if !v.IsLoneItem() {
		return v
	}
	const closing = "]<" + Repeats + ">"
	if item := entryPiece("", v); item.large.Exists() {
		return Value{rope: newRope(false, []piece{item}, closing)}
	}
	return Value{text: "[" + v.text + closing}
}

// IsBlank reports whether the value is empty text that its file cannot tell from an empty record.
func (v Value) IsBlank() bool { return v.text == `""<`+Repeats+`>` }

// ListFor is AsList if the segment is meant for a list, and otherwise returns the value as it is.
func (v Value) ListFor(s Segment) Value {
	if !v.isLoneFor(s) {
		return v
	}
	return v.AsList()
}

func (v Value) isLoneFor(s Segment) bool {
	if !s.mayNameItem() {
		return false
	}
	if !v.IsLoneItem() {
		return v.isEither() && (s.form != keyForm || s.Index == 0)
	}
	if s.form != keyForm || v.Kind() != Object {
		return true
	}
	keysAreNumbers := Key(v.At(0).Key()).Index >= 0
	return !keysAreNumbers && !v.Member(s.Key).Exists()
}

func (s Segment) mayNameItem() bool {
	return s.form == elementsForm || s.Index >= 0 && s.form != nthForm
}

// lone applies a path that was written for a list to a lone item. If one item is left, it is lone again.
func (w *walker) lone(v Value, path Path, margin Margin) Value {
	list := w.value(v.AsList(), path, margin)
	if v.isEither() && list.Len() == 0 {
		return v
	}
	if !v.isEither() && list.Len() == 1 {
		return list.At(0).Value
	}
	return list
}
