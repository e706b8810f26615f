package doc

import (
	"cmp"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is how new text is laid out and spelled. The zero Style writes compact, strict JSON.
type Style struct {
	Newline string // empty in a document that is one line
	Indent  string // one level
	Colon   string // such as ": "
	Comma   string // between entries on one line, such as ", "

	BareWholeFloats  bool // 1, not 1.0
	UpperExponent    bool // 1E-05
	ShortNonFinite   bool // inf and nan, not Infinity and NaN
	NoUnicodeEscapes bool // never \uXXXX: control characters are written raw
	EscapeNonASCII   bool
	UpperHex         bool
	Escapes          map[rune]string // characters with a spelling of their own
	Respell          bool            // the game rejects other spellings, so typed and pasted values get these too

	KeysLikeValues  bool // the format writes a number that is a key without quotes
	ReadsNonFinite  bool // the game is known to read NaN and Infinity
	UnknownEncoding bool // the format does not say that it is UTF-8, so an ASCII document stays ASCII

	Types Types // nil for JSON

	source *source // nil unless the style was read from a document
}

// DetectStyle reads a document's habits from the start of its text.
func DetectStyle(text string) Style {
	var s Style
	text = text[:min(len(text), 32<<10)]
	depth := 0
	for i := 0; i < len(text) && !s.knowsLayout(); i++ {
		switch c := text[i]; c {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '/':
			i = max(i, skipComment(text, i)-1)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case ':', ',', '\n':
			s.learnLayout(text, i, depth)
		}
	}
	s.learnEscapes(text)
	return s
}

func (s *Style) knowsLayout() bool {
	knowsIndent := s.Newline == "" || s.Indent != ""
	return s.Colon != "" && s.Comma != "" && knowsIndent
}

// learnLayout looks at the space around the colon, comma or line break at offset i.
func (s *Style) learnLayout(text string, i, depth int) {
	rest := text[i+1:]
	after := rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))]
	endsLine := len(after) == len(rest) || strings.IndexByte("\r\n/", rest[len(after)]) >= 0
	switch {
	case text[i] == ':' && s.Colon == "" && !endsLine:
		start := len(strings.TrimRight(text[:i], " "))
		s.Colon = text[start : i+1+min(len(after), 1)]
	case text[i] == ',' && s.Comma == "" && !endsLine:
		s.Comma = text[i : i+1+min(len(after), 1)]
	case text[i] == '\n' && s.Indent == "" && !endsLine:
		s.Newline = "\n"
		s.Indent = after
		if depth > 1 && len(after)%depth == 0 {
			s.Indent = after[:len(after)/depth]
		}
		if i > 0 && text[i-1] == '\r' {
			s.Newline = "\r\n"
		}
	}
}

// learnEscapes adopts the escapes that raw uses where a writer has a choice.
func (s *Style) learnEscapes(raw string) {
	if s.NoUnicodeEscapes {
		return
	}
	shared := true // with the style that s was copied from, so s.Escapes is cloned before it is changed
	escapesNonASCII := false
	chooses := strings.Contains(raw, `\u`) || strings.Contains(raw, `\/`)
	for rest := raw; chooses; {
		slash := nextSlash(rest)
		if slash >= len(rest)-1 {
			break
		}
		text, size := decodeEscape(rest[slash:])
		spelled := rest[slash : slash+size]
		rest = rest[slash+size:]
		if size < 6 && text != "/" {
			continue
		}
		s.UpperHex = s.UpperHex || strings.ContainsAny(spelled, "ABCDEF")
		r, _ := utf8.DecodeRuneInString(text)
		escapesNonASCII = escapesNonASCII || r >= utf8.RuneSelf
		if _, known := s.Escapes[r]; known || r == utf8.RuneError || isASCIIWord(r) {
			continue
		}
		if shared {
			own := map[rune]string{}
			maps.Copy(own, s.Escapes)
			s.Escapes = own
			shared = false
		}
		s.Escapes[r] = strings.Clone(spelled)
	}
	if hasRaw := !isASCII(raw); hasRaw || escapesNonASCII {
		s.EscapeNonASCII = !hasRaw
	}
}

func isASCIIWord(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsDigit(r) || unicode.IsLetter(r))
}

func (s *Style) colon() string { return cmp.Or(s.Colon, ":") }

func (s *Style) comma() string {
	if s.Comma == "" && strings.HasSuffix(s.Colon, " ") {
		return ", "
	}
	return cmp.Or(s.Comma, ",")
}
