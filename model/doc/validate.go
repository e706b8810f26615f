package doc

import "fmt"

// Validate scans a value's text again, run by run and without copying it. It is the last guard before a write:
// an edit can nest past MaxDepth, or put into a string what no scanner would read back.
func (v Value) Validate() error {
	s := scanner{ahead: lookahead{started: true}}
	if s.revisit(v) {
		return nil
	}
	return fmt.Errorf("the result could not be opened again: %s", newSyntaxError(s.text, s.failedAt, s.problem).Problem)
}

func (s *scanner) revisit(v Value) bool {
	if v.rope == nil {
		s.text, s.built = v.text, nil
		end := s.value(0)
		return end == len(v.text) || end >= 0 && s.fail(end, TrailingText) >= 0
	}
	if s.depth++; s.depth > MaxDepth {
		s.text = "["
		return s.fail(0, TooDeep) >= 0
	}
	for at := range v.rope.placesFrom(0) {
		if s.text = at.text; at.large.Exists() {
			s.text += "0" // in place of the value, which is scanned next
		}
		c := cutter{limit: len(s.text), until: len(s.text)}
		if _, end := s.entries(0, v.rope.object, at.first == 0, &c); end < 0 || at.large.Exists() && !s.revisit(at.large) {
			return false
		}
	}
	s.depth--
	return true
}
