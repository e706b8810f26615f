package xml

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

var namedEntities = map[string]string{"amp": "&", "lt": "<", "gt": ">", "quot": `"`, "apos": "'"}

// isPlain reports whether a text stands for itself.
func isPlain(raw string) bool {
	for i := range len(raw) {
		if c := raw[i]; c == '&' || c == '<' || c == '\r' {
			return false
		}
	}
	return true
}

// decode returns the text that an element's content or an attribute's value stands for. A reference to no character,
// or to an entity that XML does not define itself, stays as it is spelled, and hasEntities says so.
func decode(raw string, isContent bool) (text string, hasEntities bool) {
	if isPlain(raw) {
		return raw, false
	}
	var out strings.Builder
	s := scanner{src: raw}
	for s.at < len(raw) {
		start := s.at
		c := raw[start]
		s.at++
		switch {
		case c == '<' && isContent:
			s.at = start
			_, _ = s.markup() // the content has been scanned
			if data, ok := strings.CutPrefix(raw[start:s.at], cdataStart); ok {
				out.WriteString(strings.ReplaceAll(strings.TrimSuffix(data, cdataEnd), "\r\n", "\n"))
			}
		case c == '&':
			meaning, size := reference(raw[start:])
			hasEntities = hasEntities || size == 1 && entity().MatchString(raw[start:])
			out.WriteString(meaning)
			s.at = start + size
		case c != '\r':
			out.WriteByte(c)
		case s.peek(0) != '\n':
			out.WriteByte('\n')
		}
	}
	return out.String(), hasEntities
}

var entity = lazy.Regexp(`^&(?:[\pL_][\pL\pN_.:-]{0,63}|#\d{1,63}|#x[[:xdigit:]]{1,63});`)

// reference returns what the reference at the start of raw stands for, and its length. Any other & is itself.
func reference(raw string) (string, int) {
	name := referenceName(raw)
	size := len("&;") + len(name)
	if meaning := namedEntities[name]; meaning != "" {
		return meaning, size
	}
	code := characterCode(name)
	if utf16.IsSurrogate(code) { // Android writes an emoji as its two halves
		next := referenceName(raw[size:])
		if whole := utf16.DecodeRune(code, characterCode(next)); whole != utf8.RuneError {
			return string(whole), size + len("&;") + len(next)
		}
	}
	if !utf8.ValidRune(code) {
		return "&", 1
	}
	return string(code), size
}

// referenceName returns what stands between & and ; at the start of raw, or "".
func referenceName(raw string) string {
	const longest = len("&#x0010FFFF;")
	rest, opened := strings.CutPrefix(raw[:min(len(raw), longest)], "&")
	name, _, closed := strings.Cut(rest, ";")
	if !opened || !closed {
		return ""
	}
	return name
}

// characterCode returns the number in a name such as #233 or #xE9, or -1.
func characterCode(name string) rune {
	digits, isNumber := strings.CutPrefix(name, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits = hex
		base = 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	if !isNumber || err != nil {
		return -1
	}
	return rune(code)
}

// splitMarkup returns the comments and instructions of some content without children, and the rest of it.
func splitMarkup(content string) (markup, rest string) {
	if strings.IndexByte(content, '<') < 0 {
		return "", content
	}
	var marks, others strings.Builder
	s := scanner{src: content}
	copied := 0
	for s.skipTo('<') {
		start := s.at
		isData := s.has(cdataStart)
		if found, _ := s.markup(); !found {
			return "", content
		}
		if !isData {
			others.WriteString(content[copied:start])
			marks.WriteString(content[start:s.at])
			copied = s.at
		}
	}
	return marks.String(), others.String() + content[copied:]
}

// isBlank reports whether content is only space and comments.
func isBlank(content string) bool {
	for i := range len(content) {
		if content[i] == '<' {
			_, rest := splitMarkup(content)
			return strings.Trim(rest, blob.Spaces) == ""
		}
		if !isSpace(content[i]) {
			return false
		}
	}
	return true
}

// isLayout reports whether the content of an element without children is only there to put its end on a new line.
func isLayout(content string) bool {
	if !isBlank(content) {
		return false
	}
	_, rest := splitMarkup(content)
	return rest == "" || strings.Contains(rest, "\n")
}

// escaper spells text as one file can hold it.
type escaper struct {
	lineEnd      string
	asciiOnly    bool // the file is not in UTF-8
	keepEntities bool
	quote        byte // around an attribute's value; 0 for an element's content
}

func (e escaper) append(out []byte, text string) ([]byte, error) {
	isAllSpace := strings.Trim(text, blob.Spaces) == "" // which could pass for layout
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		isByte := r == utf8.RuneError && size == 1
		switch {
		case isByte && !e.asciiOnly:
			return nil, errors.New("the text is not valid UTF-8")
		case r < ' ' && !isSpace(byte(r)) || r == 0xFFFE || r == 0xFFFF:
			return nil, fmt.Errorf("XML cannot hold the character %U", r)
		case r == '&' && e.keepEntities && entity().MatchString(text[i:]):
			out = append(out, '&')
		case r == '\n' && e.quote == 0 && !isAllSpace:
			out = append(out, e.lineEnd...)
		case isByte:
			out = append(out, text[i])
		default:
			out = e.appendRune(out, r)
		}
		i += size
	}
	return out, nil
}

func (e escaper) appendRune(out []byte, r rune) []byte {
	switch {
	case r == '&':
		return append(out, "&amp;"...)
	case r == '<':
		return append(out, "&lt;"...)
	case r == '>':
		return append(out, "&gt;"...)
	case r == '"' && e.quote == '"':
		return append(out, "&quot;"...)
	case r == '\'' && e.quote == '\'':
		return append(out, "&apos;"...)
	case r == '\r' || r == '\n' || r == '\t' && e.quote != 0 || r >= utf8.RuneSelf && e.asciiOnly:
		return fmt.Appendf(out, "&#x%X;", r)
	}
	return utf8.AppendRune(out, r)
}
