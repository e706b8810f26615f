package paradox

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// file is what the writer knows of the text that was read.
type file struct {
	textual.Source
	header        string
	end           int // of the entries
	isWindows1252 bool
}

// Append implements engine.Writer for the whole file.
func (f *file) Append(out []byte, root *engine.Entry) ([]byte, error) {
	if root.Value.Kind() != doc.Object {
		return nil, errors.New("the top of this file must stay an object")
	}
	block := textual.Block{
		Src:     f.Src,
		Model:   root.Old,
		Start:   f.Start,
		End:     f.end,
		Fresh:   textual.Spacing{Next: f.LineEnd},
		Repeats: true,
	}
	block.Write = func(out []byte, e *engine.Entry) ([]byte, error) {
		isFirst := len(out) == f.Start
		if e.Gap == "" {
			e.Gap = f.LineEnd // only to lay out its entries
		}
		out, err := f.entry(out, e)
		if err == nil && isFirst && strings.HasPrefix(f.header, "SAV") {
			err = f.keepLength(out, e)
		}
		return out, err
	}
	out, err := block.Append(append(out, f.Src[:f.Start]...), root)
	out = append(out, f.Src[f.end:]...)
	return append(out, f.Zeros...), err
}

// keepLength corrects the length of the metadata in the header line. Out ends with the first entry.
func (f *file) keepLength(out []byte, first *engine.Entry) error {
	const digits = 8
	if !first.Old.Exists() || first.Old.Offset() != f.Start {
		return errors.New("the header line describes the first entry, so that must stay first")
	}
	end := strings.Index(f.Src, f.header) + len(f.header)
	length, _ := strconv.ParseInt(f.Src[end-digits:end], 16, 64) // the header's pattern has matched
	if length > 0 {
		length += int64(len(out) - textual.End(first.Old))
		copy(out[end-digits:end], fmt.Sprintf("%0*x", digits, length))
	}
	return nil
}

// entry keeps a word apart from what comes before it.
func (f *file) entry(out []byte, e *engine.Entry) ([]byte, error) {
	if len(out) > f.Start && inWord[out[len(out)-1]] {
		out = append(out, ' ')
	}
	return e.AppendTo(out, entryWriter{f})
}

func split(stored engine.Stored) textual.Parts {
	s := scanner{textual.ScannerAt(stored.Text(), 0)}
	key, _, _ := s.key() // it has been read before
	return textual.Parts{Key: key, Equals: s.Src[len(key):s.At], Value: s.Rest()}
}

type entryWriter struct{ *file }

func (w entryWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	parts := split(textual.Template(e))
	switch {
	case e.Parent.Value.Kind() == doc.Array:
	case textual.KeepsKey(e) && (parts.Equals != "" || e.Value.IsContainer() && e.Value.Type() == e.Old.Value.Type()):
		out = append(out, parts.Key+parts.Equals...)
	case e.Key == itemKey:
	default:
		key, err := w.spell(e.Key, !strings.HasPrefix(parts.Key, `"`))
		if err != nil {
			return nil, err
		}
		out = append(out, key+parts.EqualsOr("=")...)
	}
	if e.Value.IsContainer() {
		return w.block(out, e)
	}
	if textual.Keeps(e) {
		return append(out, parts.Value...), nil
	}
	text, err := w.scalar(e.Value)
	return append(out, text...), err
}

func (f *file) scalar(v doc.Value) (string, error) {
	switch v.Kind() {
	case doc.Null:
		return "", errors.New("this format has no null; remove the entry instead")
	case doc.Number:
		return textual.WithoutExponent(v)
	case doc.Bool:
		if v.IsTrue() {
			return "yes", nil
		}
		return "no", nil
	}
	text := v.Text()
	readsAsText := text != "yes" && text != "no" && !engine.IsNumber(text) && !tags[text]
	return f.spell(text, readsAsText && strings.HasSuffix(v.Type(), wordType))
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// spell returns a text as a token.
func (f *file) spell(text string, mayBeBare bool) (string, error) {
	if strings.Contains(text, "\x00") {
		return "", errors.New("this format cannot hold a zero byte")
	}
	if f.isWindows1252 {
		var err error
		text, err = charmap.Windows1252.NewEncoder().String(text)
		if err != nil {
			return "", errors.New("the file is in Windows-1252, which lacks a character of this text")
		}
	}
	if mayBeBare && inWord.Holds(text) {
		return text, nil
	}
	return `"` + escaper.Replace(text) + `"`, nil
}

func (f *file) block(out []byte, e *engine.Entry) ([]byte, error) {
	block := textual.Block{Src: f.Src, Model: textual.Model(e), Fresh: f.spacing(e), Repeats: true, Write: f.entry}
	opener := "{"
	if tag := strings.TrimPrefix(e.Value.Type(), doc.Repeats); tags[tag] {
		opener = tag + " {"
	}
	if block.Model.Exists() {
		block.End = textual.End(block.Model) - len("}")
		start := textual.End(block.Model) - len(split(block.Model).Value)
		s := scanner{textual.ScannerAt(f.Src, start)}
		s.opening()
		block.Start = s.At
		if block.Model.Value.Type() == e.Value.Type() {
			opener = f.Src[start:block.Start]
		}
	}
	out, err := block.Append(append(out, opener...), e)
	return append(out, '}'), err
}

// spacing puts a new list of numbers or words on one line, as the games do.
func (f *file) spacing(e *engine.Entry) textual.Spacing {
	spacing, isLined := textual.Lined(e, cmp.Or(f.Indent, "\t"))
	if !isLined || e.Value.Kind() == doc.Array && !e.Value.At(0).Value.IsContainer() {
		spacing = textual.Spacing{First: " ", Next: " ", Last: " "}
	}
	spacing.Inline = " "
	return spacing
}
