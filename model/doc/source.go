package doc

import (
	"context"
	"sync"
	"unicode/utf8"
)

// source is what a document held when it was read, which is the evidence for what its game can read.
// Each fact costs a pass over the whole document, so it is worked out only when a write depends on it.
type source struct {
	root Value

	findingEncoding sync.Once
	ascii           bool
	notUTF8         bool
	runes           map[rune]bool // if notUTF8: the characters that its bytes spell by chance

	findingQuirks sync.Once
	quirks        Quirks
}

func (s *source) findEncoding() {
	s.findingEncoding.Do(func() {
		s.ascii = true
		for chunk := range s.root.typedChunks {
			if s.ascii && isASCII(chunk) {
				continue
			}
			s.ascii = false
			if !utf8.ValidString(chunk) {
				s.notUTF8 = true
				break
			}
		}
		if !s.notUTF8 {
			return
		}
		s.runes = map[rune]bool{}
		for chunk := range s.root.typedChunks {
			for _, r := range chunk {
				if r >= utf8.RuneSelf && r != utf8.RuneError {
					s.runes[r] = true
				}
			}
		}
	})
}

// NotUTF8 reports whether the document that the style was read from has text in some other encoding.
func (s *Style) NotUTF8() bool {
	if s.source == nil {
		return false
	}
	s.source.findEncoding()
	return s.source.notUTF8
}

// writesRaw reports whether the UTF-8 bytes of a character outside ASCII are safe in the document.
// A legacy code page can spell such bytes by chance. Those are the file's own, so they stay as they are.
func (s *Style) writesRaw(r rune) bool {
	if s.NotUTF8() {
		return s.source.runes[r]
	}
	return s.source == nil || !s.source.ascii || !s.UnknownEncoding
}

// example returns the first place at which the document had a quirk, and the value there.
func (s *Style) example(kind QuirkKind) (Value, bool) {
	if s.source == nil {
		return Value{}, false
	}
	s.source.findingQuirks.Do(func() {
		s.source.quirks, _ = s.source.root.Quirks(context.Background()) // only a context fails it
	})
	paths := s.source.quirks[kind].Paths
	if len(paths) == 0 {
		return Value{}, false
	}
	return s.source.root.Get(paths[0]), true
}
