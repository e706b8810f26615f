// Package format turns the bytes of a save into a document and back.
//
// Open has package wrap take the layers off, and gives what is inside to a format of the registry. File.Encode writes
// it in the same format and layers. Nothing here touches the disk.
package format

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/savewright/savewright/model/format/pasted"

	"github.com/savewright/savewright/model/checksum"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Options says what cannot be read from the file.
type Options struct {
	// Password is used as typed.
	Password string
	// Stack is a profile's own layers, outside in, and may end with the name of a format.
	// Recognition by content goes on beneath it.
	Stack []wrap.Spec
	// Encoding names the code page of a text that is not UTF-8. None is ever guessed.
	Encoding string
	// Path is where the file is, which a profile's layers and checksums may depend on.
	Path string
}

// File is an open save and the way it was stored. It never changes, and is
// safe for concurrent use.
type File struct {
	Doc doc.Document

	layers   wrap.Layers
	body     codec.Body
	inner    wrap.Spec // names the format, with any password that the profile has for it
	original []byte    // what an unedited Doc is written as; nil if the file was damaged
	password string
	path     string

	checksums      *checksum.Set // nil for a format that keeps its own
	declared       []Checksum
	declaredStates func() []checksumState

	paste    *pasted.Surroundings // nil unless the code was found in other text
	readOnly error
}

// Open reads a save, or the one code in a pasted text.
// The File shares data's memory, so data must not change afterwards.
//
// The error matches wrap's ErrPasswordNeeded, ErrWrongPassword, ErrUnknownFormat,
// ErrDamaged, ErrTooNew, ErrLimit or ErrStackMismatch, unless the stack is
// invalid or ctx is done. A File comes back beside the error when a Beasty
// envelope is readable: too new or still encrypted (it cannot be written), or
// with a bad checksum (Seal computes it again).
func Open(ctx context.Context, data []byte, opts Options) (*File, error) {
	f, err := openAsItIs(ctx, data, opts)
	if f != nil && f.Doc.Root.IsContainer() || errors.Is(err, wrap.ErrLimit) || ctx.Err() != nil {
		return f, err
	}
	found, pasteErr := openPasted(ctx, data, opts)
	switch {
	case found != nil:
		return found, nil
	case pasteErr != nil && (errors.Is(err, wrap.ErrUnknownFormat) || ctx.Err() != nil):
		return nil, pasteErr
	}
	return f, err
}

func openAsItIs(ctx context.Context, data []byte, opts Options) (*File, error) {
	u, err := Unwrap(ctx, data, opts)
	if err != nil {
		return nil, err
	}
	if u.Damage != nil {
		return nil, u.Damage
	}
	f, err := u.Read(u.Text)
	if err != nil {
		return f, err
	}
	f.original = data
	if f.layers.Has(wrap.KindCustom) {
		f.readOnly = f.proveCustomLayers(ctx, u.Text)
	}
	return f, nil
}

// Format names the layers and the format, outside in: "base64 › gzip › JSON".
func (f *File) Format() string {
	return f.layers.Around(f.body.Describe().Label)
}

// Stack returns what was found, outside in, without any password. As
// Options.Stack it opens files of the same form. Bare JSON has an empty stack.
func (f *File) Stack() []wrap.Spec {
	stack := f.layers.Specs()
	if f.inner.Kind != jsontext.Format.Name {
		stack = append(stack, wrap.Spec{Kind: f.inner.Kind})
	}
	return stack
}

// Fields returns what the container says about the save as it was opened.
func (f *File) Fields() []codec.Field { return f.FieldsOf(f.Doc) }

// FieldsOf is Fields for the document as it has been edited or written since.
func (f *File) FieldsOf(d doc.Document) []codec.Field {
	var fields []codec.Field
	for line := range strings.Lines(strings.TrimPrefix(d.Lead, blob.BOM)) {
		line = strings.TrimSpace(line)
		if line != "" && len(fields) < jsontext.MaxHeaderLines {
			fields = append(fields, codec.Field{Label: "Header", Value: line})
		}
	}
	fields = append(fields, f.checksumFields()...)
	return append(fields, f.body.Describe().Fields...)
}

// Advice returns what the user must know or do for a write to reach the game.
func (f *File) Advice() []string { return f.body.Describe().Advice }

// Plain reports that Encode writes the document's text and nothing else, so
// that Verify can be skipped.
func (f *File) Plain() bool { return len(f.layers) == 0 && f.body.Describe().Verbatim }

// Seal returns d as it will read once written: a checksum is recomputed, and
// what the format cannot hold is refused with ErrCannotHold. Sealing twice
// changes nothing more.
func (f *File) Seal(d doc.Document) (doc.Document, error) {
	if f.unedited(d) {
		return d, nil
	}
	if f.readOnly != nil {
		return d, f.readOnly
	}
	d, err := f.body.Seal(d)
	if err == nil && f.checksums != nil {
		d, err = f.checksums.Update(d)
	}
	if err == nil && f.layers.Has(wrap.KindCharset) {
		err = f.layers.CheckCharset(d.Text())
	}
	if err != nil {
		return d, err
	}
	return f.updateDeclared(d)
}

func (f *File) unedited(d doc.Document) bool { return f.original != nil && d.SameBytes(f.Doc) }

// Encode seals d and writes it with the wrappers and settings that were found.
// An unedited document gives the very bytes that were opened.
func (f *File) Encode(ctx context.Context, w io.Writer, d doc.Document) error {
	w = contextWriter{ctx, w}
	if !f.Plain() && f.unedited(d) {
		_, err := w.Write(f.original)
		return err
	}
	d, err := f.Seal(d)
	if err != nil {
		return err
	}
	if f.paste == nil {
		return f.write(ctx, w, d)
	}
	var code strings.Builder
	if err := f.write(ctx, &code, d); err != nil {
		return err
	}
	return codec.WriteStrings(w, f.paste.Around(code.String()))
}

// write takes a sealed document.
func (f *File) write(ctx context.Context, w io.Writer, d doc.Document) error {
	if len(f.layers) == 0 {
		return f.body.Write(w, d)
	}
	inside, err := f.layers.Writer(ctx, w, f.path, d.Size())
	if err != nil {
		return err
	}
	err = f.body.Write(contextWriter{ctx, inside}, d)
	return cmp.Or(err, inside.Close()) // closing also ends a compressor's goroutines
}

// Verify unwraps what Encode wrote and checks that it is d, sealed.
func (f *File) Verify(ctx context.Context, written []byte, d doc.Document) error {
	if f.unedited(d) && bytes.Equal(written, f.original) {
		return nil
	}
	d, err := f.Seal(d)
	if err != nil {
		return err
	}
	if f.unwrapsToSealedText(ctx, written, d) {
		return nil
	}
	again, err := Open(ctx, written, f.reopening())
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		// Not wrapped: it is the new bytes that are at fault, not the user's save or password.
		return errors.New("the written file does not open again: " + err.Error())
	case !d.SameBytes(again.Doc):
		return errors.New("the written file does not read back as the document that was previewed")
	}
	return nil
}

// unwrapsToSealedText reports whether the layers hold the very text that Seal has read back, and that text is still
// recognised. A second document of it would prove no more, and would double the peak memory.
func (f *File) unwrapsToSealedText(ctx context.Context, written []byte, d doc.Document) bool {
	if !f.body.Describe().ReadsBack || f.paste != nil {
		return false
	}
	u, err := Unwrap(ctx, written, f.reopening())
	if err != nil || u.Damage != nil || candidates(u.Text)[0].Name != f.inner.Kind {
		return false
	}
	expected := comparingWriter{rest: u.Text}
	return f.body.Write(&expected, d) == nil && expected.rest == ""
}

// comparingWriter takes only the bytes of one text.
type comparingWriter struct{ rest string }

func (c *comparingWriter) Write(p []byte) (int, error) { return c.WriteString(blob.String(p)) }

func (c *comparingWriter) WriteString(s string) (int, error) {
	if !strings.HasPrefix(c.rest, s) {
		return 0, errors.New("the text differs")
	}
	c.rest = c.rest[len(s):]
	return len(s), nil
}

// reopening returns the options that open what Encode wrote.
func (f *File) reopening() Options {
	return Options{Password: f.password, Path: f.path, Stack: append(f.layers.SpecsWithPasswords(), f.inner)}
}

// contextWriter stops a long write soon after its context is done.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(p []byte) (written int, err error) {
	for err == nil && written < len(p) {
		err = c.ctx.Err()
		if err == nil {
			var n int
			n, err = c.w.Write(p[written:min(len(p), written+4<<20)])
			written += n
		}
	}
	return written, err
}

func (c contextWriter) WriteString(s string) (int, error) { return c.Write(blob.Bytes(s)) }
