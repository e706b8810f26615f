package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// File is a text that a codec has read. It never changes.
type File struct {
	Doc doc.Document

	codec  Codec
	info   Info
	writer Writer
	src    string
	spans  []span
	fields []codec.Field
}

// ErrBadReader is a fault in a codec, and not in the file.
var ErrBadReader = errors.New("Savewright made no valid document")

// Open reads a text, whose memory the File shares. The error is the codec's or the Builder's.
func Open(ctx context.Context, c Codec, src string) (*File, error) {
	return open(newBuilder(ctx, c, src), c, src)
}

// readBack returns what a text reads as. It will not be written from, so it needs no spans.
func readBack(c Codec, src string) (doc.Value, error) {
	b := newBuilder(context.Background(), c, src)
	b.dropsSpans = true
	f, err := open(b, c, src)
	if err != nil {
		return doc.Value{}, err
	}
	return f.Doc.Root, nil
}

func open(b *Builder, c Codec, src string) (*File, error) {
	info := c.Describe()
	writer, err := c.Read(src, b)
	if damage, ok := errors.AsType[*wrap.DamagedError](err); ok && damage.Layer == "" {
		damage.Layer = info.Label
		if info.Binary {
			blameZeros(damage, src)
		}
	}
	if err != nil {
		return nil, err
	}
	d, err := parse(c, blob.String(b.text))
	if syntax, ok := errors.AsType[*doc.SyntaxError](err); ok && syntax.Problem == doc.TooDeep {
		return nil, errTooDeep
	}
	if err != nil {
		return nil, fmt.Errorf("%w of this %s: %s", ErrBadReader, info.Label, err.Error())
	}
	info.Advice = slices.Concat(info.Advice, b.advice)
	return &File{Doc: d, codec: c, info: info, writer: writer, src: src, spans: b.spans, fields: b.fields}, nil
}

// blameZeros is for a fault in a long run of zeros. A binary reader takes them for values until one makes no sense, or
// for the end of every container.
func blameZeros(damage *wrap.DamagedError, src string) {
	const shortestRun = 32
	if damage.Offset < 0 || damage.Offset > len(src) {
		return
	}
	start := len(strings.TrimRight(src[:damage.Offset], "\x00"))
	end := len(src) - len(strings.TrimLeft(src[damage.Offset:], "\x00"))
	if damage.Cause != wrap.CutShort && end-start >= shortestRun {
		*damage = wrap.DamagedError{Layer: damage.Layer, Cause: wrap.ZeroFilled, Offset: start}
	}
}

func parse(c Codec, text string) (doc.Document, error) {
	adjust := c.Describe().JSONStyle
	if adjust == nil {
		root, err := doc.ParseTyped(text)
		return doc.Typed(root, types{c}), err
	}
	d, err := doc.Parse(text)
	adjust(&d.Style)
	return d, err
}

// children yields the spans of a container's entries, in the document's order.
func (f *File) children(parent int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := parent + 1; i < parent+f.spans[parent].size; i += f.spans[i].size {
			if !yield(i) {
				return
			}
		}
	}
}

// Span returns where the value at a path lies in the file. A value without a span of its own gives its container's.
func (f *File) Span(path doc.Path) (start, end int) {
	e := f.descend(func(e *Entry) bool {
		steps := e.steps()
		if !steps.Contains(path) {
			return false
		}
		path = path[len(steps):]
		return true
	})
	return e.Old.Offset(), e.Old.Offset() + len(e.Old.Text())
}

// descend goes from the root into the first entry that enter accepts at each level, and returns the last.
func (f *File) descend(enter func(*Entry) bool) *Entry {
	e := f.root(f.Doc.Root, &write{File: f})
	for deeper := true; deeper; {
		deeper = false
		for entry := range e.Entries {
			if entry.Old.Exists() && enter(entry) {
				e = entry
				deeper = true
				break
			}
		}
	}
	return e
}

// root returns the entry for writing a value as the whole file.
func (f *File) root(v doc.Value, w *write) *Entry {
	return &Entry{Value: v.TypedLike(f.Doc.Root), Old: Stored{Value: f.Doc.Root, file: f}, write: w}
}

// Encode returns the file's text with another root. The error matches wrap.ErrCannotHold, and has a *doc.PathError.
func (f *File) Encode(root doc.Value) (string, error) { return (&write{File: f}).encode(root) }

// EncodeAfresh is Encode with every entry written by the codec. It is for tests: it must give the same.
func (f *File) EncodeAfresh(root doc.Value) (string, error) {
	return (&write{File: f, afresh: true}).encode(root)
}

func (w *write) encode(root doc.Value) (string, error) {
	e := w.root(root, w)
	room := len(w.src) + 2*max(0, root.Size()-w.Doc.Root.Size()) + 4096
	out, err := e.AppendTo(make([]byte, 0, room), w.writer)
	if err != nil {
		return "", fmt.Errorf("%w: %w", wrap.ErrCannotHold, err)
	}
	return blob.String(out), nil
}
