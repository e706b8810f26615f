package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells as JSON escapes the characters that could steer a terminal or reorder the text around them.
func Printable(text string) string { return escapeWhere(text, steers) }

// PrintableJSON is Printable, but keeps the line breaks and tabs of a layout. A JSON reader reads the same from it.
func PrintableJSON(text string) string {
	return escapeWhere(text, func(r rune) bool { return steers(r) && r != '\n' && r != '\r' && r != '\t' })
}

// PrintableWithout is Printable that escapes some more characters.
func PrintableWithout(text, characters string) string {
	return escapeWhere(text, func(r rune) bool { return steers(r) || strings.ContainsRune(characters, r) })
}

func steers(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029'
}

// escapeWhere also spells each byte that is not UTF-8 as \xNN, so that texts in a legacy code page can be told apart.
func escapeWhere(text string, chosen func(rune) bool) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, chosen) {
		return text
	}
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			fmt.Fprintf(&b, `\x%02X`, text[i])
		case chosen(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
