package doc

import (
	"strconv"
	"strings"
)

// Margin is the line break and indentation before an entry, or empty if the entry does not start a line.
type Margin string

// Margin returns the margin of a document's root.
func (s *Style) Margin() Margin { return Margin(s.Newline) }

func marginOf(gap string) Margin {
	if gap == "" || gap == "," { // as in every compact save; see BenchmarkUpdate
		return ""
	}
	return lastLineOf(gap)
}

func lastLineOf(gap string) Margin {
	start := strings.LastIndexByte(gap, '\n')
	if start < 0 {
		return ""
	}
	end := len(gap) - len(strings.TrimLeft(gap[start+1:], " \t"))
	if start > 0 && gap[start-1] == '\r' {
		start--
	}
	return Margin(gap[start:end])
}

// inside returns the margin of the entries of a container that starts at m.
func (s *Style) inside(m Margin) Margin {
	if m == "" || s.Indent == "" {
		return ""
	}
	return m + Margin(s.Indent)
}

func hasComma(gap string) bool {
	i := space(gap, 0)
	return i < len(gap) && gap[i] == ','
}

// gapAfter returns the gap for a new entry that follows one with the given gap.
func (s *Style) gapAfter(gap string) string {
	margin := marginOf(gap)
	switch {
	case hasComma(gap) && !strings.Contains(gap, "/"):
		return gap
	case margin != "":
		return "," + string(margin)
	}
	return s.comma()
}

// comments returns a gap's comments alone, each ending its line if it has to, or "" if it has none.
func comments(gap string) string {
	if !strings.Contains(gap, "/") {
		return ""
	}
	if i := space(gap, 0); i < len(gap) && gap[i] == ',' {
		return gap[:i] + gap[i+1:]
	}
	return gap
}

// appendKey writes a new key, with quotes or without as its neighbour is: Easy Save 3 cannot load a quoted key among
// bare ones. The neighbour is a key as spelled, or empty if there is none.
func (s *Style) appendKey(out []byte, key, neighbour string) []byte {
	if s.staysBare(key, neighbour) {
		return append(out, key...)
	}
	return s.appendString(out, key)
}

func (s *Style) staysBare(key, neighbour string) bool {
	if neighbour == "" {
		return s.KeysLikeValues && isIntegerText(key)
	}
	if neighbour[0] == '"' || key == "" {
		return false
	}
	_, end, err := ParseValue(key, 0)
	keyIsValue := err == nil && end == len(key) && space(key, 0) == 0 && key[0] != '"'
	if keyIsValue && decodeKey(key) == key {
		return true
	}
	_, _, err = ParseValue(neighbour, 0)
	neighbourIsName := err != nil
	return neighbourIsName && skipBare(key, 0) == len(key)
}

func isIntegerText(text string) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == text
}

// closing returns a container's text from the end of its last entry.
func (v Value) closing() string {
	if v.rope != nil {
		return v.rope.closing
	}
	var at search
	at.run(v.text, 1, v.Kind() == Object, EveryElement, 0)
	return v.text[max(at.last.end, 1):]
}
