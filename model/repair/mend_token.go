package repair

import (
	"regexp"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

var (
	// The contents of a string in single or curly quotes, up to the quote that its place shows to be the last.
	oddlyQuoted = lazy.Regexp(`^(?:['‘’]((?:[^\\\n]|\\.)*?)['‘’]|[“”„]((?:[^\\\n]|\\.)*?)["“”])[ \t]*(?:[:,}\]\r\n]|$)`)
	// A string that lost its closing quote runs on over the punctuation that follows it.
	openValue = lazy.Regexp(`^"((?:[^"\\\n]|\\.)*?)(”?)(?:[}\]\s]*,[\s{\[]*"|[ \t\r]*\n[}\]\s]*$)`)
	openKey   = lazy.Regexp(`^"([^"\\\n:]*?)(”?)\s*:`)
	// Text that lost its opening quote, or both.
	unopened = lazy.Regexp(`^([^"\\\n:,{}\[\]][^"\\\n:,{}\[\]]*)"\s*[:,}\]]`)
	unquoted = lazy.Regexp(`^(\pL[\pL\pN_ .'-]*?)\s*[,}\]\n]`)

	looseNumber = lazy.Regexp(`^(?:\+|(-))?0*(\d*)(?:\.(\d*))?$`)
	otherWords  = map[string]string{"true": "true", "false": "false", "null": "null", "none": "null", "nil": "null"}
)

// longestTyped bounds the text that one slip of a person's can spoil.
const longestTyped = 4096

// match applies pattern at the walker's place.
func (m *mender) match(pattern *regexp.Regexp) []string {
	return pattern.FindStringSubmatch(m.text[m.at:min(len(m.text), m.at+longestTyped)])
}

// respell replaces the size bytes at the walker's place and moves past them.
func (m *mender) respell(size int, with, slip string) string {
	m.fix(m.at, m.at+size, with, slip)
	m.at += size
	return with
}

var requote = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`)

// quotes mends a string's quotation marks and returns it, or "". open finds one that lost its closing quote.
func (m *mender) quotes(open *regexp.Regexp) string {
	if found := m.match(oddlyQuoted()); found != nil {
		size := len(strings.TrimRight(found[0], ":,}]"+blank))
		return m.respell(size, `"`+requote.Replace(found[1]+found[2])+`"`, "single or curly quotes stood for straight double ones")
	}
	if found := m.match(open); found != nil {
		return m.respell(1+len(found[1])+len(found[2]), `"`+found[1]+`"`, "a closing quote was missing")
	}
	if found := m.match(unopened()); found != nil {
		return m.respell(len(found[1])+1, `"`+found[1]+`"`, "an opening quote was missing")
	}
	return ""
}

// key mends a key that no colon follows. If valid, a token ends at end.
func (m *mender) key(end int, valid bool) bool {
	f := m.top()
	if f.key = m.quotes(openKey()); f.key == "" {
		if !valid {
			return false
		}
		f.key, m.at = m.text[m.at:end], end
	}
	switch end = m.at; m.next() {
	case ':':
		m.at++
	case '=':
		m.respell(1, ":", "an equals sign stood for a colon")
	case ',', '}', ']':
		return false
	default:
		m.fix(end, end, ":", "a colon was missing")
	}
	return true
}

// value mends a scalar that is invalid or that the wrong thing follows. If valid, a token ends at end.
func (m *mender) value(end int, valid bool) bool {
	if len(m.stack) == 0 {
		return false
	}
	after, at := m.peek(end)
	switch {
	case valid && after == ':' && m.text[m.at] == '"':
		// It is a key, of an object that lost its bracket.
		m.fix(m.at, m.at, "{", "an opening { was missing")
		return m.push(true, m.at)
	case valid && m.lacksComma(end, at):
		m.at = end
	case m.quotes(openValue()) == "" && !m.word():
		return false
	}
	m.complete(m.at)
	return true
}

// lacksComma reports whether the token that ends at end is whole, and another entry starts at next.
func (m *mender) lacksComma(end, next int) bool {
	if next == len(m.text) {
		return false
	}
	switch c := m.text[next]; {
	case c == ';':
		return true
	case next > end:
		return m.text[m.at] != '"' || !strings.Contains(m.text[m.at:end], "\n")
	case c != '"':
		return false
	}
	// With no space between, only a whole key or element after it tells this from a missing quote.
	_, size, err := doc.ParseValue(m.text[next:], 0)
	after, _ := m.peek(next + size)
	return err == nil && (after == ':' || !m.top().object && (after == ',' || after == ']'))
}

// word mends a number or word that JSON spells another way, and text with no quotes.
func (m *mender) word() bool {
	word := m.text[m.at:m.bareEnd()]
	if spelled, ok := otherWords[strings.ToLower(word)]; ok && spelled != word {
		m.respell(len(word), spelled, word+" stood for "+spelled)
		return true
	}
	if parts := looseNumber().FindStringSubmatch(word); parts != nil && strings.ContainsAny(word, "0123456789") {
		spelled := parts[1] + max(parts[2], "0")
		if strings.Contains(word, ".") {
			spelled += "." + max(parts[3], "0")
		}
		if spelled == word {
			return false
		}
		m.respell(len(word), spelled, word+" stood for "+spelled)
		return true
	}
	found := m.match(unquoted())
	if found == nil || isPartOfWord(found[1]) {
		return false
	}
	m.respell(len(found[1]), `"`+found[1]+`"`, "a text had no quotes")
	return true
}

// isPartOfWord is true of what is more likely a mistyped true, false or null than a text.
func isPartOfWord(text string) bool {
	for _, word := range []string{"true", "false", "null"} {
		if strings.HasPrefix(word, text) || strings.HasPrefix(text, word) {
			return true
		}
	}
	return false
}
