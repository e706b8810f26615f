package mask

import (
	"html"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// escape matches one escape of JSON (quoted any number of times), a run of a URL's, or one of HTML.
var escape = lazy.Regexp(`^(?:\\+u[dD][89abAB][[:xdigit:]]{2}\\+u[[:xdigit:]]{4}|\\+u[[:xdigit:]]{4}|\\+["/]|\\+` +
	`|%[c-fC-F][[:xdigit:]](?:%[89abAB][[:xdigit:]]){1,3}|%[[:xdigit:]]{2}|&#?\w{2,8};)`)

// folded is a text in one spelling: in lower case, with its escapes decoded.
type folded struct {
	text    string
	offsets []int // in the original, of each byte and of the end; nil if they are the same
}

func (f folded) original(offset int) int {
	if f.offsets == nil {
		return offset
	}
	return f.offsets[offset]
}

func fold(text string) folded {
	needsDecoding := func(r rune) bool { return r >= utf8.RuneSelf || r == '\\' || r == '%' || r == '&' }
	if !strings.ContainsFunc(text, needsDecoding) {
		return folded{text: strings.ToLower(text)}
	}
	out := make([]byte, 0, len(text))
	offsets := make([]int, 0, len(text)+1)
	for at := 0; at < len(text); {
		character, size := decodeCharacter(text[at:])
		if utf8.ValidString(character) {
			for _, r := range character {
				out = utf8.AppendRune(out, unicode.ToLower(r))
			}
		} else {
			out = append(out, character...)
		}
		for len(offsets) < len(out) {
			offsets = append(offsets, at)
		}
		at += size
	}
	return folded{text: string(out), offsets: append(offsets, len(text))}
}

// unescaped decodes a text's escapes, and keeps its case.
func unescaped(text string) string {
	var out strings.Builder
	for text != "" {
		character, size := decodeCharacter(text)
		out.WriteString(character)
		text = text[size:]
	}
	return out.String()
}

// decodeCharacter returns the first character of a text, and the bytes that it takes there.
func decodeCharacter(text string) (character string, size int) {
	spelled := ""
	if strings.IndexByte(`\%&`, text[0]) >= 0 {
		spelled = escape().FindString(text)
	}
	switch {
	case spelled == "":
		_, size = utf8.DecodeRuneInString(text)
		return text[:size], size
	case spelled[0] == '&':
		character = html.UnescapeString(spelled)
		if utf8.RuneCountInString(character) > 1 { // no entity, but perhaps a name
			return "&", 1
		}
		return character, len(spelled)
	case spelled[0] == '%':
		character, _ = url.PathUnescape(spelled) // the pattern admits no bad escape
		return character, len(spelled)
	case strings.Contains(spelled, "u"):
		units := strings.ReplaceAll(strings.ReplaceAll(spelled, `\`, ""), "u", `\u`)
		quoted, _ := doc.ParseJSON(`"` + units + `"`)
		return quoted.Text(), len(spelled)
	}
	return spelled[len(spelled)-1:], len(spelled)
}
