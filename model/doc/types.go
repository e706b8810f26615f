package doc

import (
	"net/url"
	"strings"
)

// A document that was read from a format other than JSON keeps each value's stored type as a suffix of the value's
// own text: 5<i8>, "x"<attribute>, []<i16>. So a move, a copy and undo carry it with no code. No JSON value ends in
// '>'. Only ParseTyped accepts a suffix, and only TypedText shows one.

// Repeats is the type of a list that the file spells by repeating a key. Any other value whose type starts with it
// could be repeated so, and a path may treat it as a list of one.
const Repeats = "*"

// Either is the type of an empty object that its file cannot tell from an empty list. A path may treat it as one.
const Either = "either"

// Plain is the type of a value that has none, where an equal value could have one: Godot's [1, 2] and Vector2(1, 2).
// Without it, the value would pass for a new one, which takes the type of its place.
const Plain = "."

// IsVague reports whether a type says no more of how a value is stored than its kind does.
func IsVague(name string) bool { return name == "" || name == Plain || name == Either }

// Types are the stored types of a format.
type Types interface {
	// FitType returns a typed value as its type will hold it, or says why it cannot.
	FitType(v Value) (Value, error)
}

// isJSON reports whether the style is of a document that is known to have no types.
func (s *Style) isJSON() bool { return s.Types == nil && s.source != nil }

// ParseTyped reads one value in which types may follow values.
func ParseTyped(text string) (Value, error) {
	v, end, err := parseValue(text, 0, true)
	if err == nil && end < len(text) {
		return Value{}, newSyntaxError(text, end, TrailingText)
	}
	return v, err
}

// Typed returns the document of a root that ParseTyped gave.
func Typed(root Value, types Types) Document {
	return Document{Root: root, Style: Style{Types: types, source: &source{root: root}}}
}

// Type returns the type that the file stores the value as, or "".
func (v Value) Type() string {
	if !v.mayHaveType() {
		return ""
	}
	return v.suffixType()
}

func (v Value) suffixType() string {
	text := v.ending()
	end := len(text) - 1
	if byteAt(text, end) != '>' {
		return ""
	}
	start := end
	for text[start-1] != '<' && text[start-1] != endOfArrangement {
		start--
	}
	name, _ := url.PathUnescape(text[start:end]) // AppendType escaped it
	return name
}

// ending returns a text that ends as the value does.
func (v Value) ending() string {
	if v.rope != nil {
		return v.rope.closing
	}
	return v.text
}

// suffix returns the value's arrangement and type as its text has them.
func (v Value) suffix() string {
	text := v.ending()
	return text[len(cutType(text)):]
}

// HasSuffix reports whether the value has a type or an arrangement.
func (v Value) HasSuffix() bool { return strings.HasSuffix(v.ending(), ">") }

// mayHaveType rules out most of JSON's values, and is small enough to be inlined. See BenchmarkSmallUpdate.
func (v Value) mayHaveType() bool { return v.rope != nil || byteAt(v.text, len(v.text)-1) == '>' }

// WithType returns the value with another type, or with none. The values inside it keep theirs.
func (v Value) WithType(name string) Value {
	if v.Type() == name {
		return v
	}
	if arrangement, ok := v.Arrangement(); ok {
		return v.withSuffix(string(AppendArranged(nil, arrangement, name)))
	}
	return v.withSuffix(string(AppendType(nil, name)))
}

func (v Value) withSuffix(suffix string) Value {
	if v.rope == nil {
		return Value{text: cutType(v.text) + suffix}
	}
	closing := cutType(v.rope.closing) + suffix
	return Value{rope: &rope{ropeNode: v.rope.ropeNode, object: v.rope.object, closing: closing}}
}

// safeInType marks the bytes that no scanner takes for a part of the structure.
var safeInType = byteSet("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-._$*@=;() ")

// AppendType appends the suffix for a type, which may be any text.
func AppendType(out []byte, name string) []byte {
	switch name {
	case "":
		return out
	case Repeats: // nearly every value in XML
		return append(out, "<"+Repeats+">"...)
	}
	out = appendEscaped(append(out, '<'), name)
	return append(out, '>')
}

func appendEscaped(out []byte, text string) []byte {
	const hex = "0123456789ABCDEF"
	for i := range len(text) {
		if c := text[i]; safeInType[c] {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return out
}

// TypedLike returns the value with the type of the one that it replaces, unless it has its own.
// A container that was not read from a file also takes the arrangement.
func (v Value) TypedLike(old Value) Value {
	if !old.HasSuffix() || v.Type() != "" {
		return v
	}
	if !v.HasSuffix() {
		v = v.ArrangedLike(old)
	}
	name := old.Type()
	if name == Either && v.text != "{}" {
		return v
	}
	if v.Kind() == Array && old.IsLoneItem() {
		name = Repeats
	}
	return v.WithType(name)
}

// TypedText is Raw with the types. It is Size bytes long.
func (v Value) TypedText() string {
	if v.rope == nil {
		return v.text
	}
	var b strings.Builder
	b.Grow(v.Size())
	for chunk := range v.typedChunks {
		b.WriteString(chunk)
	}
	return b.String()
}

// token returns the text of a value that is no container, without its type.
func (v Value) token() string { return cutType(v.text) }

func cutType(text string) string {
	if byteAt(text, len(text)-1) != '>' {
		return text
	}
	return text[:strings.LastIndexByte(text, '<')]
}

// skipType returns the end of the type that starts at i, if one does.
func skipType(text string, i int) int {
	if byteAt(text, i) != '<' {
		return i
	}
	for text[i] != '>' { // too near for strings.IndexByte to pay
		i++
	}
	return i + 1
}

// dropTypes takes every type out of a text of whole tokens.
func dropTypes(text string) string { return replaceSuffixes(text, func(string) string { return "" }) }

func replaceSuffixes(text string, replace func(suffix string) string) string {
	if strings.IndexByte(text, '<') < 0 {
		return text
	}
	var out []byte
	copied := 0
	for i := 0; i < len(text); {
		switch text[i] {
		case '"':
			i = skipString(text, i)
		case '/':
			i = max(i+1, skipComment(text, i))
		case '<':
			out = append(out, text[copied:i]...)
			copied = skipType(text, i)
			out = append(out, replace(text[i:copied])...)
			i = copied
		default:
			i++
		}
	}
	if copied == 0 {
		return text
	}
	return string(append(out, text[copied:]...))
}
