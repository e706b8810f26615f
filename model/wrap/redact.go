package wrap

import (
	"context"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// Redacted returns a File that writes nothing private of its own beside the document. Its wrappers are made anew,
// gzip's with no name or comment, and any text between the document's entries goes through mask.
func (f *File) Redacted(mask func(string) string) (*File, error) {
	redacted := *f
	redacted.original = nil
	redacted.layers = slices.Clone(f.layers)
	for i, l := range redacted.layers {
		if l.spec.Kind == "gzip" {
			redacted.layers[i].wrap = writeGzip(gzip.DefaultCompression, gzip.Header{OS: unknownOS})
		}
	}
	var err error
	switch body := f.body.(type) {
	case *prefsBody:
		redacted.body, err = body.redacted(mask)
	case *linesBody:
		redacted.body = body.redacted(mask)
	}
	return &redacted, err
}

const unknownOS = 255 // in a gzip header

func (b *prefsBody) redacted(mask func(string) string) (body, error) {
	var text strings.Builder
	at := 0
	for _, e := range b.entries {
		text.WriteString(mask(b.text[at:e.start]))
		text.WriteString(b.text[e.start:e.end])
		at = e.end
	}
	text.WriteString(mask(b.text[at:]))
	prefs, _, err := readPrefs(b.prefSyntax, text.String())
	return prefs, err
}

func (b *linesBody) redacted(mask func(string) string) body {
	redacted := *b
	redacted.lead = mask(b.lead)
	redacted.gaps = make([]string, len(b.gaps))
	for i, gap := range b.gaps {
		redacted.gaps[i] = mask(gap)
	}
	return &redacted
}

// Layer is the bytes of a file with some of its wrappers taken off.
type Layer struct {
	Inside  string // the wrappers that came off, as in Format; empty for the file itself
	Content []byte
}

// Reread opens what Encode wrote, and also returns its bytes at each layer, outside in.
func (f *File) Reread(ctx context.Context, written []byte) (*File, []Layer, error) {
	stack := f.Stack()
	for i, l := range f.layers {
		stack[i].Password = l.password
	}
	again, err := Open(ctx, written, Options{Password: f.password, Stack: stack})
	if err != nil {
		return nil, nil, err
	}
	layers := []Layer{{Content: written}}
	u := &Unwrapped{password: f.password}
	for i := range f.layers {
		content, err := u.peelNamed(ctx, layers[i].Content, stack[i], stack[i+1:len(f.layers)])
		if err != nil {
			return nil, nil, err
		}
		layers = append(layers, Layer{Inside: strings.Join(labels(u.layers), separator), Content: content})
	}
	return again, layers, nil
}
