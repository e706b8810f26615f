package godottext

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/wrap/blob"
)

// attributeMark starts the key of what a resource's heading says, which keeps it apart from a property of that name.
const attributeMark = "@"

func parseConfig(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	r := newReader(s, b)
	r.file.mayBeINI = mayBeINI(r.Src)
	b.Object(r.At)
	if err := r.properties(); err != nil {
		return nil, "", err
	}
	return r.sections()
}

func parseResource(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	r := newReader(s, b)
	r.file.isResource = true
	b.Repeats(r.At)
	return r.sections()
}

func (r *reader) sections() (engine.Writer, string, error) {
	if strings.HasPrefix(r.Src, blob.BOM) {
		r.b.Field("Byte order mark", "Godot writes none, and misreads the heading after one")
	}
	r.file.headingEnds = map[int]int{}
	hasMain := r.Has("[gd_scene") || !r.file.isResource
	for r.gap(); !r.AtEnd(); r.gap() {
		hasMain = hasMain || r.Has("[resource")
		if err := r.section(); err != nil {
			return nil, "", err
		}
	}
	if !hasMain {
		return nil, "", r.EndsEarly()
	}
	return r.file, "", r.NoHole()
}

func (r *reader) section() error {
	start := r.At
	name, err := r.heading(r.file.isResource)
	if err != nil {
		return err
	}
	if err := r.b.Begin(name, start); err != nil {
		return err
	}
	mark := r.b.Mark()
	r.b.Object(r.At)
	typeName := sectionType
	if r.file.isResource {
		typeName = doc.Repeats
		err = r.attributes()
	}
	if err != nil {
		r.b.Reset(mark) // a salvage must keep no part of a heading
		return err
	}
	r.b.Skip(r.At)
	r.file.headingEnds[start] = r.At
	if err := r.properties(); err != nil {
		return err
	}
	r.b.End(r.At, typeName)
	return nil
}

var inSectionName = textual.AllBut("]\r\n")

// heading passes that of a ConfigFile, or that of a resource up to its attributes. It returns the name.
func (s scanner) heading(isResource bool) (string, error) {
	if err := s.Expect("["); err != nil {
		return "", err
	}
	start := s.At
	if isResource {
		if s.While(textual.InName) == "" {
			return "", s.Fail("expected a name")
		}
		return s.Src[start:s.At], nil
	}
	for strings.HasSuffix(s.While(inSectionName), `\`) && s.Has("]") {
		s.At++
	}
	name := strings.ReplaceAll(s.Src[start:s.At], `\]`, "]")
	return strings.Trim(name, " \t"), s.Expect("]")
}

func (r *reader) attributes() error {
	for r.gap(); !r.Take("]"); r.gap() {
		start := r.At
		name := r.While(textual.InName)
		if name == "" {
			return r.Fail("expected a name or ]")
		}
		if err := r.symbol("="); err != nil {
			return err
		}
		if err := r.entry(attributeMark+name, start); err != nil {
			return err
		}
	}
	return nil
}

// properties reads up to the next heading, and stops at the end of the last property.
func (r *reader) properties() error {
	for {
		end := r.At
		r.gap()
		if r.AtEnd() || r.Has("[") {
			r.At = end
			return nil
		}
		start := r.At
		key, err := r.propertyKey()
		if err != nil {
			return err
		}
		if r.file.isResource && strings.HasPrefix(key, attributeMark) {
			return r.Fail("the name of a property cannot start with %s", attributeMark)
		}
		if err := r.symbol("="); err != nil {
			return err
		}
		if r.NoHole() != nil && inWord.Holds(r.Rest()) {
			return r.EndsEarly() // a number may have lost digits
		}
		if err := r.entry(key, start); err != nil {
			return err
		}
	}
}

var inPropertyKey = textual.AllBut("={}\"\r\n;")

func (s scanner) propertyKey() (string, error) {
	if s.Has(`"`) {
		return s.quoted()
	}
	start := s.At
	key := strings.TrimRight(s.While(inPropertyKey), " \t")
	if key == "" || !s.Has("=") {
		return "", s.Fail("expected a key and =")
	}
	s.At = start + len(key)
	return key, nil
}
