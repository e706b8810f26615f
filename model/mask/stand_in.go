package mask

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/savewright/savewright/model/lazy"
)

const standInDomain = "@example.invalid"

var (
	hexID = lazy.Regexp(`^\{?[0-9a-fA-F-]{16,}\}?$`)
	email = lazy.Regexp(`^[^@\s]+@[^@\s]+$`)
)

// Style is what stand-ins look like. The later ones are for checks that refuse the earlier.
type Style uint8

// The styles.
const (
	Plain  Style = iota // redacted-1, 7340001
	Small               // r1, 1
	Shaped              // as long as the value, with its punctuation
)

// assignStandIns gives each new secret a stand-in that is neither a secret nor another's.
func (s *secrets) assignStandIns() {
	for _, text := range s.waiting {
		standIn := text
		for s.standIns[standIn] != "" || s.isStandIn[standIn] {
			standIn = s.invent(text)
		}
		s.standIns[text] = standIn
		s.isStandIn[standIn] = true
		if len(standIn) >= shortestInWord { // so that the secret "example" is not found in it
			s.listen(fold(standIn).text, quote{reach: InKey})
		}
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
	if folder := homeFolder().FindStringSubmatch(text); folder != nil && folder[0] == text {
		return fmt.Sprint(folder[1], s.Stem, s.texts)
	}
	switch {
	case hexID().MatchString(text):
		return shaped(text, s.texts, true)
	case s.Style == Shaped:
		return shaped(text, s.texts, false)
	case email().MatchString(text):
		return fmt.Sprint(s.Stem, s.texts, standInDomain)
	case s.Style == Small:
		return fmt.Sprint("r", s.texts)
	}
	return fmt.Sprint(s.Stem, s.texts)
}

func (s *secrets) number(text string) string {
	whole, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	n := 7_340_000 + s.numbers
	fraction := strings.ContainsAny(text, ".eE") // exact as an int32 and as a float32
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
			runes[i] = '0' + rune(n%10)
			n = n / 10
		case unicode.IsUpper(r):
			runes[i] = 'A' + rune(n%26)
			n = n / 26
		default:
			runes[i] = 'a' + rune(n%26)
			n = n / 26
		}
	}
	if n > 0 {
		return string(runes) + strconv.Itoa(n)
	}
	return string(runes)
}
