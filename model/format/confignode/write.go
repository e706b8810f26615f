package confignode

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// file is what the writer knows of the text that was read.
type file struct{ textual.Source }

// Append implements engine.Writer for the whole file.
func (f *file) Append(out []byte, root *engine.Entry) ([]byte, error) {
	if root.Value.Kind() != doc.Object {
		return nil, errors.New("the top of this file must stay an object")
	}
	block := textual.Block{Model: root.Old, Start: f.Start, End: len(f.Src), Fresh: textual.Spacing{Next: f.LineEnd}}
	out, err := f.entries(append(out, f.Src[:f.Start]...), root, block)
	return append(out, f.Zeros...), err
}

func (f *file) entries(out []byte, node *engine.Entry, block textual.Block) ([]byte, error) {
	afterText := false
	block.Src = f.Src
	block.Repeats = true
	block.Write = func(out []byte, e *engine.Entry) ([]byte, error) {
		if afterText && !strings.ContainsAny(e.Gap, "\r\n") {
			out = append(out, f.LineEnd...)
		}
		afterText = !e.Value.IsContainer()
		return e.AppendTo(out, entryWriter{f})
	}
	return block.Append(out, node)
}

// split takes a stored entry apart. For a node, Equals ends with its brace.
func split(stored engine.Stored) textual.Parts {
	s := scanner{textual.ScannerAt(stored.Text(), 0)}
	key, _, _ := s.lead() // it has been read before
	return textual.Parts{Key: key, Equals: s.Src[len(key):s.At], Value: s.Rest()}
}

type entryWriter struct{ *file }

func (w entryWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	key := e.Key
	if textual.KeepsKey(e) {
		key = split(e.Old).Key // the document may spell bytes that are not UTF-8 in another way
	} else {
		if e.Key == "" || strings.Contains(e.Key, "=") {
			return nil, errors.New("a name in a ConfigNode cannot be empty or have =")
		}
		if err := w.checkText(e.Key); err != nil {
			return nil, err
		}
	}
	out = append(out, key...)
	if e.Value.Kind() == doc.Object {
		return w.node(out, e)
	}
	parts := split(textual.Template(e))
	out = append(out, parts.EqualsOr(" = ")...)
	v := e.Value
	switch {
	case textual.Keeps(e):
		return append(out, parts.Value...), nil
	case v.Kind() == doc.Array:
		return nil, errors.New("a ConfigNode has no list inside a list; put it in an object, under a name")
	case v.Kind() == doc.Null:
		return nil, errors.New("a ConfigNode has no null; remove the entry, or make it empty")
	case v.Kind() == doc.Bool && parts.Value != "true" && parts.Value != "false":
		return append(out, strings.ToUpper(v.Raw()[:1])+v.Raw()[1:]...), nil
	}
	return append(out, e.Value.Text()...), w.checkText(e.Value.Text())
}

func (f *file) checkText(text string) error {
	for _, part := range []string{"{", "}", "//", "\r", "\n", "\x00"} {
		if strings.Contains(text, part) {
			return fmt.Errorf("a ConfigNode has no escapes, so it cannot hold %q", part)
		}
	}
	if text != strings.Trim(text, " \t") {
		return errors.New("text in a ConfigNode cannot start or end with a space")
	}
	return f.CheckEncoding(text)
}

// node writes one from the end of its name on.
func (f *file) node(out []byte, e *engine.Entry) ([]byte, error) {
	if !strings.Contains(engine.Margin(e.Gap), "\n") {
		e.Gap = f.LineEnd // only to lay out its entries
	}
	block := textual.Block{Model: textual.Model(e)}
	block.Fresh, _ = textual.Lined(e, cmp.Or(f.Indent, "\t"))
	opener := block.Fresh.Last + "{"
	if block.Model.Exists() {
		parts := split(block.Model)
		block.Start = textual.End(block.Model) - len(parts.Value)
		block.End = textual.End(block.Model) - len("}")
		if e.Old.Exists() {
			opener = parts.Equals
		}
	}
	out, err := f.entries(append(out, opener...), e, block)
	if e.Value.Len() == 0 && !block.Model.Exists() {
		out = append(out, block.Fresh.Last...)
	}
	return append(out, '}'), err
}
