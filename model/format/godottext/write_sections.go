package godottext

import (
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

var errNoSection = errors.New("the top of this file holds sections, which are objects; put the value in one")

// Append implements engine.Writer for a file of sections.
func (f *file) Append(out []byte, root *engine.Entry) ([]byte, error) {
	if root.Value.Kind() != doc.Object {
		return nil, errNoSection
	}
	if f.isResource && !root.Unchanged() {
		if err := checkReferences(root.Old.Value, root.Value); err != nil {
			return nil, err
		}
	}
	inSections := f.isResource
	block := textual.Block{
		Src:     f.Src,
		Model:   root.Old,
		Start:   f.Start,
		End:     f.end,
		Fresh:   textual.Spacing{Next: f.LineEnd + f.LineEnd},
		Repeats: f.isResource,
	}
	block.Write = func(out []byte, e *engine.Entry) ([]byte, error) {
		if isSection(e.Old) || !e.Old.Exists() && e.Value.Kind() == doc.Object {
			inSections = true
			return e.AppendTo(out, sectionWriter{f})
		}
		if inSections {
			return nil, &doc.PathError{Path: doc.Path{doc.Key(e.Key)}, Err: errNoSection}
		}
		return f.propertyWriter().write(out, e)
	}
	out, err := block.Append(append(out, f.Src[:f.Start]...), root)
	return append(out, f.Zeros...), err
}

func isSection(s engine.Stored) bool { return strings.HasPrefix(s.Text(), "[") }

var inBareKey = textual.SetOf("!#$%&'()*+,-./0123456789:<>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ^_`abcdefghijklmnopqrstuvwxyz|~")

func (f *file) propertyWriter() entryWriter {
	w := entryWriter{file: f, split: splitBy(scanner.propertyKey, "="), equals: "="}
	if f.isResource {
		w.equals = " = "
	}
	w.appendKey = func(out []byte, key string) ([]byte, error) {
		if inBareKey.Holds(key) {
			return append(out, key...), nil
		}
		return f.appendQuoted(out, key)
	}
	return w
}

type sectionWriter struct{ *file }

func (w sectionWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	if e.Value.Kind() != doc.Object {
		return nil, errNoSection
	}
	block := textual.Block{
		Src:     w.Src,
		Fresh:   textual.Spacing{First: w.LineEnd + w.LineEnd, Next: w.LineEnd, Inline: w.LineEnd},
		Outside: w.isAttribute,
		Write:   w.propertyWriter().write,
	}
	if model := textual.Model(e); isSection(model) {
		block.Model = model
		block.Start = w.headingEnds[model.Offset()]
		block.End = textual.End(model)
	}
	write := w.configHeading
	if w.isResource {
		write = w.resourceHeading
		block.Fresh.First = w.LineEnd
	}
	out, err := write(out, e)
	if err != nil {
		return nil, err
	}
	return block.Append(out, e)
}

func (w sectionWriter) isAttribute(e *engine.Entry) bool {
	return w.isResource && strings.HasPrefix(e.Key, attributeMark)
}

func (w sectionWriter) configHeading(out []byte, e *engine.Entry) ([]byte, error) {
	if textual.KeepsKey(e) {
		return append(out, w.Src[e.Old.Offset():w.headingEnds[e.Old.Offset()]]...), nil
	}
	if strings.ContainsAny(e.Key, "]\\\r\n\x00") || e.Key != strings.TrimSpace(e.Key) {
		return nil, errors.New(`the name of a section cannot have ], \, a line break, or space at either end`)
	}
	return append(out, "["+e.Key+"]"...), nil
}

func (w sectionWriter) resourceHeading(out []byte, section *engine.Entry) ([]byte, error) {
	appendName := func(out []byte, name string) ([]byte, error) {
		if !textual.InName.Holds(name) {
			return nil, fmt.Errorf("%.60q is not a name for a heading, which has letters, digits and _", name)
		}
		return append(out, name...), nil
	}
	attributes := entryWriter{file: w.file, split: splitBy(scanner.propertyKey, "="), equals: "="}
	attributes.appendKey = func(out []byte, key string) ([]byte, error) { return appendName(out, key[1:]) }
	out, err := appendName(append(out, '['), section.Key)
	for e := range section.Entries {
		if err != nil || !w.isAttribute(e) {
			continue
		}
		if !strings.HasPrefix(e.Like.Key, attributeMark) {
			e.Like = engine.Stored{}
		}
		out, err = attributes.write(append(out, ' '), e)
	}
	return append(out, ']'), err
}
