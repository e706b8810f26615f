package doc

import (
	"net/url"
	"strings"
)

// A container's arrangement is what its file shows of it and the document does not, such as how its repeated keys
// interleave. It stands before the type, as in {…}<arrangement!type>, so it goes wherever the container is moved or
// copied, and outlasts edits inside it. Package engine writes it: rows that give the order, and then anything else.

const endOfArrangement = '!'

// EndOfRow ends each row of an arrangement. It is in no key of a text format.
const EndOfRow = "\x00"

// AppendArranged is AppendType for a container with an arrangement.
func AppendArranged(out []byte, arrangement, name string) []byte {
	out = appendEscaped(append(out, '<'), arrangement)
	out = appendEscaped(append(out, endOfArrangement), name)
	return append(out, '>')
}

// Arrangement returns the container's arrangement, if it has one.
func (v Value) Arrangement() (string, bool) {
	escaped := v.escapedArrangement()
	if escaped == "" {
		return "", false
	}
	arrangement, _ := url.PathUnescape(escaped[1 : len(escaped)-1]) // AppendArranged escaped it
	return arrangement, true
}

// escapedArrangement returns the suffix through endOfArrangement, or "".
func (v Value) escapedArrangement() string {
	suffix := v.suffix()
	return suffix[:strings.IndexByte(suffix, endOfArrangement)+1]
}

// ArrangedLike returns a container with the arrangement of another of its kind, or with none if that has none.
func (v Value) ArrangedLike(model Value) Value {
	if !v.IsContainer() || v.Kind() != model.Kind() || SameArrangement(v, model) {
		return v
	}
	if arrangement, ok := model.Arrangement(); ok {
		return v.WithArrangement(arrangement)
	}
	return v.withSuffix(string(AppendType(nil, v.Type())))
}

// WithArrangement returns a container with another arrangement.
func (v Value) WithArrangement(arrangement string) Value {
	return v.withSuffix(string(AppendArranged(nil, arrangement, v.Type())))
}

// AsNeighbour returns the value without an arrangement at any depth. A new item is typed like that, since it takes
// its neighbour's types but not its comments.
func (v Value) AsNeighbour() Value {
	if !v.IsContainer() || !strings.ContainsRune(v.TypedText(), endOfArrangement) {
		return v
	}
	return assemble(replaceSuffixes(v.TypedText(), func(suffix string) string {
		return string(AppendType(nil, Value{text: suffix}.Type()))
	}))
}

// SameArrangement reports whether two values have the same arrangement, or both have none.
func SameArrangement(a, b Value) bool { return a.escapedArrangement() == b.escapedArrangement() }

// InOtherOrder reports whether two objects from files have their repeated keys interleaved in different ways.
func InOtherOrder(a, b Value) bool {
	rows := func(v Value) string {
		arrangement, _ := v.Arrangement()
		return arrangement[:strings.LastIndex(arrangement, EndOfRow)+1]
	}
	return a.HasSuffix() && b.HasSuffix() && rows(a) != rows(b)
}

// StoredOtherwise reports whether v has a type or an arrangement of its own, which old does not share.
func (v Value) StoredOtherwise(old Value) bool {
	return v.Type() != "" && v.Type() != old.Type() || v.HasSuffix() && !SameArrangement(v, old)
}
