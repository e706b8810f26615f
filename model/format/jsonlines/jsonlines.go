// Package jsonlines is the format of a save with one JSON value on each line. It shows as a list.
package jsonlines

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Format is JSON lines. A single line is plain JSON, unless a profile says otherwise.
var Format = codec.Format{Name: lines{}.Describe().Name, Sniff: jsontext.Sniff, Read: read, IsJSON: true}

func read(source codec.Source) (codec.Body, doc.Document, error) {
	start, _ := jsontext.Start(source.Text)
	if !source.Named && !strings.Contains(strings.TrimSpace(source.Text[start:]), "\n") {
		return nil, doc.Document{}, codec.ErrOtherFormat
	}
	body, d, err := engine.Format(lines{}).Read(source)
	if err == nil && !source.Named && d.Root.Len() < 2 {
		return nil, doc.Document{}, codec.ErrOtherFormat
	}
	return body, d, err
}

type lines struct{}

func (lines) Describe() engine.Info {
	return engine.Info{Name: "json-lines", Label: "JSON lines", JSONStyle: jsontext.SetGodotStyle}
}

func (lines) Sniff(data []byte) wrap.Confidence { return jsontext.Sniff(data) }

func (lines) Type(string) engine.Type { return engine.Type{} }

// Read needs every value to be an object or a list on a line of its own.
func (lines) Read(src string, b *engine.Builder) (engine.Writer, error) {
	start, _ := jsontext.Start(src)
	for line := range strings.Lines(strings.TrimPrefix(src[:start], blob.BOM)) {
		line = strings.TrimSpace(line)
		if line != "" {
			b.Field("Header", line)
		}
	}
	if err := b.Begin("", 0); err != nil {
		return nil, err
	}
	b.List(start)
	for at := start; at < len(src); {
		end, ok := lineAt(src, at)
		if !ok {
			return nil, codec.ErrOtherFormat
		}
		if err := b.Begin("", at); err != nil {
			return nil, err
		}
		b.JSON(src[at:end])
		b.End(end, "")
		at = doc.SkipSpace(src, end)
		if at < len(src) && !strings.Contains(src[end:at], "\n") {
			return nil, codec.ErrOtherFormat
		}
	}
	b.End(len(src), "")
	return writer{lineEnd: blob.LineEnd(src[start:])}, nil
}

// lineAt returns where the value at an offset ends.
func lineAt(src string, at int) (end int, ok bool) {
	line, _, _ := strings.Cut(src[at:], "\n")
	value, end, err := doc.ParseValue(src[:at+len(line)], at)
	return end, err == nil && value.IsContainer()
}

// Frames yields the header, and what lies between the lines.
func (lines) Frames(src string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		end := 0
		at, _ := jsontext.Start(src)
		for yield(end, at) && at < len(src) {
			end, _ = lineAt(src, at)
			at = doc.SkipSpace(src, end)
		}
	}
}

type writer struct{ lineEnd string }

func (w writer) Append(out []byte, e *engine.Entry) ([]byte, error) {
	if e.Parent != nil {
		line, err := spell(e)
		return append(out, line...), err
	}
	if e.Value.Kind() != doc.Array || e.Value.Len() == 0 {
		return nil, errors.New("JSON lines must stay a list of at least one line")
	}
	head, foot := e.Old.Frame()
	out = append(out, head...)
	for line := range e.Entries {
		var err error
		out, err = line.AppendTo(append(out, w.gap(line)...), w)
		if err != nil {
			return nil, err
		}
	}
	return append(out, engine.JoinGaps(e.Orphans(), foot)...), nil
}

// gap has a line break before every line but the first.
func (w writer) gap(line *engine.Entry) string {
	switch {
	case line.Position == 0:
		gap := strings.TrimLeft(line.Gap, " \t\r")
		return strings.TrimPrefix(gap, "\n")
	case !strings.Contains(line.Gap, "\n"):
		return line.Gap + w.lineEnd
	}
	return line.Gap
}

func spell(e *engine.Entry) (string, error) {
	if !e.Value.IsContainer() {
		return "", fmt.Errorf("line %d must be an object or a list", e.Position+1)
	}
	line := e.Value.Raw()
	if strings.Contains(line, "\n") {
		line = e.Value.Compact()
	}
	if strings.Contains(line, "\n") {
		return "", errors.New("a value holds a raw line break, which would split its line")
	}
	return line, nil
}

func (writer) Splice(e *engine.Entry) (string, doc.Value, bool) {
	line, err := spell(e)
	if err != nil {
		return "", doc.Value{}, false
	}
	reads, err := doc.ParseJSON(line)
	return line, reads, err == nil
}
