package ini

import (
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// file is what the writer knows of the text that was read.
type file struct {
	textual.Source
	quotes bool // most values are quoted, as GameMaker's all are
}

var errNoSection = errors.New("the top of an INI file holds sections, which are objects; put the value in one")

// Append implements engine.Writer for the whole file.
func (f *file) Append(out []byte, root *engine.Entry) ([]byte, error) {
	if root.Value.Kind() != doc.Object {
		return nil, errNoSection
	}
	inSections := false
	block := textual.Block{
		Src:   f.Src,
		Model: root.Old,
		Start: f.Start,
		End:   len(f.Src),
		Fresh: textual.Spacing{Next: f.LineEnd},
	}
	block.Write = func(out []byte, e *engine.Entry) ([]byte, error) {
		if e.Value.Kind() == doc.Object {
			inSections = true
			return e.AppendTo(out, sectionWriter{f})
		}
		if inSections || e.Old.Value.Kind() == doc.Object {
			return nil, &doc.PathError{Path: doc.Path{doc.Key(e.Key)}, Err: errNoSection}
		}
		return e.AppendTo(out, pairWriter{f})
	}
	out, err := block.Append(append(out, f.Src[:f.Start]...), root)
	return append(out, f.Zeros...), err
}

type sectionWriter struct{ *file }

func (w sectionWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	block := textual.Block{
		Src:   w.Src,
		Model: textual.Model(e),
		Fresh: textual.Spacing{First: w.LineEnd, Next: w.LineEnd},
		Write: func(out []byte, e *engine.Entry) ([]byte, error) { return e.AppendTo(out, pairWriter(w)) },
	}
	heading := "[" + e.Key + "]"
	if block.Model.Exists() {
		block.Start = block.Model.Offset() + strings.IndexByte(block.Model.Text(), ']') + 1
		block.End = textual.End(block.Model)
	}
	if textual.KeepsKey(e) && block.Model.Exists() {
		heading = w.Src[e.Old.Offset():block.Start]
	} else if err := w.checkText("the name of a section", e.Key, "]\r\n"); err != nil {
		return nil, err
	}
	return block.Append(append(out, heading...), e)
}

// checkText refuses a bare text that would not read back the same.
func (f *file) checkText(what, text, forbidden string) error {
	if text != strings.Trim(text, " \t") {
		return fmt.Errorf("in INI, %s cannot start or end with a space", what)
	}
	return f.checkCharacters(what, text, forbidden)
}

func (f *file) checkCharacters(what, text, forbidden string) error {
	if at := strings.IndexAny(text, forbidden+"\x00"); at >= 0 {
		return fmt.Errorf("INI has no escapes, so %s cannot hold %q", what, text[at])
	}
	return f.CheckEncoding(text)
}

type pairWriter struct{ *file }

func split(stored engine.Stored) textual.Parts {
	if !stored.Exists() || stored.Value.IsContainer() {
		return textual.Parts{}
	}
	s := textual.ScannerAt(stored.Text(), 0)
	key := strings.TrimRight(s.While(inKey), " \t")
	s.Take("=")
	s.While(textual.Blanks)
	return textual.Parts{Key: key, Equals: s.Src[len(key):s.At], Value: s.Rest()}
}

func (w pairWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	parts := split(textual.Template(e))
	if !textual.KeepsKey(e) {
		parts.Key = e.Key
		if e.Key == "" || strings.ContainsAny(e.Key[:1], "[;#{<") {
			return nil, errors.New("a key in INI cannot be empty, or start with [ ; # { or <")
		}
		if err := w.checkText("a key", e.Key, "=\r\n"); err != nil {
			return nil, err
		}
	}
	out = append(out, parts.Key+parts.EqualsOr("=")...)
	if textual.Keeps(e) {
		return append(out, parts.Value...), nil
	}
	text, err := w.spell(e)
	return append(out, text...), err
}

func (w pairWriter) spell(e *engine.Entry) (string, error) {
	v := e.Value
	quote := v.Type() == quotedType || w.quotes && !e.Old.Exists()
	switch {
	case v.IsContainer() || !v.IsData():
		return "", fmt.Errorf("a key in INI holds text or a number, not %s", v.Kind())
	case v.Kind() == doc.Number && !v.IsFinite():
		return "", fmt.Errorf("INI has no %s", v.Raw())
	case v.Kind() == doc.String && quote:
		return w.quoted(v.Text(), e.Old.Value.Text())
	case v.Kind() == doc.String && strings.HasPrefix(v.Text(), `"`):
		return "", errors.New("INI has no escapes, so a value cannot start with a quote")
	case v.Kind() == doc.String:
		return v.Text(), w.checkText("a value", v.Text(), "\r\n")
	case !quote || !w.quotes:
		return v.Raw(), nil
	case v.Kind() == doc.Bool:
		return "", errors.New("GameMaker's INI has no booleans; write 1 or 0")
	}
	plain, err := textual.WithoutExponent(v)
	whole, fraction, _ := strings.Cut(plain, ".")
	return `"` + whole + "." + fraction + strings.Repeat("0", max(0, decimals-len(fraction))) + `"`, err
}

// quoted allows a quote or a line break only in a value that the game has written with one.
func (w pairWriter) quoted(text, old string) (string, error) {
	forbidden := "\r\n\""
	if strings.Contains(old, "\n") {
		forbidden = "\r\""
	} else if strings.Contains(old, `"`) {
		forbidden = "\r\n"
	}
	return `"` + strings.ReplaceAll(text, "\n", w.LineEnd) + `"`, w.checkCharacters("a value", text, forbidden)
}
