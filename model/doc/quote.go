package doc

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unquote decodes a string token. An unknown escape stands for its character, as in the games that write them.
func unquote(raw string) string { return unescape(raw[1 : len(raw)-1]) }

func unescape(rest string) string {
	if strings.IndexByte(rest, '\\') < 0 {
		return rest
	}
	var b strings.Builder
	b.Grow(len(rest))
	for i := nextSlash(rest); i < len(rest); i = nextSlash(rest) {
		b.WriteString(rest[:i])
		text, size := decodeEscape(rest[i:])
		rest = rest[i+size:]
		if len(text) == 1 {
			b.WriteByte(text[0])
		} else {
			b.WriteString(text)
		}
	}
	b.WriteString(rest)
	return b.String()
}

// nextSlash returns the offset of the first backslash, or else the length. In JSON held in a string they are only
// a few bytes apart, where this is quicker than strings.IndexByte.
func nextSlash(text string) (i int) {
	for ; i+8 <= len(text); i += 8 {
		w := load8(text, i)
		if hits := ((w ^ lowBits*'\\') - lowBits) &^ w & highBits; hits != 0 {
			return i + bits.TrailingZeros64(hits)/8
		}
	}
	for i < len(text) && text[i] != '\\' {
		i++
	}
	return i
}

var shortEscapes = [256]string{
	'"':  `"`,
	'\\': `\`,
	'b':  "\b",
	'f':  "\f",
	'n':  "\n",
	'r':  "\r",
	't':  "\t",
	'v':  "\v",
	'a':  "\a",
}

// decodeEscape returns what the escape at the start of raw stands for, and its length.
func decodeEscape(raw string) (string, int) {
	if text := shortEscapes[raw[1]]; text != "" {
		return text, 2
	}
	return decodeRareEscape(raw)
}

// decodeRareEscape makes half a surrogate pair its three-byte form, which differs from every other text and can be
// written back.
func decodeRareEscape(raw string) (string, int) {
	unit, ok := hexUnit(raw)
	if !ok {
		_, size := utf8.DecodeRuneInString(raw[1:])
		return raw[1 : 1+size], 1 + size
	}
	if !utf16.IsSurrogate(unit) {
		return string(unit), 6
	}
	if low, ok := hexUnit(raw[6:]); ok {
		if r := utf16.DecodeRune(unit, low); r != utf8.RuneError {
			return string(r), 12
		}
	}
	return string([]byte{0xED, 0x80 | byte(unit>>6&0x3F), 0x80 | byte(unit&0x3F)}), 6
}

func hexUnit(raw string) (rune, bool) {
	if len(raw) < 6 || raw[0] != '\\' || raw[1] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(raw[2:6], 16, 16)
	return rune(unit), err == nil
}

// String spells a text as a string value.
func (s *Style) String(text string) Value {
	return Value{text: string(s.appendString(make([]byte, 0, len(text)+2), text))}
}

func (s *Style) appendString(out []byte, text string) []byte {
	return append(s.escape(append(out, '"'), text), '"')
}

// unescaped marks the bytes that stand for themselves unless a style says otherwise.
var unescaped = func() (set [256]bool) {
	for c := ' '; c <= '~'; c++ {
		set[c] = c != '"' && c != '\\'
	}
	return set
}()

func (s *Style) escape(out []byte, text string) []byte {
	for i := 0; i < len(text); {
		start := i
		for len(s.Escapes) == 0 && i < len(text) && unescaped[text[i]] {
			i++
		}
		out = append(out, text[start:i]...)
		if i == len(text) {
			break
		}
		c := text[i]
		if (c == '"' || c == '\\') && len(s.Escapes) == 0 {
			out = append(out, '\\', c)
			i = i + 1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if size == 1 && c == 0xED && i+2 < len(text) && text[i+1]&0xE0 == 0xA0 && text[i+2]&0xC0 == 0x80 {
			r = 0xD000 | rune(text[i+1]&0x3F)<<6 | rune(text[i+2]&0x3F)
			size = 3
		}
		out = s.escapeRune(out, r, text[i:i+size])
		i += size
	}
	return out
}

func (s *Style) escapeRune(out []byte, r rune, plain string) []byte {
	const controls, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	if r == utf8.RuneError && len(plain) == 1 {
		return append(out, plain...)
	}
	if spelled, ok := s.Escapes[r]; ok {
		return append(out, spelled...)
	}
	if i := strings.IndexByte(controls, plain[0]); i >= 0 {
		return append(out, '\\', letters[i])
	}
	if !s.needsUnicodeEscape(r) {
		return append(out, plain...)
	}
	format := `\u%04x`
	if s.UpperHex {
		format = `\u%04X`
	}
	if r > 0xFFFF {
		high, low := utf16.EncodeRune(r)
		return fmt.Appendf(out, format+format, high, low)
	}
	return fmt.Appendf(out, format, r)
}

func (s *Style) needsUnicodeEscape(r rune) bool {
	switch {
	case s.NoUnicodeEscapes:
		return false
	case r < ' ' || utf16.IsSurrogate(r):
		return true
	case r < utf8.RuneSelf:
		return false
	}
	return s.EscapeNonASCII || !s.writesRaw(r)
}

// Requote spells text as an edit of the string old: its unchanged start and end keep their bytes, and the part
// between follows its escaping habits.
func (s *Style) Requote(old Value, text string) Value {
	if old.Kind() != String {
		return s.String(text)
	}
	before := old.Text()
	if before == text {
		return old
	}
	prefix := 0
	for prefix < len(before) && prefix < len(text) && before[prefix] == text[prefix] {
		prefix++
	}
	suffix := 0
	for suffix < len(before)-prefix && suffix < len(text)-prefix &&
		before[len(before)-1-suffix] == text[len(text)-1-suffix] {
		suffix++
	}
	raw := old.text[1 : len(old.text)-1]
	head, prefix := rawOffset(raw, prefix, false)
	tail, kept := rawOffset(raw[head:], len(before)-suffix-prefix, true)
	tail, kept = head+tail, prefix+kept
	if from := max(head-5, 0); strings.Contains(raw[from:head], `\u`) {
		// A \u without its four digits would take them from the new text, so it is spelled again too.
		head, prefix = rawOffset(raw, strings.LastIndexByte(before[:prefix], 'u'), false)
	}
	habits := *s
	habits.learnEscapes(raw[:tail])
	out := append(make([]byte, 0, len(old.text)+len(text)-len(before)+64), old.text[:1+head]...)
	out = habits.escape(out, text[prefix:len(text)-(len(before)-kept)])
	return Value{text: string(append(out, old.text[1+tail:]...))}
}

// SpellsEvenly reports whether a string spells each character in one way, and as its habits would. Only then is one
// Requote after many edits sure to keep all the bytes between them.
func (s *Style) SpellsEvenly(v Value) bool {
	habits := *s
	habits.learnEscapes(v.text)
	var out []byte
	for rest := v.text[1 : len(v.text)-1]; rest != ""; {
		size, _ := rawOffset(rest, runSize, true)
		out = habits.escape(out[:0], unescape(rest[:size]))
		if string(out) != rest[:size] {
			return false
		}
		rest = rest[size:]
	}
	return true
}

// rawOffset finds where a decoded offset lies in a string's spelling, rounded down or up to a whole character.
func rawOffset(raw string, wanted int, up bool) (offset, decoded int) {
	for decoded < wanted && offset < len(raw) {
		if safe := min(wanted-decoded-utf8.UTFMax, len(raw)-offset-1); safe > 0 {
			plain := nextSlash(raw[offset : offset+safe])
			offset, decoded = offset+plain, decoded+plain
		}
		width, size := 1, 1
		if raw[offset] == '\\' {
			var text string
			text, size = decodeEscape(raw[offset:])
			width = len(text)
		} else if raw[offset] >= utf8.RuneSelf {
			_, size = utf8.DecodeRuneInString(raw[offset:])
			width = size
		}
		if decoded+width > wanted && !up {
			break
		}
		offset, decoded = offset+size, decoded+width
	}
	return offset, decoded
}
