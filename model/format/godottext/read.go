package godottext

import (
	"cmp"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// file is what the writer knows of the text that was read.
type file struct {
	textual.Source
	end      int  // of the root's content
	isPadded bool // Godot 3 puts spaces inside brackets

	mayBeINI    bool
	isResource  bool
	headingEnds map[int]int // by where they start
}

type reader struct {
	scanner
	b       *engine.Builder
	file    *file
	isGodot bool // it has met a value that only Godot writes
}

func newReader(s *textual.Scanner, b *engine.Builder) *reader {
	r := &reader{scanner: scanner{s}, b: b}
	r.gap()
	r.file = &file{Source: s.Source(r.At), end: len(s.Src)}
	return r
}

// parseValue reads a text that is one value.
func parseValue(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	return newReader(s, b).wholeValue()
}

// parseVariant is parseValue, but leaves to JSON what JSON could hold.
func parseVariant(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	r := newReader(s, b)
	w, typeName, err := r.wholeValue()
	if !r.isGodot {
		return nil, "", codec.ErrOtherFormat
	}
	return w, typeName, err
}

func (r *reader) wholeValue() (engine.Writer, string, error) {
	typeName, err := r.value()
	if err != nil {
		return nil, "", err
	}
	r.file.end = r.At
	r.gap()
	return variantWriter{r.file}, typeName, r.Ended()
}

// entry reads the value of an entry that starts at an offset.
func (r *reader) entry(key string, start int) error {
	if err := r.b.Begin(key, start); err != nil {
		return err
	}
	typeName, err := r.value()
	if err != nil {
		return err
	}
	r.b.End(r.At, typeName)
	return nil
}

// value gives the entry its value, and returns its type.
func (r *reader) value() (string, error) {
	l, err := r.literal()
	switch {
	case err != nil:
		return "", err
	case l.isString:
		r.b.Text(l.text)
		l.typeName = cmp.Or(l.typeName, doc.Plain)
	case l.exists():
		r.b.JSON(l.text)
	default:
		return r.container()
	}
	r.isGodot = r.isGodot || isGodots(l.typeName)
	return l.typeName, nil
}

func (r *reader) container() (string, error) {
	o, err := r.opening()
	if err != nil {
		return "", err
	}
	r.isGodot = r.isGodot || isGodots(o.typeName)
	mark := r.b.Mark()
	if o.hasKeys {
		r.b.Object(r.At)
	} else {
		r.b.List(r.At)
		r.file.isPadded = r.file.isPadded || r.Has(" ")
	}
	sort, err := r.entries(o)
	if err != nil {
		if s, _ := shapeOf(o.typeName); s.count > 0 || s.stride > 0 {
			r.b.Reset(mark) // Godot refuses half a vector, so a salvage must keep none of it
		}
		return "", err
	}
	if len(o.closers) > 1 {
		r.While(textual.Spaces)
		err = r.Expect(o.closers[1:])
	}
	return cmp.Or(sort.addTo(o.typeName), doc.Plain), err
}

// entries reads up to a container's closing bracket.
func (r *reader) entries(o opening) (sort keySort, err error) {
	for count, more := 0, true; ; count++ {
		r.gap()
		if r.Take(o.closers[:1]) {
			return sort, nil
		}
		if !more {
			return sort, r.Fail("expected a comma or %c", o.closers[0])
		}
		start := r.At
		shown := ""
		if o.hasKeys {
			k, err := r.pairKey()
			if err != nil {
				return sort, err
			}
			if count == 0 {
				sort = k.sort()
			}
			shown = k.shown(sort)
		}
		if inWord.Holds(r.Rest()) {
			return sort, r.EndsEarly() // a number may have lost digits
		}
		if err := r.entry(shown, start); err != nil {
			return sort, err
		}
		more = r.separator() != ""
		r.b.Skip(r.At)
	}
}

// pairKey reads a key and its colon.
func (r *reader) pairKey() (key, error) {
	k, err := r.key()
	if err != nil {
		return k, err
	}
	name, _, _ := strings.Cut(k.spelled, "(")
	r.isGodot = r.isGodot || isGodots(k.typeName) || isGodots(name)
	return k, r.symbol(":")
}
