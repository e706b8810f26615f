package textual

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/savewright/savewright/model/wrap/blob"
)

// Source is what every writer knows of the text that was read.
type Source struct {
	Src, Zeros string // as in Scanner
	Start      int    // of the first entry
	LineEnd    string
	Indent     string // one level of it

	isUTF8 func() bool
}

// Source describes the scanner's text, whose first entry starts at an offset.
func (s *Scanner) Source(start int) Source {
	src := s.Src
	return Source{
		Src:     src,
		Zeros:   s.Zeros,
		Start:   start,
		LineEnd: blob.LineEnd(Head(src)),
		Indent:  firstIndent(Head(src)),
		isUTF8:  sync.OnceValue(func() bool { return utf8.ValidString(src) }),
	}
}

// CheckEncoding refuses a new text that would leave the file with two encodings.
func (s *Source) CheckEncoding(text string) error {
	if blob.IsASCII(text) || !utf8.ValidString(text) || s.isUTF8() {
		return nil
	}
	return errors.New("the file is not UTF-8, so new text must be ASCII unless its encoding is named")
}

func firstIndent(text string) string {
	for line := range strings.Lines(text) {
		if content := strings.TrimLeft(line, " \t"); len(content) < len(line) && !isBlank(content) {
			return line[:len(line)-len(content)]
		}
	}
	return ""
}
