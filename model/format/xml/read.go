package xml

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
)

// Read implements engine.Codec. The document is an object whose one member is the root element.
func (Codec) Read(src string, b *engine.Builder) (engine.Writer, error) {
	r := reader{scanner: newScanner(src), b: b}
	if err := r.file(len(src)); err != nil {
		return nil, r.orOtherFormat(err)
	}
	return fileWriter{newHabits(src)}, nil
}

type reader struct {
	scanner
	b *engine.Builder
}

func (r *reader) file(size int) error {
	if err := r.b.Begin("", 0); err != nil {
		return err
	}
	if err := r.prolog(); err != nil {
		return err
	}
	r.b.Object(r.at)
	if err := r.element(); err != nil {
		return err
	}
	r.b.End(size, "")
	return r.epilog()
}

func (r *reader) element() error {
	start := r.at
	r.at++
	name, err := r.name()
	if err != nil {
		return err
	}
	if text, ok := r.plainText(name); ok {
		return r.b.Scalar(name, start, r.at, text, isJSON(text), elementType)
	}
	if err := r.b.Begin(name, start); err != nil {
		return err
	}
	hasAttributes := false
	if r.peek(0) != '>' {
		hasAttributes, err = r.attributes(name)
		if err != nil {
			return err
		}
	}
	selfClosing, err := r.endOfTag()
	if err != nil {
		return err
	}
	if selfClosing {
		if !hasAttributes {
			r.b.Text("")
		}
		r.b.End(r.at, elementType)
		return nil
	}
	return r.inside(name, hasAttributes)
}

var inPlainText = allBytesBut(' ', "<&")

// plainText reads the rest of the commonest element, which has one line of text and no attribute, escape or comment.
// For any other it reads nothing. See BenchmarkOpen.
func (r *reader) plainText(name string) (string, bool) {
	rest := r.src[r.at:]
	if rest[0] != '>' {
		return "", false
	}
	size := 1 + countOf(&inPlainText, rest[1:])
	end := size + len("</>") + len(name)
	if end > len(rest) || rest[size:size+2] != "</" || rest[size+2:end-1] != name || rest[end-1] != '>' {
		return "", false
	}
	r.at += end
	return rest[1:size], true
}

func isJSON(text string) bool { return text == "true" || text == "false" || engine.IsNumber(text) }

// attributes reads those of a tag, and reports whether it has any. The mark of a null alone makes the element null.
func (r *reader) attributes(element string) (found bool, err error) {
	for {
		gap := r.at
		a, err := r.attribute()
		if err != nil || a.name == "" {
			return found, err
		}
		if !found && marksNull(a) && r.endsEmpty(element) {
			r.b.Null()
			r.space()
			return true, nil
		}
		if !found {
			r.b.Repeats(gap)
			found = true
		}
		if err := r.b.Begin(a.name, a.start); err != nil {
			return true, err
		}
		r.b.End(r.at, r.scalar(a.value, attributeType))
	}
}

// marksNull knows the attributes of .NET and of RimWorld.
func marksNull(a attribute) bool {
	return a.value == "true" && strings.HasSuffix(a.name, ":nil") || a.value == "True" && a.name == "IsNull"
}

// endsEmpty reports whether the element has nothing more in it.
func (r *reader) endsEmpty(name string) bool {
	ahead := r.scanner
	ahead.space()
	return ahead.has("/>") || ahead.has("></"+name+">")
}

// inside reads an element from the end of its start tag on.
func (r *reader) inside(name string, isObject bool) error {
	start := r.at
	content, err := r.content()
	if err != nil {
		return err
	}
	typeName := elementType
	switch {
	case !r.atEndTag():
		if !isObject {
			r.b.Repeats(start)
		}
		r.b.Skip(start)
		err = r.children(content)
	case isObject && !isLayout(content):
		r.b.Skip(start)
		err = r.textEntry(content)
	case isObject:
	case isLayout(content):
		r.b.Text("")
	default:
		typeName = r.scalar(content, elementType)
	}
	if err != nil {
		return err
	}
	if err := r.endTag(name); err != nil {
		return err
	}
	r.b.End(r.at, typeName)
	return nil
}

// children reads elements up to the end tag, and any text between them. The content before the first has been read.
func (r *reader) children(content string) (err error) {
	for {
		if content != "" && !isBlank(content) {
			if err := r.textEntry(content); err != nil {
				return err
			}
		}
		if r.atEndTag() {
			return nil
		}
		if err := r.element(); err != nil {
			return err
		}
		content = ""
		if r.atTag() {
			continue
		}
		content, err = r.content()
		if err != nil {
			return err
		}
	}
}

// textEntry makes a member of the content that has just been read.
func (r *reader) textEntry(content string) error {
	if err := r.b.Begin(textKey, r.at-len(content)); err != nil {
		return err
	}
	r.b.End(r.at, r.scalar(content, elementType))
	return nil
}

// scalar gives the entry its value, and returns its type. Text that is exactly a JSON number or boolean is one.
func (r *reader) scalar(raw, typeName string) string {
	if isJSON(raw) {
		r.b.JSON(raw)
		return typeName
	}
	text, hasEntities := decode(raw, typeName == elementType)
	r.b.Text(text)
	if hasEntities {
		return typeName + withEntities
	}
	return typeName
}
