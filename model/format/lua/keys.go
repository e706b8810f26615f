package lua

import (
	"math"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/format/textual"
)

// A document's keys are all text, so a table's keys are shown like this:
//
//   - a string as it is, and an integer as its digits;
//   - any other key in brackets, as in Lua: [true], [1.5];
//   - a string that could be taken for one of those in brackets too: ["5"] in a table that has an integer key.

// key passes the key of a field and its =, and returns where the key ends. For an item without one it passes nothing.
func (s scanner) key() (key literal, end int, err error) {
	start := s.At
	if s.Has("[") && s.longBracket() == "" {
		key, err = s.bracketed()
		if err != nil {
			return key, 0, err
		}
		end = s.At
		return key, end, s.symbol("=")
	}
	name := s.name()
	end = s.At
	if name != "" && s.gap() == nil && s.Take("=") {
		return literal{text: name, isString: true}, end, s.gap()
	}
	s.At = start
	return literal{}, start, nil
}

// bracketed passes a key in brackets.
func (s scanner) bracketed() (literal, error) {
	if err := s.symbol("["); err != nil {
		return literal{}, err
	}
	start := s.At
	key, err := s.literal()
	if err != nil {
		return key, err
	}
	if !key.isString && (key.text == "" || key.text == "null" || key.text == "NaN") {
		s.At = start
		return key, s.Fail("expected a key")
	}
	if err := s.gap(); err != nil {
		return key, err
	}
	return key, s.Expect("]")
}

// integer returns the digits of a key that is a whole number, however it is spelled.
func (l literal) integer() (string, bool) {
	if l.isString || textual.IsInteger(l.text) {
		return l.text, !l.isString
	}
	f, err := strconv.ParseFloat(l.text, 64)
	return strconv.FormatInt(int64(f), 10), err == nil && f == math.Trunc(f) && math.Abs(f) < math.MaxInt64
}

// shown returns a key that is not an integer as the document has it.
func (l literal) shown(amongIntegers bool) string {
	switch {
	case !l.isString:
		return "[" + strings.Replace(l.text, "Infinity", "1/0", 1) + "]"
	case isBracketed(l.text) || amongIntegers && textual.IsInteger(l.text):
		return "[" + string(appendQuoted(nil, l.text, '"')) + "]"
	}
	return l.text
}

// isBracketed reports whether a text is a key as Lua spells it.
func isBracketed(text string) bool {
	if !strings.HasPrefix(text, "[") {
		return false
	}
	s := scannerAt(text, 0)
	if s.longBracket() != "" {
		return false
	}
	_, err := s.bracketed()
	return err == nil && s.AtEnd()
}

// otherSpelling returns the digits that mean the same as a key in brackets, if any do.
func otherSpelling(key string, amongIntegers bool) (string, bool) {
	if !isBracketed(key) {
		return "", false
	}
	inside, _ := scannerAt(key, 0).bracketed()
	return inside.text, textual.IsInteger(inside.text) && inside.isString != amongIntegers
}

// appendKey spells a key of the document.
func appendKey(out []byte, key string, amongIntegers, mayBeBare bool) []byte {
	switch {
	case isBracketed(key), mayBeBare && isName(key):
		return append(out, key...)
	case amongIntegers && textual.IsInteger(key):
		return append(out, "["+key+"]"...)
	}
	out = appendQuoted(append(out, '['), key, '"')
	return append(out, ']')
}
