package engine

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync/atomic"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
)

// Format returns a codec's row for the registry.
func Format(c Codec) codec.Format {
	read := func(source codec.Source) (codec.Body, doc.Document, error) {
		f, err := Open(cmp.Or(source.Context, context.Background()), c, source.Text)
		if err != nil {
			return nil, doc.Document{}, err
		}
		return &body{file: f}, f.Doc, nil
	}
	format := codec.Format{Name: c.Describe().Name, Sniff: c.Sniff, Read: read}
	if closer, ok := c.(Closer); ok {
		format.WholeEntries = func(text string) (string, bool) { return wholeEntries(closer, text) }
	}
	return format
}

// body is a File as the registry uses it.
type body struct {
	file *File
	// last spares a save from being encoded again for its preview, its write and its check.
	last atomic.Pointer[sealed]
}

// sealed is an edited document, the text that it was encoded as, and what that reads as.
type sealed struct {
	edited doc.Value
	text   string
	doc    doc.Document
}

func (b *body) Describe() codec.Info {
	return codec.Info{Label: b.file.info.Label, Fields: b.file.fields, Advice: b.file.info.Advice}
}

func (b *body) seal(root doc.Value) (*sealed, error) {
	if last := b.last.Load(); last != nil && (root == last.edited || root == last.doc.Root) {
		return last, nil
	}
	text, err := b.file.Encode(root)
	if err != nil {
		return nil, err
	}
	again, err := Open(context.Background(), b.file.codec, text)
	if err != nil {
		return nil, codec.CannotHold("the result would not open again as %s (%s)", b.file.info.Label, err.Error())
	}
	s := &sealed{edited: root, text: text, doc: again.Doc}
	b.last.Store(s)
	return s, nil
}

func (b *body) Seal(d doc.Document) (doc.Document, error) {
	s, err := b.seal(d.Root)
	if err != nil {
		return d, err
	}
	return s.doc, nil
}

func (b *body) Write(w io.Writer, d doc.Document) error {
	s, err := b.seal(d.Root)
	if err != nil {
		return err
	}
	return codec.WriteStrings(w, s.text)
}

func (b *body) Redacted(mask func(string) string) (codec.Body, error) {
	commented, ok := b.file.codec.(Commented)
	if !ok {
		return &body{file: b.file}, nil
	}
	var text strings.Builder
	src := b.file.src
	copied := 0
	for start, end := range commented.Comments(src) {
		text.WriteString(src[copied:start])
		text.WriteString(mask(src[start:end]))
		copied = end
	}
	text.WriteString(src[copied:])
	f, err := Open(context.Background(), b.file.codec, text.String())
	return &body{file: f}, err
}
