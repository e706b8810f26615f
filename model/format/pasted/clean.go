package pasted

import (
	"encoding/hex"
	"fmt"
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	quoteMarks = lazy.Regexp(`(?m)^[ \t]*(?:>[ \t]?)+`)
	// backslashEscape is what JSON and Markdown do to the characters of a code.
	backslashEscape = lazy.Regexp(`\\(?:[/_+=nr-]|u00(?i:2b|2f|3d))`)
	// percentEscape is what a URL does to them, once or twice.
	percentEscape = lazy.Regexp(`%(?:25)?(?i:0a|0d|[2-7][0-9a-f])`)
	entity        = lazy.Regexp(`&(?:#\d+|#x[[:xdigit:]]+|quot|nbsp|gt|lt|plus|sol|equals);|<br ?/?>`)
)

// clean undoes what text picks up on its way.
func clean(text string) (cleaned string, around Surroundings) {
	around.original = strings.TrimPrefix(text, blob.BOM)
	text = strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text)
	// The patterns take seconds on a code of megabytes, which has none of their marks. See BenchmarkJobs in package ui.
	if strings.ContainsAny(text, "&<") {
		text = entity().ReplaceAllStringFunc(text, unescapeEntity)
	}
	around.FromChat = strings.Contains(text, ">") && quoteMarks().MatchString(text)
	if around.FromChat {
		text = quoteMarks().ReplaceAllString(text, "")
	}
	text = backslashEscape().ReplaceAllStringFunc(text, func(escape string) string {
		if meant, err := strconv.Unquote(`"` + escape + `"`); err == nil {
			return meant
		}
		return escape[1:]
	})
	text, around.escaped = unescapePercent(text)
	return text, around
}

func unescapeEntity(spelled string) string {
	if spelled[0] == '<' {
		return "\n"
	}
	return strings.ReplaceAll(html.UnescapeString(spelled), "\u00a0", " ")
}

// unescapePercent also returns the characters to escape again. Percent-encoded JSON is a layer, and is left.
func unescapePercent(text string) (plain, escaped string) {
	if !percentEscape().MatchString(text) || strings.Contains(strings.ToUpper(text), "%22%3A") {
		return text, ""
	}
	for _, c := range "+/=" {
		if !strings.ContainsRune(text, c) {
			escaped += string(c)
		}
	}
	plain = percentEscape().ReplaceAllStringFunc(text, func(escape string) string {
		meant, _ := hex.DecodeString(escape[len(escape)-2:]) // the pattern has checked it
		if inPiece(meant[0]) && meant[0] != '%' && !strings.Contains(escaped, string(meant)) {
			escaped += string(meant)
		}
		return string(meant)
	})
	return plain, escaped
}

// Surroundings is what stood around a code.
type Surroundings struct {
	// FromChat is true if no game would have written it. Otherwise one may have, and it is written back.
	FromChat bool
	// MayBelong is true if it may be a part of the save, which an edit of the code alone would spoil.
	MayBelong bool

	original      string // the whole text, without a BOM
	before, after string
	escaped       string // the characters of the code that are percent-encoded
}

var (
	// setting is a line of a file that holds more than a code.
	setting = lazy.Regexp(`(?m)^\s*(?:[\w.-]+\s*=|[a-z_][\w.-]*: \S)`)
	prose   = lazy.Regexp(`\pL+[,:]? \pL+[,:]? \pL+|[^\x00-\x7f]{4}|://`)
	// number may be a length or a checksum of the code.
	number = lazy.Regexp(`\d{3}|[[:xdigit:]]{8}|[[:alnum:]+/]{16}|^\s*\d+\W*$`)
)

// with returns the surroundings with their cleaned text. It is false if they are a document, or too long.
func (s Surroundings) with(before, after string) (Surroundings, bool) {
	both := before + "\n" + after
	if strings.Contains(both, `":`) || len(both) > maxAround || !blob.IsText(blob.Bytes(both)) {
		return s, false
	}
	s.before = before
	s.after = after
	isIntact := strings.HasPrefix(s.original, before) && strings.HasSuffix(s.original, after)
	showsChat := s.FromChat || !isIntact || IsChat(both) || strings.ContainsAny(both, "`“”‘’«»")
	isHarmless := showsChat || prose().MatchString(both) || !number().MatchString(both)
	s.FromChat = showsChat && !setting().MatchString(both)
	s.MayBelong = !isHarmless || !s.FromChat && !isIntact
	return s, true
}

// Around returns a code as it is written back to its file.
func (s Surroundings) Around(code string) string {
	if s.FromChat {
		return code
	}
	for _, c := range s.escaped {
		code = strings.ReplaceAll(code, string(c), fmt.Sprintf("%%%X", c))
	}
	return s.before + code + s.after
}

// IsKept reports whether Around adds anything but blank space.
func (s Surroundings) IsKept() bool {
	return !s.FromChat && strings.TrimSpace(s.before+s.after+s.escaped) != ""
}
