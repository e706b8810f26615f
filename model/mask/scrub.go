package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
)

// Scrub masks the secrets that a text quotes, of those that are looked for in such a place.
func (s *secrets) Scrub(text string, place Reach) string {
	if len(s.quotes) == 0 {
		return text
	}
	if whole := s.quotes[fold(text).text]; whole.reach >= place && s.standIns[text] != "" {
		return s.standIns[text] // its own, if two secrets differ only in case
	}
	return s.scrub(text, place, 0)
}

// scrub masks the secrets that are spelled out, and then those that are encoded in the text between them.
func (s *secrets) scrub(text string, place Reach, depth int) string {
	splices := s.quotesIn(text, place)
	if len(splices) == 0 {
		return s.scrubEncoded(text, depth)
	}
	var out strings.Builder
	done := 0
	for _, found := range splices {
		out.WriteString(s.scrubEncoded(text[done:found.at], depth))
		out.WriteString(found.text)
		done = found.at + found.length
	}
	out.WriteString(s.scrubEncoded(text[done:], depth))
	return out.String()
}

func (s *secrets) quotesIn(text string, place Reach) []splice {
	f := fold(text)
	var splices []splice
	for at := 0; at < len(f.text); at++ {
		if !s.starts[f.text[at]] {
			continue
		}
		length := s.quoteAt(text, f, at, place)
		if length == 0 {
			continue
		}
		if secret := s.quotes[f.text[at:at+length]].secret; secret != "" {
			start := f.original(at)
			end := f.original(at + length)
			splices = append(splices, splice{at: start, length: end - start, text: s.standIns[secret]})
		}
		at += length - 1
	}
	return splices
}

// quoteAt returns the length of the longest secret that starts at an offset of the folded text, or 0.
func (s *secrets) quoteAt(text string, f folded, at int, place Reach) int {
	for start := opening(f.text[at:]); start != ""; start = start[:len(start)-1] {
		for _, length := range slices.Backward(s.lengths[start]) {
			end := at + length
			if end > len(f.text) || s.quotes[f.text[at:end]].reach < place {
				continue
			}
			if standsAlone(text, f, at, end, place) {
				return length
			}
		}
		if place > InMessage {
			break
		}
	}
	return 0
}

// standsAlone keeps "Ann" from being found in "Annual", 123 in 51234, and the name "gold" in the key "gold_spent".
func standsAlone(text string, f folded, start, end int, place Reach) bool {
	short := end-start < shortestInWord
	if place == InKey && short && end-start < len(f.text) && f.text[start] < utf8.RuneSelf && isPlainWord(text) {
		return false
	}
	joined := func(i int) bool {
		if i == 0 || i == len(f.text) {
			return false
		}
		// Where an escape starts, these are its \, % or &, which join nothing.
		before := rune(text[f.original(i-1)])
		after := rune(text[f.original(i)])
		if unicode.IsDigit(before) && unicode.IsDigit(after) {
			return true
		}
		if i >= 2 && f.text[i-2] == '\\' && strings.ContainsRune("nrt", before) { // a quoted line break or tab
			return false
		}
		startsWord := unicode.IsLower(before) && unicode.IsUpper(after)
		return short && isASCIILetter(before) && isASCIILetter(after) && !startsWord
	}
	return !joined(start) && !joined(end)
}

func isASCIILetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// scrubNumber returns a number's text, or its stand-in if it is a secret in any spelling.
func (s *secrets) scrubNumber(v doc.Value) string {
	text := v.Text()
	if s.standIns[text] != "" && s.quotes[strings.ToLower(text)].reach >= InContent {
		return s.standIns[text]
	}
	if len(s.numerals) == 0 {
		return text
	}
	value, _ := v.Float()
	secret, found := s.numerals[value]
	// Two whole numbers that round to one float are neighbours, but a float may well be a rounded id.
	if !found || v.IsInteger() && isInteger(secret) {
		return text
	}
	standIn := s.standIns[secret]
	if v.IsInteger() {
		standIn, _, _ = strings.Cut(standIn, ".")
	} else if isInteger(standIn) {
		standIn += ".0"
	}
	return standIn
}

func isInteger(numeral string) bool { return !strings.ContainsAny(numeral, ".eE") }
