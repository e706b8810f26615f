package doc

import (
	"fmt"
	"strings"
)

// Validate is the last guard before a write. Edits splice valid text, but can still nest past MaxDepth or put zero
// bytes into a string. Every run that could hold either is scanned again.
func (v Value) Validate() error {
	s := scanner{typed: true, ahead: lookahead{started: true}}
	if s.rescan(v) {
		return nil
	}
	problem := newSyntaxError(s.text, s.failedAt, s.problem).Problem
	return fmt.Errorf("the result could not be opened again: %s", problem)
}

// rescan scans a value again, and reports whether it is valid.
func (s *scanner) rescan(v Value) bool {
	if v.rope == nil {
		s.text = v.text
		s.built = nil
		end := s.afterType(s.value(0))
		if 0 <= end && end < len(v.text) {
			s.fail(end, TrailingText)
		}
		return end == len(v.text)
	}
	s.depth++
	if s.depth > MaxDepth {
		s.text = "["
		s.fail(0, TooDeep)
		return false
	}
	for at := range v.rope.placesFrom(0) {
		s.text = at.text
		if at.large.Exists() {
			s.text += "0" // in place of the value, which is scanned next
		} else if !mayBeInvalid(s.text, s.depth) {
			continue
		}
		c := cutter{limit: len(s.text), until: len(s.text)}
		_, end := s.entries(0, v.rope.object, at.first == 0, &c)
		if end < 0 {
			return false
		}
		if at.large.Exists() && !s.rescan(at.large) {
			return false
		}
	}
	s.depth--
	return true
}

// mayBeInvalid reports whether a run has a zero byte, or enough brackets to nest too deep. See BenchmarkValidate.
func mayBeInvalid(run string, depth int) bool {
	if strings.IndexByte(run, 0) >= 0 {
		return true
	}
	return depth+strings.Count(run, "[")+strings.Count(run, "{") > MaxDepth
}
