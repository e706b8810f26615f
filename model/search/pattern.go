package search

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
)

// Mode says how the text of a search is read.
type Mode uint8

// The modes.
const (
	Text   Mode = iota // part of a key, a string or another value's spelling, in any case
	Number             // a number of this value however it is spelled, also as a whole key or string
	Regexp             // RE2 syntax, on the same texts as Text; case matters unless it starts with (?i)
)

type pattern struct {
	mode     Mode
	keysOnly bool
	name     string // the key that is an exact match
	needle   []byte // folded; every match holds it
	regexp   *regexp.Regexp
	number   doc.Value
	float    float64
}

func newPattern(text string, mode Mode) (p *pattern, err error) {
	p = &pattern{mode: mode}
	switch mode {
	case Text:
		p.needle = fold(nil, text)
		p.name = bareName(text)
	case Number:
		p.number = typedNumber(text)
		if !p.number.Exists() {
			return nil, fmt.Errorf("%q is not a number; write it like 12, -0.5 or 1e6, or search for text", text)
		}
		p.float, _ = p.number.Float()
	case Regexp:
		p.regexp, err = regexp.Compile(text)
		if err != nil {
			return nil, fmt.Errorf("this is not a regular expression: %w", err)
		}
		if prefix, _ := p.regexp.LiteralPrefix(); prefix != "" {
			p.needle = fold(nil, prefix)
		}
	}
	return p, nil
}

// bareName returns a key without the marks of a private field, so that gold is exactly _gold and m_Gold.
func bareName(key string) string { return strings.TrimLeft(strings.TrimPrefix(key, "m_"), "_") }

func (p *pattern) rankOfKey(key string) rank {
	if p.name != "" && strings.EqualFold(bareName(key), p.name) {
		return exactKey
	}
	return otherMatch
}

// numberIn returns the number that a whole text spells, or the missing value.
func numberIn(text string) doc.Value {
	if v, _, err := doc.ParseValue(text, 0); err == nil && v.Kind() == doc.Number && v.Size() == len(text) {
		return v
	}
	return doc.Value{}
}

// typedNumber also reads what people type and JSON lacks, such as .5 and +3.
func typedNumber(text string) doc.Value {
	text = strings.TrimPrefix(strings.TrimSpace(text), "+")
	if v := numberIn(text); v.Exists() {
		return v
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return new(doc.Style).Float(f)
	}
	return doc.Value{}
}

// mayMatch rules out a run without reading its tokens. An escape can hide any character.
func (s *scanner) mayMatch(run string) bool {
	return s.needle == nil || strings.IndexByte(run, '\\') >= 0 || s.holdsNeedle(run)
}

func (s *scanner) holdsNeedle(text string) bool {
	s.folded = fold(s.folded[:0], text)
	return bytes.Contains(s.folded, s.needle)
}

func (s *scanner) matches(v doc.Value) bool {
	if s.mode != Number || v.Kind() != doc.Number {
		return s.matchesText(v.Text())
	}
	if v.IsInteger() && s.number.IsInteger() {
		return v == s.number || s.float == 0 && doc.Equal(v, s.number)
	}
	f, _ := v.Float()
	return !(f < s.float || f > s.float) && doc.Equal(v, s.number)
}

func (s *scanner) matchesText(text string) bool {
	switch s.mode {
	case Text:
		return 2*len(text) >= len(s.needle) && s.holdsNeedle(text) // folding adds at most half
	case Regexp:
		return s.regexp.MatchString(text)
	}
	// Dates and ids also start with a digit, and a parse that fails is slow.
	return text != "" && text[len(text)-1]-'0' < 10 && strings.Trim(text, "0123456789+-.eE") == "" &&
		s.matches(numberIn(text))
}

// fold appends text in one case, eight ASCII bytes at a time.
func fold(out []byte, text string) []byte {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for text != "" {
		if len(text) >= 8 {
			if w := binary.LittleEndian.Uint64([]byte(text[:8])); w&highs == 0 {
				capitals := (w + ones*(0x80-'A')) &^ (w + ones*(0x7F-'Z')) & highs
				out = binary.LittleEndian.AppendUint64(out, w|capitals>>2)
				text = text[8:]
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case size > 1:
			out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
		case text[0]-'A' < 26:
			out = append(out, text[0]|0x20)
		default:
			out = append(out, text[0])
		}
		text = text[size:]
	}
	return out
}
