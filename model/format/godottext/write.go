package godottext

import (
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// variantWriter writes a file that is one value.
type variantWriter struct{ *file }

func (w variantWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	if !e.Value.IsContainer() && !textual.Keeps(e) {
		return nil, errors.New("this file must stay a dictionary or an array")
	}
	out, err := w.value(append(out, w.Src[:w.Start]...), e, func(engine.Stored) (int, int) { return w.Start, w.end })
	out = append(out, w.Src[w.end:]...)
	return append(out, w.Zeros...), err
}

// locator returns where the value of a stored entry lies.
type locator func(engine.Stored) (start, end int)

// splitter takes the bytes of a stored entry apart.
type splitter func(engine.Stored) textual.Parts

func (split splitter) locate(s engine.Stored) (start, end int) {
	return textual.End(s) - len(split(s).Value), textual.End(s)
}

func splitItem(s engine.Stored) textual.Parts { return textual.Parts{Value: s.Text()} }

// splitBy makes a splitter of a way to pass a key, and the sign after it.
func splitBy[K any](passKey func(scanner) (K, error), sign string) splitter {
	return func(stored engine.Stored) textual.Parts {
		s := scannerAt(stored.Text(), 0)
		_, _ = passKey(s) // the entry has been read before
		keyEnd := s.At
		_ = s.symbol(sign)
		return textual.Parts{Key: s.Src[:keyEnd], Equals: s.Src[keyEnd:s.At], Value: s.Rest()}
	}
}

// entryWriter writes an entry of any container.
type entryWriter struct {
	*file
	split     splitter
	appendKey func(out []byte, key string) ([]byte, error) // nil in a list
	equals    string
	element   element
}

func (w entryWriter) write(out []byte, e *engine.Entry) ([]byte, error) { return e.AppendTo(out, w) }

func (w entryWriter) Append(out []byte, e *engine.Entry) (_ []byte, err error) {
	if !doc.SameBytes(e.Value, e.Old.Value) {
		e.Value, err = w.element.fit(e.Value)
		if err != nil {
			return nil, err
		}
	}
	parts := w.split(textual.Template(e))
	if textual.KeepsKey(e) {
		out = append(out, parts.Key+parts.Equals...)
	} else if w.appendKey != nil {
		out, err = w.appendKey(out, e.Key)
		out = append(out, parts.EqualsOr(w.equals)...)
	}
	if err != nil {
		return nil, err
	}
	return w.value(out, e, w.split.locate)
}

func (f *file) value(out []byte, e *engine.Entry, locate locator) ([]byte, error) {
	v := e.Value
	typeName := v.Type()
	switch {
	case v.IsContainer():
		return f.container(out, e, locate)
	case textual.Keeps(e):
		start, end := locate(e.Old)
		return append(out, f.Src[start:end]...), nil
	case v.Raw() == "NaN" && f.isPadded && isConstructor(e.Parent.Value.Type()):
		return nil, errors.New("Godot 3 may not read NaN inside a constructor")
	case v.Kind() == doc.String && signs[typeName] != "":
		return f.appendQuoted(append(out, typeName...), v.Text())
	case v.Kind() == doc.String && holdsOne[typeName] != nil, v.IsInteger() && isReference(typeName):
		out, err := f.plain(append(out, typeName+"("+f.padding(typeName)...), v)
		return append(out, f.padding(typeName)+")"...), err
	}
	return f.plain(out, v)
}

// padding returns the space inside the brackets of a constructor or an array.
func (f *file) padding(typeName string) string {
	if f.isPadded && typeName != "NodePath" {
		return " "
	}
	return ""
}

func (f *file) plain(out []byte, v doc.Value) ([]byte, error) {
	number, _ := v.Float()
	switch {
	case v.Kind() == doc.String:
		return f.appendQuoted(out, v.Text())
	case v.IsInteger():
		_, err := fitInt64(v)
		return append(out, v.Raw()...), err
	case math.IsNaN(number):
		return append(out, "nan"...), nil
	case math.IsInf(number, 1):
		return append(out, infinity...), nil
	case math.IsInf(number, -1):
		return append(out, "-"+infinity...), nil
	}
	return append(out, strings.ToLower(v.Raw())...), nil
}

var (
	escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", `\r`)
	// In a file with CR LF, a raw line break would be read with its CR.
	lineEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", `\r`, "\n", `\n`)
)

func (f *file) appendQuoted(out []byte, text string) ([]byte, error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, errors.New("text in Godot must be UTF-8, with no zero byte")
	}
	replacer := escaper
	if f.LineEnd != "\n" {
		replacer = lineEscaper
	}
	escaped := replacer.Replace(text)
	if f.mayBeINI && escaped != text {
		return nil, errors.New("this text needs an escape, and the file may be plain INI, which has none; " +
			"if it is Godot's, put an empty line after its first heading, as Godot does")
	}
	return append(out, `"`+escaped+`"`...), nil
}

// brackets returns what a container is written between. A type that does not suit its kind is dropped.
func brackets(v doc.Value) (opener, closers string) {
	name, _ := cutKeySort(v.Type())
	isObject := strings.HasPrefix(name, objectPrefix)
	isTyped := strings.HasSuffix(name, "]")
	hasKeys := v.Kind() == doc.Object
	switch {
	case hasKeys && isObject:
		return name + ",", ")"
	case hasKeys && strings.HasPrefix(name, typedDictionary):
		return name + "({", "})"
	case hasKeys:
		return "{", "}"
	case strings.HasPrefix(name, typedArray):
		return name + "([", "])"
	case isConstructor(name) && !isObject && !isTyped:
		return name + "(", ")"
	}
	return "[", "]"
}

func (f *file) container(out []byte, e *engine.Entry, locate locator) ([]byte, error) {
	opener, closers := brackets(e.Value)
	block := f.block(e.Value, opener)
	block.Model = textual.Model(e)
	if block.Model.Exists() {
		start, end := locate(block.Model)
		s := scannerAt(f.Src, start)
		o, _ := s.opening() // it has been read before
		block.Start = s.At
		block.End = strings.LastIndexByte(f.Src[:end], o.closers[0])
		if block.Model.Value.Kind() == e.Value.Kind() && block.Model.Value.Type() == e.Value.Type() {
			opener = f.Src[start:block.Start]
			closers = f.Src[block.End:end]
		}
	}
	out, err := block.Append(append(out, opener...), e)
	return append(out, closers...), err
}

func (f *file) block(container doc.Value, opener string) textual.Block {
	typeName, sort := cutKeySort(container.Type())
	block := textual.Block{
		Src:         f.Src,
		Fresh:       textual.Spacing{Separator: ",", Inline: " "},
		SeparatorAt: func(offset int) string { return scannerAt(f.Src, offset).separator() },
	}
	if container.Kind() == doc.Array {
		block.Fresh.First = f.padding(typeName)
		block.Fresh.Next = " "
		block.Fresh.Last = f.padding(typeName)
		block.Write = entryWriter{file: f, split: splitItem, element: elementOf(opener)}.write
		return block
	}
	w := entryWriter{file: f, split: splitBy(scanner.key, ":"), equals: ":", element: elementOf(opener)}
	w.appendKey = func(out []byte, key string) ([]byte, error) {
		if !strings.HasPrefix(typeName, "Dictionary[int,") {
			return f.appendKey(out, key, sort)
		}
		if !textual.IsInteger(key) {
			return nil, errors.New("the keys of this dictionary are integers")
		}
		return append(out, key...), nil
	}
	if strings.HasSuffix(opener, "{") {
		block.Fresh.First = f.LineEnd
		block.Fresh.Next = f.LineEnd
		block.Fresh.Last = f.LineEnd
		w.equals = ": "
	} else {
		block.Fresh.Inline = ""
	}
	block.Write = w.write
	return block
}
