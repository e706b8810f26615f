package confignode

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

var (
	inKey  = textual.AllBut("={}/\r\n")
	inText = textual.AllBut("{}/\r\n")
)

type scanner struct{ *textual.Scanner }

func (s scanner) gap() {
	for s.While(textual.Spaces); s.Take("//"); s.While(textual.Spaces) {
		s.LineComment()
	}
}

// text passes the bytes of a set and single slashes, but not the blanks after them.
func (s scanner) text(set *textual.Set) string {
	start := s.At
	for s.While(set); s.Peek() == '/' && !s.Has("//"); s.While(set) {
		s.At++
	}
	text := strings.TrimRight(s.Src[start:s.At], " \t")
	s.At = start + len(text)
	return text
}

// lead passes an entry up to its text or past its brace, and reports which.
func (s scanner) lead() (key string, isNode bool, err error) {
	key = s.text(inKey)
	s.While(textual.Blanks)
	if s.Take("=") {
		s.While(textual.Blanks)
		return key, false, nil
	}
	s.gap()
	if !s.Take("{") {
		return "", false, s.Fail("expected = or {")
	}
	return key, true, nil
}

type reader struct {
	scanner
	b *engine.Builder
}

func parse(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	r := reader{scanner: scanner{s}, b: b}
	r.gap()
	f := &file{r.Source(r.At)}
	b.Repeats(r.At)
	for ; !r.AtEnd(); r.gap() {
		if err := r.entry(true); err != nil {
			return nil, "", err
		}
	}
	return f, "", r.NoHole()
}

func (r reader) entry(mayBeLast bool) error {
	start := r.At
	key, isNode, err := r.lead()
	if err != nil {
		return err
	}
	if err := r.b.Begin(key, start); err != nil {
		return err
	}
	if isNode {
		err = r.node()
	} else {
		err = r.value(mayBeLast)
	}
	if err != nil {
		return err
	}
	r.b.End(r.At, doc.Repeats)
	return nil
}

func (r reader) node() error {
	r.b.Repeats(r.At)
	for r.gap(); !r.Take("}"); r.gap() {
		if err := r.entry(false); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) value(mayBeLast bool) error {
	text := r.text(inText)
	isLast := strings.TrimLeft(r.Rest(), " \t") == ""
	switch {
	case isLast && (!mayBeLast || r.NoHole() != nil):
		return r.EndsEarly() // the text may have lost its end
	case text == "True" || text == "False" || text == "true" || text == "false":
		r.b.Bool(text[0] == 'T' || text[0] == 't')
	case engine.IsNumber(text):
		r.b.JSON(text)
	default:
		r.b.Text(text)
	}
	return nil
}
