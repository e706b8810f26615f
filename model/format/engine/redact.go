package engine

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Commented is a Codec whose files may hold comments that are not in the document. A redacted copy masks those too.
type Commented interface {
	// Comments yields the start and end of each one's text in a file that Read accepts, in order.
	Comments(src string) iter.Seq2[int, int]
}

// Framed is like Commented, for text that has a syntax of its own, such as a header. It is masked, but never emptied.
type Framed interface {
	Frames(src string) iter.Seq2[int, int]
}

// Masking is a Writer that spells text of its own beside the document, such as a name after its length.
type Masking interface {
	// Masked returns the whole file with that text masked.
	Masked(src string, mask func(string) string) (string, error)
}

// Keeping is a Writer that keeps bytes which the document does not show, and which it cannot change.
// A redacted copy is refused if they hold a private value.
type Keeping interface {
	// Kept yields where such bytes are, in words, and the bytes.
	Kept(yield func(where, data string) bool)
}

func (b *body) Redacted(mask func(string) string, private []doc.Path) (codec.Body, error) {
	if keeping, ok := b.file.writer.(Keeping); ok {
		for where, data := range keeping.Kept {
			if holdsPrivate(data, mask) {
				return nil, fmt.Errorf("a private value is in %s, which Savewright cannot change", where)
			}
		}
	}
	text, err := b.file.masked(mask, private)
	if err != nil || text == b.file.src {
		return BodyOf(b.file), err
	}
	f, err := Open(context.Background(), b.file.codec, text)
	return BodyOf(f), err
}

func holdsPrivate(data string, mask func(string) string) bool {
	for text := range blob.Texts(data) {
		if mask(text) != text {
			return true
		}
	}
	return mask(data) != data
}

// masked returns the file with the text outside its document masked.
func (f *File) masked(mask func(string) string, private []doc.Path) (string, error) {
	if masking, ok := f.writer.(Masking); ok {
		return masking.Masked(f.src, mask)
	}
	switch c := f.codec.(type) {
	case Framed:
		return f.rewritten(c.Frames(f.src), func(start, end int) string { return mask(f.src[start:end]) }), nil
	case Commented:
		regions := f.privateRegions(private)
		return f.rewritten(c.Comments(f.src), func(start, end int) string {
			if regions.claim(start, end) {
				return emptied(f.src[start:end])
			}
			return mask(f.src[start:end])
		}), nil
	}
	return f.src, nil
}

func (f *File) rewritten(parts iter.Seq2[int, int], rewrite func(start, end int) string) string {
	var text strings.Builder
	copied := 0
	for start, end := range parts {
		text.WriteString(f.src[copied:start])
		text.WriteString(rewrite(start, end))
		copied = end
	}
	text.WriteString(f.src[copied:])
	return text.String()
}
