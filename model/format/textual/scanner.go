package textual

import (
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Scanner is a place in a text.
type Scanner struct {
	Src   string // up to the first zero byte
	Zeros string // the rest
	At    int

	comments *[]span
}

// NewScanner starts after any BOM.
func NewScanner(src string) *Scanner {
	s := &Scanner{Src: src}
	if end := strings.IndexByte(src, 0); end >= 0 {
		s.Src = src[:end]
		s.Zeros = src[end:]
	}
	s.Take(blob.BOM)
	return s
}

// AtEnd reports whether nothing is left but Zeros.
func (s *Scanner) AtEnd() bool { return s.At >= len(s.Src) }

// ScannerAt starts at an offset of a text that has been read before.
func ScannerAt(src string, offset int) *Scanner { return &Scanner{Src: src, At: offset} }

// Peek returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	if s.At < len(s.Src) {
		return s.Src[s.At]
	}
	return 0
}

// Rest returns what is left.
func (s *Scanner) Rest() string { return s.Src[s.At:] }

// Has reports whether a text comes next.
func (s *Scanner) Has(text string) bool { return strings.HasPrefix(s.Rest(), text) }

// Take passes a text if it comes next.
func (s *Scanner) Take(text string) bool {
	if !s.Has(text) {
		return false
	}
	s.At += len(text)
	return true
}

// Expect passes a text that must come next.
func (s *Scanner) Expect(text string) error {
	if !s.Take(text) {
		return s.Fail("expected %s", text)
	}
	return nil
}

// Set is a set of bytes.
type Set [256]bool

// SetOf returns the set of a text's bytes.
func SetOf(members string) *Set {
	var set Set
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// AllBut returns the set of the bytes that a text lacks.
func AllBut(others string) *Set {
	set := SetOf(others)
	for i := range set {
		set[i] = !set[i]
	}
	return set
}

// The sets that most grammars have.
var (
	Spaces = SetOf(blob.Spaces)
	Blanks = SetOf(" \t")
	Digits = SetOf("0123456789")
	InName = SetOf("0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	InLine = AllBut("\r\n")
)

// Holds reports whether a text is not empty, and has only bytes of the set.
func (set *Set) Holds(text string) bool {
	s := Scanner{Src: text}
	return s.While(set) != "" && s.AtEnd()
}

// While passes the bytes of a set, and returns them.
func (s *Scanner) While(set *Set) string {
	start := s.At
	end := start
	for end < len(s.Src) && set[s.Src[end]] {
		end++
	}
	s.At = end
	return s.Src[start:end]
}

// Gap passes space, and comments that run from one of the marks to the end of the line.
func (s *Scanner) Gap(marks *Set) {
	for s.While(Spaces); marks[s.Peek()]; s.While(Spaces) {
		s.At++
		s.LineComment()
	}
}

// LineComment passes the rest of a line as the text of a comment.
func (s *Scanner) LineComment() {
	start := s.At
	s.While(InLine)
	s.Comment(start, s.At)
}

// Comment notes where the text of a comment lies, for a redacted copy. Reading it again does no harm.
func (s *Scanner) Comment(start, end int) {
	if s.comments == nil {
		return
	}
	if seen := *s.comments; len(seen) == 0 || seen[len(seen)-1].start < start {
		*s.comments = append(seen, span{start: start, end: end})
	}
}

// Place spells out the current offset.
func (s *Scanner) Place() string {
	line, column := doc.LineAndColumn(s.Src, s.At)
	return fmt.Sprintf("line %d, column %d", line, column)
}

// Fail reports a fault at the current offset. In the last word of the text, the fault is that the text ends.
func (s *Scanner) Fail(format string, args ...any) error {
	if rest := s.Rest(); rest == "" || inToken.Holds(rest) {
		return s.EndsEarly()
	}
	return wrap.Corruption(s.At, s.Place()+": "+fmt.Sprintf(format, args...))
}

var inToken = AllBut(blob.Spaces + `{}[](),;="'`)

// EndsEarly reports that the text stops where more must follow.
func (s *Scanner) EndsEarly() error {
	if s.Zeros != "" {
		return wrap.Damage(wrap.ZeroFilled, len(s.Src))
	}
	return wrap.Damage(wrap.CutShort, len(s.Src))
}

// Ended is for a text that has shown its own end. Only zeros may follow, such as the end of a C string.
func (s *Scanner) Ended() error {
	if !s.AtEnd() || strings.Trim(s.Zeros, "\x00") != "" {
		return wrap.Damage(wrap.StrayBytes, s.At)
	}
	return nil
}

// NoHole is for a text that may end after any entry, where zeros may have taken the place of others.
func (s *Scanner) NoHole() error {
	if len(s.Zeros) > 1 {
		return s.EndsEarly()
	}
	return nil
}

// IsInteger reports whether a text is the plain spelling of an integer.
func IsInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return text == "0" || Digits.Holds(digits) && digits[0] != '0'
}
