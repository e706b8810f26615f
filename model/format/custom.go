package format

import (
	"bytes"
	"context"
	"fmt"

	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// proveCustomLayers checks that what a profile's own layers write, they read again as the same text.
func (f *File) proveCustomLayers(ctx context.Context, text string) error {
	const refused = "the save is read-only, since the profile could not write it back"
	written, err := f.layers.Apply(ctx, blob.Bytes(text), f.path)
	if err != nil {
		return fmt.Errorf("%s: %w", refused, err)
	}
	again, err := Unwrap(ctx, written, f.reopening())
	if err != nil {
		return fmt.Errorf("%s: what encode gives does not decode: %w", refused, err)
	}
	if again.Damage != nil || again.Text != text {
		return fmt.Errorf("%s: %w", refused, codec.CannotHold("decode(encode(text)) is not the same text"))
	}
	return nil
}

// ReadOnly returns why a save that opened cannot be written, or nil.
func (f *File) ReadOnly() error { return f.readOnly }

// At returns the File for writing to another path, on which a profile's layers and checksums may depend.
func (f *File) At(ctx context.Context, path string) *File {
	if !f.layers.Has(wrap.KindCustom) && len(f.declared) == 0 {
		return f
	}
	moved := *f
	moved.path = path
	if !bytes.Equal(moved.encodeAfresh(ctx), f.encodeAfresh(ctx)) {
		moved.original = nil
	}
	return &moved
}

// encodeAfresh returns nil if the save cannot be written.
func (f *File) encodeAfresh(ctx context.Context) []byte {
	afresh := *f
	afresh.original = nil
	var out bytes.Buffer
	if afresh.Encode(ctx, &out, f.Doc) != nil {
		return nil
	}
	return out.Bytes()
}
