package doc

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// NumberRule says how far a number takes the kind, integer or fraction, of the one that it replaces.
type NumberRule uint8

// The rules.
const (
	// KeepKinds writes 2.0 over an integer as 2, and 2 over a fraction as 2.0.
	KeepKinds NumberRule = iota
	// KeepIntegers does only the first. It is for a conversion, whose integer result is meant as one.
	KeepIntegers
	// ExactKinds writes every number in the kind that it has.
	ExactKinds
)

// ErrUnfit matches the refusal of a value that the save's game could not be expected to read.
var ErrUnfit = errors.New("the game may not read this")

// Fit spells a new value so that the game can read it where old is, which may be missing. Every value that a user, a
// patch or a step supplies goes through it.
//
// Numbers keep their kind, as the rule says. Keys and text are spelled as the save spells them, so that almost-JSON
// and UTF-8 enter only a save that has some. A value without a type takes that of old, and a new item of a list that
// of the other items. What has no safe spelling, or is outside its type, is refused with ErrUnfit.
func (s *Style) Fit(old, v Value, rule NumberRule) (Value, error) {
	if s.Types == nil {
		return s.fitSpelling(old, v.WithType(""), rule)
	}
	if v.Kind() == Array && old.IsLoneItem() {
		old = old.AsList()
	}
	if v.Kind() == Array && v.Type() != "" && v.Type() != old.Type() {
		old = Value{} // the items are to be of the list's new type
	}
	fitted, err := s.fitSpelling(old, v.WithType(""), rule)
	if err != nil || !v.Exists() {
		return Value{}, err
	}
	fitted, err = s.Types.FitType(fitted.TypedLike(v).TypedLike(old))
	if err != nil {
		return Value{}, fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	return fitted, nil
}

func (s *Style) fitSpelling(old, v Value, rule NumberRule) (Value, error) {
	switch v.Kind() {
	case Number:
		return s.fitNumber(old, v, rule)
	case String:
		return s.fitString(v)
	case Array, Object:
		out, err := s.appendFittedEntries(make([]byte, 0, v.Size()), old, v, rule)
		if err != nil {
			return Value{}, err
		}
		return assemble(string(out)), nil
	}
	return v, nil
}

func (s *Style) appendFitted(out []byte, old, v Value, rule NumberRule) ([]byte, error) {
	if s.Types == nil && v.IsContainer() {
		return s.appendFittedEntries(out, old, v, rule)
	}
	fitted, err := s.Fit(old, v, rule)
	return fitted.appendTo(out), err
}

func (s *Style) appendFittedEntries(out []byte, old, v Value, rule NumberRule) ([]byte, error) {
	if v.Kind() == Array {
		return s.appendFittedList(out, old, v, rule)
	}
	return s.appendFittedObject(out, old, v, rule)
}

func (s *Style) appendFittedList(out []byte, old, v Value, rule NumberRule) ([]byte, error) {
	var oldItems []Value
	if old.Kind() == Array {
		oldItems = old.Values()
	}
	hadItem := make(map[string]Value, len(oldItems))
	for _, item := range oldItems {
		hadItem[item.Compact()] = item
	}
	var neighbour Value
	if s.Types != nil && 0 < len(oldItems) && len(oldItems) < v.Len() {
		neighbour = oldItems[len(oldItems)-1].AsNeighbour()
	}
	out = append(out, '[')
	for e := range v.Entries {
		if e.Position > 0 {
			out = append(out, ',')
		}
		// An item that has only moved owes nothing to the one that was in its place.
		replaced, moved := hadItem[e.Value.Compact()]
		if !moved && e.Position < len(oldItems) {
			replaced = oldItems[e.Position]
		} else if !moved {
			replaced = neighbour
		}
		var err error
		out, err = s.appendFitted(out, replaced, e.Value, rule)
		if err != nil {
			return nil, err
		}
	}
	return append(out, ']'), nil
}

func (s *Style) appendFittedObject(out []byte, old, v Value, rule NumberRule) ([]byte, error) {
	oldMembers := map[string]Entry{}
	neighbour := ""
	if old.Kind() == Object {
		for e := range old.Entries {
			oldMembers[e.Key()] = e
			neighbour = e.RawKey
		}
	}
	out = append(out, '{')
	for e := range v.Entries {
		if e.Position > 0 {
			out = append(out, ',')
		}
		var err error
		replaced, had := oldMembers[e.Key()]
		if had {
			out = append(out, replaced.RawKey...)
		} else {
			out, err = s.appendFittedKey(out, e, neighbour)
		}
		if err != nil {
			return nil, err
		}
		out = append(out, ':')
		out, err = s.appendFitted(out, replaced.Value, e.Value, rule)
		if err != nil {
			return nil, err
		}
	}
	return append(out, '}'), nil
}

func (s *Style) appendFittedKey(out []byte, e Entry, neighbour string) ([]byte, error) {
	key := e.Key()
	if e.RawKey[0] != '"' && neighbour == "" && s.readsBareKeys() {
		return append(out, e.RawKey...), nil
	}
	if err := s.checkText(e.RawKey); err != nil {
		return nil, err
	}
	return s.appendKey(out, key, neighbour), nil
}

func (s *Style) readsBareKeys() bool {
	if s.KeysLikeValues {
		return true
	}
	_, hasSome := s.example(BareKey)
	return hasSome
}

func (s *Style) fitString(v Value) (Value, error) {
	if isASCII(v.text) && !hasOddEscape(v.text) {
		return v, nil
	}
	if err := s.checkText(v.text); err != nil {
		return Value{}, err
	}
	return s.String(v.Text()), nil
}

// checkText refuses text that would leave the save with two encodings.
func (s *Style) checkText(text string) error {
	if isASCII(text) {
		return nil
	}
	if !s.NotUTF8() {
		if !utf8.ValidString(text) {
			return fmt.Errorf("%w: the new text is not valid UTF-8, and the save has no such text", ErrUnfit)
		}
		return nil
	}
	for _, r := range text {
		if s.NoUnicodeEscapes && r >= utf8.RuneSelf && r != utf8.RuneError && !s.writesRaw(r) {
			return fmt.Errorf("%w: the save's text is not UTF-8, and its format has no escape for %q", ErrUnfit, r)
		}
	}
	return nil
}

// checkNewKey refuses a key that an object may already have, spelled in the save's own encoding.
func (s *Style) checkNewKey(object Value, key string) error {
	if isASCII(key) {
		return nil
	}
	if s.NotUTF8() && utf8.ValidString(key) {
		for e := range object.Entries {
			if !utf8.ValidString(e.RawKey) {
				const why = "%w: the save's text is not UTF-8, so the new key %q cannot be told apart from %+q. " +
					"Name the encoding with --encoding"
				return fmt.Errorf(why, ErrUnfit, key, e.Key())
			}
		}
	}
	return s.checkText(key)
}

func (s *Style) fitNumber(old, v Value, rule NumberRule) (Value, error) {
	switch {
	case !v.IsFinite():
		return s.fitNonFinite(v)
	case rule == ExactKinds || !old.IsFinite():
		return v, nil
	case old.IsInteger() == v.IsInteger():
		return v, nil
	case old.IsInteger():
		return v.AsInteger(), nil
	case rule == KeepKinds && !s.BareWholeFloats:
		return Value{text: v.text + ".0"}, nil
	}
	return v, nil
}

// AsInteger spells a whole number in digits alone. Any other value, or a huge one, is returned as it is.
func (v Value) AsInteger() Value {
	const mostDigits = 21 // past this even JavaScript writes an exponent
	if v.IsInteger() || !v.IsFinite() {
		return v
	}
	decimal := v.Decimal()
	if decimal == "0" {
		return Int(0)
	}
	digits, power, _ := strings.Cut(decimal, "e")
	zeros, err := strconv.Atoi(power)
	if err != nil || zeros < 0 || len(digits)+zeros > mostDigits {
		return v
	}
	return Value{text: digits + strings.Repeat("0", zeros)}
}

func (s *Style) fitNonFinite(v Value) (Value, error) {
	spelling := *s
	if example, found := s.example(NonFinite); found {
		spelling.ShortNonFinite = example.token() == strings.ToLower(example.token())
	} else if !s.ReadsNonFinite && s.Types == nil {
		return Value{}, fmt.Errorf("%w: JSON has no %s, and the save holds no such number", ErrUnfit, v.text)
	}
	f, _ := v.Float()
	return spelling.Float(f), nil
}
