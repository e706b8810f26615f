package mask

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// Reach is how far from its own path a secret is looked for. Each includes those before it.
type Reach uint8

// The reaches.
const (
	InMessage Reach = iota + 1 // a message about the real value, where even a "7" may be the secret
	InContent                  // any string, number or comment
	InKey
)

const (
	shortestQuoted = 3 // bytes; anything shorter turns up everywhere by chance
	shortestInWord = 8 // bytes; from here on a secret is found inside a longer word too
)

var (
	fieldName = lazy.Regexp(`^[$@_<]?\pL[\pL_>-]*\d{0,2}[\pL_-]*$`)
	numeral   = lazy.Regexp(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)
	hexID     = lazy.Regexp(`^\{?[0-9a-fA-F-]{16,}\}?$`)
	email     = lazy.Regexp(`^[^@\s]+@[^@\s]+$`)
)

// Style is what stand-ins look like. The later ones are for checks that refuse the earlier.
type Style uint8

// The styles.
const (
	Plain  Style = iota // redacted-1, 7340001
	Small               // r1, 1
	Shaped              // as long as the value, with its punctuation
)

// secrets gives each private value a stand-in. Stand-ins are numbered in file order, so they say nothing about a
// value but its form and which others equal it.
type secrets struct {
	Options

	masks          map[string]string
	isMask         map[string]bool
	waiting        []string // secrets with no stand-in yet
	texts, numbers int      // stand-ins tried so far
	met            int      // private values seen that were no stand-ins

	quotes  map[string]quote // by each spelling of a secret
	lengths map[string][]int // of the quotes, by their opening, shortest first
	starts  [256]bool        // their first bytes
}

type quote struct {
	secret string
	reach  Reach
}

// StandIn returns what a secret is replaced with, or "" for any other text.
func (s *secrets) StandIn(text string) string { return s.masks[text] }

// hide makes a private value a secret, and returns its stand-in. Until deal is called, that is the value itself.
func (s *secrets) hide(text string, isID bool) string {
	if text == "" || s.isMask[text] {
		return text
	}
	if s.met++; s.masks[text] == "" {
		s.masks[text], s.waiting = text, append(s.waiting, text)
		far, quoted := s.reachOf(text, isID), strconv.Quote(text)
		s.listen(text, quote{text, far})
		for _, spelling := range []string{strings.ToLower(text), strings.ToUpper(text), quoted[1 : len(quoted)-1], doc.EscapeKey(text)} {
			if _, taken := s.quotes[spelling]; !taken && !s.isMask[spelling] {
				s.listen(spelling, quote{text, min(far, InContent)})
			}
		}
	}
	return s.masks[text]
}

// reachOf keeps a common value, such as 1 or 100, from being replaced wherever it happens to be.
func (s *secrets) reachOf(text string, isID bool) Reach {
	if numeral().MatchString(text) {
		if digits := len(strings.Trim(strings.ReplaceAll(text, ".", ""), "-0")); digits < 3 || digits < 5 && !isID {
			return InMessage
		}
	} else if len(text) < shortestQuoted || !strings.ContainsFunc(text, isLetterOrDigit) || s.KeepWords && fieldName().MatchString(text) {
		return InMessage
	}
	return InKey
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (s *secrets) listen(spelling string, q quote) {
	s.quotes[spelling] = q
	start := opening(spelling)
	if at, known := slices.BinarySearch(s.lengths[start], len(spelling)); !known {
		s.lengths[start] = slices.Insert(s.lengths[start], at, len(spelling))
	}
	s.starts[spelling[0]] = true
}

func opening(text string) string { return text[:min(len(text), shortestQuoted)] }

// deal gives each new secret a stand-in that is neither a secret nor another's.
func (s *secrets) deal() {
	for _, text := range s.waiting {
		mask := text
		for s.masks[mask] != "" || s.isMask[mask] {
			mask = s.invent(text)
		}
		s.masks[text], s.isMask[mask] = mask, true
	}
	s.waiting = nil
}

// invent returns the next stand-in that a game can parse as it parses the value.
func (s *secrets) invent(text string) string {
	if numeral().MatchString(text) {
		s.numbers++
		return s.number(text)
	}
	s.texts++
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if _, err := time.Parse(layout, text); err == nil {
			return time.Date(2000, 1, s.texts, 0, 0, 0, 0, time.UTC).Format(layout)
		}
	}
	switch {
	case hexID().MatchString(text):
		return shaped(text, s.texts, true)
	case s.Style == Shaped:
		return shaped(text, s.texts, false)
	case email().MatchString(text):
		return fmt.Sprintf("%s%d@example.invalid", s.Stem, s.texts)
	case s.Style == Small:
		return fmt.Sprint("r", s.texts)
	}
	return fmt.Sprint(s.Stem, s.texts)
}

func (s *secrets) number(text string) string {
	whole, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	n, fraction := 7_340_000+s.numbers, strings.ContainsAny(text, ".eE") // exact as an int32 and as a float32
	switch {
	case s.Style == Small && fraction:
		return strconv.FormatFloat(1/float64(s.numbers+1), 'f', -1, 64)
	case s.Style == Small:
		n = s.numbers
	case s.Style == Shaped:
		n = int(math.Pow10(min(len(whole), 18)-1)) + s.numbers
	}
	if fraction {
		return fmt.Sprint(n, ".5")
	}
	return strconv.Itoa(n)
}

// shaped spells n over a text's letters and digits, from the end. It grows if they are too few.
func shaped(text string, n int, onlyDigits bool) string {
	runes := []rune(text)
	for i, r := range slices.Backward(runes) {
		switch {
		case !isLetterOrDigit(r):
		case onlyDigits || unicode.IsDigit(r):
			runes[i], n = '0'+rune(n%10), n/10
		case unicode.IsUpper(r):
			runes[i], n = 'A'+rune(n%26), n/26
		default:
			runes[i], n = 'a'+rune(n%26), n/26
		}
	}
	if n > 0 {
		return string(runes) + strconv.Itoa(n)
	}
	return string(runes)
}

// Scrub masks the secrets that a text quotes, of those that are looked for in such a place.
func (s *secrets) Scrub(text string, place Reach) string {
	spellings := []string{text}
	if lower := strings.ToLower(text); place != InKey && lower != text && len(lower) == len(text) {
		spellings = append(spellings, lower)
	}
	var splices []splice
	for i := 0; i < len(text); i++ {
		longest := splice{at: i}
		for _, spelled := range spellings {
			if !s.starts[spelled[i]] {
				continue
			}
			if length := s.quoteAt(spelled, i, place); length > longest.length {
				longest.length, longest.text = length, s.masks[s.quotes[spelled[i:i+length]].secret]
			}
		}
		if longest.length > 0 {
			splices, i = append(splices, longest), i+longest.length-1
		}
	}
	if splices == nil {
		return text
	}
	return spliced(text, splices)
}

// quoteAt returns the length of the longest secret that starts at an offset, or 0.
func (s *secrets) quoteAt(text string, at int, place Reach) int {
	for start := opening(text[at:]); start != ""; start = start[:len(start)-1] {
		for _, length := range slices.Backward(s.lengths[start]) {
			if end := at + length; end <= len(text) && s.quotes[text[at:end]].reach >= place && standsAlone(text, at, end, place) {
				return length
			}
		}
		if place > InMessage {
			break
		}
	}
	return 0
}

// standsAlone keeps "Ann" from being found in "Annual", and the name "gold" in the key "gold_spent".
func standsAlone(text string, start, end int, place Reach) bool {
	if place == InKey && end-start < len(text) && text[start] < utf8.RuneSelf && fieldName().MatchString(text) {
		return false
	}
	joined := func(i int) bool {
		if i == 0 || i == len(text) {
			return false
		}
		a, b := rune(text[i-1]), rune(text[i])
		sameWord := a < utf8.RuneSelf && b < utf8.RuneSelf && unicode.IsLetter(a) && unicode.IsLetter(b) && (unicode.IsLower(b) || unicode.IsUpper(a))
		return unicode.IsDigit(a) && unicode.IsDigit(b) || sameWord && end-start < shortestInWord
	}
	return !joined(start) && !joined(end)
}
