package format

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/pasted"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// openPasted opens the one code in a text that did not open as it is. It returns no file and no error if the text
// holds nothing like a code.
func openPasted(ctx context.Context, data []byte, opts Options) (*File, error) {
	text := blob.String(data)
	if u, err := wrap.Remove(ctx, wrap.Spec{Kind: wrap.KindUTF16}, data); err == nil {
		text = blob.String(u)
	}
	if !blob.IsText(blob.Head(blob.Bytes(text))) || sniff(blob.Bytes(text)) >= wrap.Likely {
		return nil, nil
	}
	if wrap.NameForeignText(blob.Bytes(text)) != "" { // a code in it is one value of a save, and the rest is no chat
		return nil, nil
	}
	var found *File
	var failure error
	for _, readings := range pasted.Find(text) {
		f, err := openFirst(ctx, readings, strings.TrimSpace(text), opts)
		switch {
		case f == nil:
			failure = cmp.Or(failure, err)
		case found == nil:
			found = f
		case !f.Doc.SameBytes(found.Doc):
			return nil, ambiguous("text with more than one code", "Put the one that you want in a file of its own")
		}
	}
	if found == nil {
		return nil, cmp.Or(ctx.Err(), failure)
	}
	found.original = data
	return found, nil
}

func ambiguous(name, advice string) error {
	return &wrap.UnknownFormatError{Name: name, Advice: advice}
}

// openFirst opens the first reading that is a whole save. Its error is one that says more than "unknown".
func openFirst(ctx context.Context, readings iter.Seq[pasted.Reading], whole string, opts Options) (*File, error) {
	var failure error
	for r := range readings {
		if r.Code == whole || ctx.Err() != nil {
			continue
		}
		f, err := openReading(ctx, r, opts)
		if err == nil && r.MayBelong {
			return nil, errMoreThanACode
		}
		if err == nil {
			f.paste = &r.Surroundings
			return f, nil
		}
		if fault, ok := errors.AsType[*wrap.DamagedError](err); ok && !fault.NoFormat {
			failure = cmp.Or(failure, ambiguous("text with a code that is not whole ("+fault.Reason()+")",
				"Ask for it again as a file, or put the code alone in one to repair it"))
		} else if errors.Is(err, wrap.ErrPasswordNeeded) || errors.Is(err, wrap.ErrWrongPassword) ||
			errors.Is(err, errSpaces) {
			failure = cmp.Or(failure, err)
		}
	}
	return nil, failure
}

var errMoreThanACode = ambiguous(
	"a code beside another code, a number or a hash that may belong to it",
	"If it does not, put the code in a file of its own. "+wrap.AdviceProfile,
)

var errSpaces = ambiguous("a code whose spaces may or may not stand for plus signs", "Ask for it again, as a file")

// openReading tries spaces both ways. A wrong way can spoil just the inside of a string, and still parse.
func openReading(ctx context.Context, r pasted.Reading, opts Options) (*File, error) {
	f, err := openCode(ctx, r.Code, opts)
	if r.WithPluses == "" {
		return f, err
	}
	other, otherErr := openCode(ctx, r.WithPluses, opts)
	switch {
	case otherErr != nil:
		return f, err
	case err != nil || isGarbled(f) && !isGarbled(other):
		return other, nil
	case f.Doc.SameBytes(other.Doc) || isGarbled(other) && !isGarbled(f):
		return f, nil
	}
	return nil, errSpaces
}

func isGarbled(f *File) bool {
	return strings.ContainsFunc(f.Doc.Text(), func(r rune) bool {
		return r == utf8.RuneError || r < ' ' && !unicode.IsSpace(r)
	})
}

func openCode(ctx context.Context, code string, opts Options) (*File, error) {
	f, err := openAsItIs(ctx, blob.Bytes(code), opts)
	if err == nil && (len(f.layers) == 0 || !f.Doc.Root.IsContainer()) {
		return nil, wrap.ErrUnknownFormat
	}
	return f, err
}

// PasteWarning says what a write does with the text around a pasted code. It is empty for any other file.
func (f *File) PasteWarning() (message, advice string) {
	switch {
	case f.paste == nil:
		return "", ""
	case f.paste.IsKept():
		return "The code has other text or escapes around it, which a write keeps.",
			"Unless the game wrote them, give it the code alone: Copy as code."
	}
	return "The code has been through a chat, a ticket or an editor.", "A write leaves the code alone in the file."
}

// CodeAlone returns a File that writes a pasted code with nothing around it.
func (f *File) CodeAlone() *File {
	if f.paste == nil {
		return f
	}
	bare := *f
	bare.paste = nil
	bare.original = nil
	return &bare
}

// ErrNoCode is the answer of Code for a save that is not text.
var ErrNoCode = errors.New("this save is not text, so it has no code; send the file itself")

// Code returns d as the text that a game imports: the file's own, without what a chat or an editor added.
func (f *File) Code(ctx context.Context, d doc.Document) (string, error) {
	bare := f.CodeAlone()
	var out bytes.Buffer
	if err := bare.Encode(ctx, &out, d); err != nil {
		return "", err
	}
	if err := bare.Verify(ctx, out.Bytes(), d); err != nil {
		return "", err
	}
	code := out.Bytes()
	if text, err := wrap.Remove(ctx, wrap.Spec{Kind: wrap.KindUTF16}, code); err == nil {
		code = text
	}
	if !utf8.Valid(code) || bytes.ContainsFunc(code, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }) {
		return "", ErrNoCode
	}
	return strings.Trim(strings.TrimPrefix(string(code), blob.BOM), "\r\n"), nil
}
