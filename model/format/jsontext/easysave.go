package jsontext

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/lazy"
)

// isES3 reports whether at least half of the first members are Easy Save 3's {"__type", "value"}.
// A key that was added by hand may lack its type, and the game still reads the others.
func isES3(root doc.Value) bool {
	const sampled = 8
	if root.Kind() != doc.Object || !mentionsEarly(root, `"__type"`) {
		return false
	}
	seen, typed := 0, 0
	for entry := range root.Entries {
		if seen == sampled {
			break
		}
		seen++
		if entry.Value.At(0).RawKey == `"__type"` && entry.Value.At(1).RawKey == `"value"` {
			typed++
		}
	}
	return typed > 0 && 2*typed >= seen
}

// setES3Style: the game's reader has no \u, and ends a string at a bare curly quote.
func setES3Style(s *doc.Style) {
	s.NoUnicodeEscapes = true
	s.EscapeNonASCII = false
	s.Respell = true
	s.BareWholeFloats = true
	s.UpperExponent = true
	s.KeysLikeValues = true
	s.ReadsNonFinite = true
	s.Escapes = map[rune]string{'“': `\“`, '”': `\”`, '/': `\/`}
}

var dictionaryKeyType = lazy.Regexp("^System\\.Collections\\.Generic\\.Dictionary`2\\[\\[([\\w.]+)")

// es3Rules spells the keys of each changed dictionary as its declared type needs them: the game throws on a quoted
// integer, and on a bare string.
func es3Rules(original doc.Value) func(doc.Document) (doc.Document, error) {
	return func(d doc.Document) (doc.Document, error) {
		sealed, _, err := d.Edit(doc.Path{doc.EveryMember}, func(m *doc.Match) (doc.Action, error) {
			keyType := dictionaryKeyType().FindStringSubmatch(m.Value.Member("__type").Text())
			if keyType == nil || doc.SameBytes(m.Value, original.Get(m.Path)) {
				return doc.Action{}, nil
			}
			entry, _, err := doc.Document{Root: m.Value}.Edit(doc.MustPath("value"), func(
				value *doc.Match,
			) (doc.Action, error) {
				if value.Value.Kind() != doc.Object {
					return doc.Action{}, nil
				}
				respelled, err := respellKeys(value.Value, keyType[1], m.Style)
				return doc.Verbatim(respelled), err
			})
			return doc.Verbatim(entry.Root), err
		})
		return sealed, err
	}
}

var bareKeyType = lazy.Regexp(`^System\.(U?Int(16|32|64)|S?Byte|Single|Double|Decimal|Boolean)$`)

// respellKeys quotes the keys of a dictionary of strings, and unquotes those of a dictionary of numbers.
func respellKeys(dictionary doc.Value, keyType string, style *doc.Style) (doc.Value, error) {
	var text strings.Builder
	text.WriteString("{")
	read := len("{")
	for e := range dictionary.Entries {
		key := e.RawKey
		if keyType == "System.String" && !strings.HasPrefix(key, `"`) {
			key = style.String(e.Key()).Raw()
		} else if bareKeyType().MatchString(keyType) {
			key = e.Key()
			if v, err := doc.ParseJSON(key); err != nil || v.Kind() != doc.Number && v.Kind() != doc.Bool {
				return dictionary, codec.CannotHold(
					"the keys of this dictionary are %s, and %q is not one", keyType, key,
				)
			}
		}
		text.WriteString(e.Gap + key + e.Colon + e.Value.Raw())
		read += len(e.Gap) + len(e.RawKey) + len(e.Colon) + e.Value.Size()
	}
	return doc.ParseJSON(text.String() + dictionary.Raw()[read:])
}
