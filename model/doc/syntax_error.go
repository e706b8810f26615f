package doc

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// SyntaxProblem says what the scanner met.
type SyntaxProblem uint8

// The problems. UnexpectedEnd is reported for any text that is a proper prefix of a valid one.
const (
	UnexpectedEnd SyntaxProblem = iota
	ExpectedValue
	ExpectedKey
	ExpectedColon
	ExpectedComma
	BadNumber
	ZeroBytes
	TrailingText
	TooDeep
)

func (p SyntaxProblem) String() string {
	return [...]string{
		UnexpectedEnd: "the text ends too early",
		ExpectedValue: "expected a value",
		ExpectedKey:   "expected a key",
		ExpectedColon: "expected a colon after the key",
		ExpectedComma: "expected a comma or a closing bracket",
		BadNumber:     "malformed number",
		ZeroBytes:     "zero bytes in place of text",
		TrailingText:  "more text after the end of the value",
		TooDeep:       fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth),
	}[p]
}

// SyntaxError is the place and kind of the first fault in a text.
type SyntaxError struct {
	Problem      SyntaxProblem
	Offset       int // in bytes
	Line, Column int // from 1; the column counts characters
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

func newSyntaxError(text string, offset int, problem SyntaxProblem) *SyntaxError {
	switch {
	case offset >= len(text):
		offset = len(text)
		problem = UnexpectedEnd
	case text[offset] == 0 && problem != TrailingText:
		problem = ZeroBytes
	}
	line, column := LineAndColumn(text, offset)
	return &SyntaxError{Problem: problem, Offset: offset, Line: line, Column: column}
}

// LineAndColumn counts from 1, and the column in characters.
func LineAndColumn(text string, offset int) (line, column int) {
	before := text[:offset]
	line = strings.Count(before, "\n") + 1
	lineStart := strings.LastIndexByte(before, '\n') + 1
	return line, utf8.RuneCountInString(before[lineStart:]) + 1
}
