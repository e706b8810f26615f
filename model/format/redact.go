package format

import (
	"context"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// Redacted returns a File that writes nothing private of its own beside the document. Its layers are made anew, and
// any text between the document's entries goes through mask, or is dropped if it is a comment on a private value.
func (f *File) Redacted(mask func(string) string, private []doc.Path) (*File, error) {
	body, err := f.body.Redacted(mask, private)
	redacted := *f
	redacted.original = nil
	redacted.paste = nil
	redacted.layers = f.layers.Redacted()
	redacted.body = body
	return &redacted, err
}

// Reread opens what Encode wrote, and also returns its bytes at each layer, outside in.
func (f *File) Reread(ctx context.Context, written []byte) (*File, []wrap.Content, error) {
	again, err := Open(ctx, written, f.reopening())
	if err != nil {
		return nil, nil, err
	}
	contents, err := f.layers.Contents(ctx, written, f.path, sniff)
	return again, contents, err
}
