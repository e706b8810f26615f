package jsontext

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Some engines write JSON with quotes, keys or commas left out. Such a text is read by putting them in, and written by
// taking them out again. It opens only if that gives back its very bytes.

// unquotedSyntax is what one engine leaves out.
type unquotedSyntax struct {
	label string
	// keyless is true if an object may hold values with no key. They get the keys "0", "1" and so on.
	keyless bool
	// bareEnd returns the end of the token without quotes that starts a text, or 0 if none does.
	bareEnd func(text string, isKey bool) int
	// writesBare reports whether the engine leaves the quotes off a text that the file does not have yet.
	writesBare func(text string, isKey bool) bool
	// rules, if set, returns the engine's rules for edits of a document.
	rules func(original doc.Value) func(doc.Document) (doc.Document, error)
}

// token is a key or a string, spelled as JSON.
type token struct {
	quoted string
	isKey  bool
}

// unquotedBody is the habits of one file.
type unquotedBody struct {
	syntax   *unquotedSyntax
	isBare   map[token]bool // for each token of the file
	noCommas bool           // a line break parts two entries
	rules    func(doc.Document) (doc.Document, error)
}

func (s *unquotedSyntax) read(source codec.Source) (codec.Body, doc.Document, error) {
	start, _ := Start(source.Text)
	b, d, ok := s.parse(source.Text, start)
	if !ok || b.spell(d) != source.Text {
		return nil, d, codec.ErrOtherFormat
	}
	if s.rules != nil {
		b.rules = s.rules(d.Root)
	}
	NoteEncoding(&d, source.Layers)
	return b, d, nil
}

func (s *unquotedSyntax) parse(text string, start int) (*unquotedBody, doc.Document, bool) {
	q := quoter{text: text, at: start, body: &unquotedBody{syntax: s, isBare: map[token]bool{}}}
	q.out.Grow(len(text))
	q.out.WriteString(text[:start])
	if !q.value(0) {
		return nil, doc.Document{}, false
	}
	q.out.WriteString(text[q.at:])
	d, err := doc.ParseFrom(q.out.String(), start)
	return q.body, d, err == nil
}

// quoter copies a text as JSON.
type quoter struct {
	text string
	at   int
	out  strings.Builder
	body *unquotedBody
}

func (q *quoter) copyTo(end int) {
	q.out.WriteString(q.text[q.at:end])
	q.at = end
}

func (q *quoter) copySpace() { q.copyTo(doc.SkipSpace(q.text, q.at)) }

// take copies the next character if it is c.
func (q *quoter) take(c byte) bool {
	if q.at == len(q.text) || q.text[q.at] != c {
		return false
	}
	q.copyTo(q.at + 1)
	return true
}

func (q *quoter) value(depth int) bool {
	switch {
	case depth > doc.MaxDepth:
		return false
	case q.take('{'):
		return q.entries('}', depth)
	case q.take('['):
		return q.entries(']', depth)
	}
	return q.token(false)
}

func (q *quoter) entries(closer byte, depth int) bool {
	keyless := 0
	for q.copySpace(); !q.take(closer); q.copySpace() {
		if closer == '}' && q.body.syntax.keyless && !q.atQuotedKey() {
			q.out.WriteString(`"` + strconv.Itoa(keyless) + `": `)
			keyless++
		} else if closer == '}' && !q.key() {
			return false
		}
		if !q.value(depth+1) || !q.separator(closer) {
			return false
		}
	}
	return true
}

func (q *quoter) atQuotedKey() bool {
	end := quotedEnd(q.text, q.at)
	return end > q.at && strings.HasPrefix(q.text[doc.SkipSpace(q.text, end):], ":")
}

func (q *quoter) key() bool {
	if !q.token(true) {
		return false
	}
	q.copySpace()
	if !q.take(':') {
		return false
	}
	q.copySpace()
	return true
}

// separator copies the comma after an entry, or supplies one before a line break.
func (q *quoter) separator(closer byte) bool {
	next := doc.SkipSpace(q.text, q.at)
	switch {
	case next == len(q.text):
		return false
	case q.text[next] == closer:
		return true
	case q.text[next] == ',':
		q.copyTo(next + 1)
		return true
	}
	q.out.WriteByte(',')
	q.body.noCommas = true
	return !q.body.syntax.keyless && startsLineBreak(q.text[q.at:])
}

func (q *quoter) token(isKey bool) bool {
	if end := quotedEnd(q.text, q.at); end > q.at {
		q.body.isBare[token{quoted: q.text[q.at:end], isKey: isKey}] = false
		q.copyTo(end)
		return true
	}
	bare := q.text[q.at : q.at+q.body.syntax.bareEnd(q.text[q.at:], isKey)]
	if !isKey && isLiteral(bare) {
		q.copyTo(q.at + len(bare))
		return true
	}
	quoted := `"` + strings.ReplaceAll(bare, `"`, `\"`) + `"`
	q.body.isBare[token{quoted: quoted, isKey: isKey}] = true
	q.out.WriteString(quoted)
	q.at += len(bare)
	return bare != ""
}

// isLiteral reports whether a token is a number, a boolean or null.
func isLiteral(bare string) bool {
	return json.Valid(blob.Bytes(bare)) || bare == "NaN" || bare == "Infinity" || bare == "-Infinity"
}

// quotedEnd returns the end of the string that starts at an offset, or that offset if none does.
func quotedEnd(text string, start int) int {
	if !strings.HasPrefix(text[start:], `"`) {
		return start
	}
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return start
}

func startsLineBreak(text string) bool {
	return strings.HasPrefix(text, "\n") || strings.HasPrefix(text, "\r\n")
}

// spell is the inverse of parse.
func (b *unquotedBody) spell(d doc.Document) string {
	text := d.Root.Raw()
	var out strings.Builder
	out.Grow(d.Size())
	out.WriteString(d.Lead)
	for at := 0; at < len(text); {
		end := quotedEnd(text, at)
		if end == at {
			end = max(at+1, doc.SkipSpace(text, at))
			if text[at] != ',' || !b.noCommas || !startsLineBreak(text[end:]) {
				out.WriteString(text[at:end])
			}
			at = end
			continue
		}
		next := doc.SkipSpace(text, end)
		t := token{quoted: text[at:end], isKey: strings.HasPrefix(text[next:], ":")}
		at = end
		if t.isKey && b.syntax.keyless && isNumbered(t) {
			at = doc.SkipSpace(text, next+len(":"))
		} else {
			out.WriteString(b.spellToken(t))
		}
	}
	out.WriteString(d.Tail)
	return out.String()
}

func isNumbered(t token) bool {
	_, err := strconv.ParseUint(t.quoted[1:len(t.quoted)-1], 10, 31)
	return err == nil
}

func (b *unquotedBody) spellToken(t token) string {
	bare := strings.ReplaceAll(t.quoted[1:len(t.quoted)-1], `\"`, `"`)
	isBare, known := b.isBare[t]
	if isBare || !known && b.syntax.writesBare(bare, t.isKey) {
		return bare
	}
	return t.quoted
}

func (b *unquotedBody) Describe() codec.Info { return codec.Info{Label: b.syntax.label} }

func (b *unquotedBody) Seal(d doc.Document) (doc.Document, error) {
	d, err := jsonBody{rules: b.rules}.Seal(d)
	if err != nil {
		return d, err
	}
	_, sealed, ok := b.syntax.parse(b.spell(d), len(d.Lead))
	if !ok {
		return d, codec.CannotHold("a key or a value cannot be written as %s", b.syntax.label)
	}
	return d.With(sealed.Root), nil
}

func (b *unquotedBody) Write(w io.Writer, d doc.Document) error {
	return codec.WriteStrings(w, b.spell(d))
}

func (b *unquotedBody) Redacted(func(string) string, []doc.Path) (codec.Body, error) { return b, nil }
