package doc

import (
	"strings"
	"unicode/utf8"
)

// Strict returns the value as compact, strict JSON for readers that know no other: bare keys are quoted, odd escapes
// and raw control characters respelled, comments dropped, and NaN and Infinity become strings. Numbers keep their
// digits.
func (v Value) Strict() string { return string(v.AppendStrict(make([]byte, 0, v.Size()))) }

// MarshalJSON is Strict, with null for the missing value.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.Exists() {
		return []byte("null"), nil
	}
	return v.AppendStrict(nil), nil
}

// AppendStrict appends what Strict returns.
func (v Value) AppendStrict(out []byte) []byte {
	kind := v.Kind()
	switch {
	case kind == String:
		return appendStrictString(out, v.token())
	case kind == Number && !v.IsFinite():
		return append(out, `"`+v.token()+`"`...)
	case kind < Array:
		return append(out, v.token()...)
	}
	out = append(out, openerOf(kind == Object))
	for e := range v.Entries {
		if e.Position > 0 {
			out = append(out, ',')
		}
		if kind == Object {
			key := e.RawKey
			if key[0] != '"' {
				key = new(Style).String(e.Key()).text
			}
			out = appendStrictString(out, key)
			out = append(out, ':')
		}
		out = e.Value.AppendStrict(out)
	}
	return append(out, closerOf(kind == Object))
}

func appendStrictString(out []byte, raw string) []byte {
	if !utf8.ValidString(raw) || hasOddEscape(raw) {
		raw = strings.ToValidUTF8(new(Style).String(unquote(raw)).text, "\uFFFD")
	}
	return append(out, raw...)
}
