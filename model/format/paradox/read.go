package paradox

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	commentMarks = textual.SetOf("#")
	inWord       = textual.AllBut(blob.Spaces + "={}\"#\x00")
	plainText    = textual.AllBut(`"\`)
	unescaper    = strings.NewReplacer(`\\`, `\`, `\"`, `"`, "\r\n", "\n")
)

// scanner reads the tokens.
type scanner struct{ *textual.Scanner }

func (s scanner) gap() { s.Gap(commentMarks) }

// token passes a word or a string, and returns it as spelled.
func (s scanner) token() (string, error) {
	start := s.At
	if s.Peek() != '"' {
		return s.While(inWord), nil
	}
	s.At++
	for s.While(plainText); s.Peek() == '\\' && s.At+1 < len(s.Src); s.While(plainText) {
		s.At += 2
	}
	if !s.Take(`"`) {
		return "", s.EndsEarly()
	}
	return s.Src[start:s.At], nil
}

// key passes a key and its =. Before a brace, some games leave the = out. For an item without a key it passes nothing.
func (s scanner) key() (spelled string, found bool, err error) {
	start := s.At
	spelled, err = s.token()
	if s.Peek() == '{' && spelled != "" && !tags[spelled] {
		return spelled, true, nil
	}
	s.gap()
	if err == nil && s.Peek() == '=' {
		s.At++
		s.gap()
		return spelled, true, nil
	}
	s.At = start
	return "", false, err
}

type reader struct {
	scanner
	b     *engine.Builder
	file  *file
	mixed map[int]bool // where each block starts that has a key only after an item without one
	depth int
	// misread is true if a block that is too deep to read again has been taken for a list.
	misread bool
}

// deepestReread bounds how often blocks inside each other are read again. Past it, the whole file is read again, once.
const deepestReread = 16

func parse(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	f := new(file)
	r := reader{scanner: scanner{s}, b: b, file: f, mixed: map[int]bool{}}
	f.header = header().FindString(textual.Head(r.Rest()))
	f.isWindows1252 = f.header == "EU4txt" || f.header == "CK2txt" || !utf8.ValidString(s.Src)
	r.At += len(f.header)
	r.gap()
	f.Source = r.Source(r.At)
	mark := b.Mark()
	err := r.root()
	if err == nil && r.misread {
		b.Reset(mark)
		r.At = f.Start
		err = r.root()
	}
	if r.atLastBrace() && blob.IsASCII(s.Src) {
		f.isWindows1252 = true // as in all the older games
	}
	return f, "", err
}

func (r *reader) root() error {
	r.b.Repeats(r.At)
	for ; !r.AtEnd() && !r.atLastBrace(); r.gap() {
		start := r.At
		key, found, err := r.key()
		if err == nil && !found {
			err = r.Fail("expected a key and =")
		}
		if err == nil {
			err = r.entry(r.text(key), start, doc.Repeats)
		}
		if err != nil {
			return err
		}
	}
	r.file.end = r.At
	return r.NoHole()
}

// atLastBrace knows that the older games end with a brace that nothing has opened. Those before Crusader Kings II have
// no header, and start with the date.
func (r *reader) atLastBrace() bool {
	isOlder := r.file.header == "CK2txt" || r.file.header == "" && strings.HasPrefix(r.Src[r.file.Start:], "date=")
	return isOlder && r.Has("}") && strings.TrimSpace(r.Rest()) == "}"
}

// text returns what a token stands for.
func (r *reader) text(token string) string {
	if strings.HasPrefix(token, `"`) {
		token = token[1 : len(token)-1]
		if strings.ContainsAny(token, "\\\r") {
			token = unescaper.Replace(token)
		}
	}
	if r.file.isWindows1252 && !blob.IsASCII(token) {
		token, _ = charmap.Windows1252.NewDecoder().String(token) // it takes any bytes
	}
	return token
}

// entry reads a value, whose type is to start with a prefix.
func (r *reader) entry(key string, start int, typePrefix string) error {
	if err := r.b.Begin(key, start); err != nil {
		return err
	}
	typeName, err := r.value()
	if err != nil {
		return err
	}
	if typeName != doc.Either {
		typeName = typePrefix + typeName
	}
	r.b.End(r.At, typeName)
	return nil
}

// value gives the entry its value, and returns its type.
func (r *reader) value() (string, error) {
	if tag, ok := r.opening(); ok {
		typeName, err := r.block()
		if tag != "" {
			typeName = tag
		}
		return typeName, err
	}
	token, err := r.token()
	switch {
	case err != nil:
		return "", err
	case token == "" || r.AtEnd() && token[0] != '"' && (r.depth > 0 || r.NoHole() != nil):
		return "", r.Fail("expected a value") // or a word may have lost its end
	case token[0] == '"':
		r.b.Text(r.text(token))
	case token == "yes" || token == "no":
		r.b.Bool(token == "yes")
	case engine.IsNumber(token):
		r.b.JSON(token)
	default:
		r.b.Text(r.text(token))
		return wordType, nil
	}
	return "", nil
}

// opening passes the brace that starts a block, and returns any tag before it.
func (s scanner) opening() (tag string, found bool) {
	start := s.At
	tag = s.While(inWord)
	if len(tag) >= len("rgb") && len(tag) <= len("hsv360") && tags[tag] {
		s.gap()
	} else {
		s.At = start
	}
	if s.Peek() != '{' {
		s.At = start
		return "", false
	}
	s.At++
	return tag, true
}

// block reads from after a brace. It goes by the first entry, and starts again if a list turns out to have a key.
func (r *reader) block() (string, error) {
	content := r.At
	mark := r.b.Mark()
	r.gap()
	first := r.At
	if r.Take("}") {
		r.b.Object(content)
		return doc.Either, nil
	}
	_, isObject, _ := r.key() // a fault is met again below
	r.At = first
	r.depth++
	defer func() { r.depth-- }()
	if !isObject && !r.mixed[content] {
		r.b.List(content)
		isList, err := r.items()
		if isList || err != nil {
			return listType, err
		}
		r.mixed[content] = true
		if r.depth > deepestReread {
			r.misread = true
			return "", r.members()
		}
		r.b.Reset(mark)
		r.At = first
	}
	r.b.Repeats(content)
	return "", r.members()
}

// items reads a list, and reports false if it meets a key.
func (r *reader) items() (bool, error) {
	for ; !r.Take("}"); r.gap() {
		start := r.At
		_, hasKey, err := r.key()
		if hasKey || err != nil {
			r.At = start
			return false, err
		}
		if err := r.entry("", r.At, ""); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (r *reader) members() error {
	for ; !r.Take("}"); r.gap() {
		start := r.At
		spelled, hasKey, err := r.key()
		if err != nil {
			return err
		}
		key := itemKey
		if hasKey {
			key = r.text(spelled)
		} else if r.isLastWord() {
			return r.EndsEarly()
		}
		if err := r.entry(key, start, doc.Repeats); err != nil {
			return err
		}
	}
	return nil
}

// isLastWord reports whether the text stops after one more token, which may be a key that has lost its value.
func (s scanner) isLastWord() bool {
	ahead := scanner{textual.ScannerAt(s.Src, s.At)}
	_, _ = ahead.token() // it has been read before
	ahead.gap()
	return ahead.AtEnd()
}
