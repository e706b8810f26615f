package doc

import (
	"fmt"
	"strings"
)

// Validate is the last guard before a write. Edits splice valid text, but can still nest past MaxDepth or put zero
// bytes into a string. Every run that could hold either is scanned again.
func (v Value) Validate() error {
	s := scanner{ahead: lookahead{started: true}}
	if s.revisit(v) {
		return nil
	}
	return fmt.Errorf("the result could not be opened again: %s", newSyntaxError(s.text, s.failedAt, s.problem).Problem)
}

func (s *scanner) revisit(v Value) bool {
	if v.rope == nil {
		s.text = v.text
		s.built = nil
		end := s.value(0)
		return end == len(v.text) || end >= 0 && s.fail(end, TrailingText) >= 0
	}
	s.depth++
	if s.depth > MaxDepth {
		s.text = "["
		return s.fail(0, TooDeep) >= 0
	}
	for at := range v.rope.placesFrom(0) {
		s.text = at.text
		if at.large.Exists() {
			s.text += "0" // in place of the value, which is scanned next
		} else if strings.IndexByte(s.text, 0) < 0 &&
			s.depth+strings.Count(s.text, "[")+strings.Count(s.text, "{") <= MaxDepth {
			continue
		}
		c := cutter{limit: len(s.text), until: len(s.text)}
		_, end := s.entries(0, v.rope.object, at.first == 0, &c)
		if end < 0 || at.large.Exists() && !s.revisit(at.large) {
			return false
		}
	}
	s.depth--
	return true
}
