package engine

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
)

// maxText bounds a document's text, which can be many times its file's size.
const maxText = 2<<30 - 1<<20

// span is where one entry lies in the file. Spans are in the document's order, each before those of its entries.
// The items of a repeated key are entries of their object, and their list has no span.
type span struct {
	gap, start, end int32
	size            int32 // in spans, counting this one
}

// Builder turns a reader's calls into a document and its spans. It owns quoting, the limits and cancelling.
//
// Each entry is Begin, one value, and End. A container's entries come between its own value and End.
type Builder struct {
	ctx     context.Context
	text    []byte
	spans   []span
	open    []frame
	members []member // of the open objects, outermost first
	table   []int32  // scratch for hasSplitRepeats
	fields  []codec.Field
	advice  []string

	src        string
	comment    string // what starts a comment, if the file has any
	reached    int    // see Reached
	dropsSpans bool   // of the entries in a container that has ended

	askAt     int // the size of the text at which the context is asked next
	lastEnd   int // of the latest entry to end
	lastDepth int // how many entries were open after it
}

type shape uint8

const (
	scalarShape shape = iota
	listShape
	objectShape
	repeatsShape
)

// frame is an entry that has not ended yet.
type frame struct {
	shape   shape
	span    int
	value   int // where its value starts in the text
	members int // where its own start in Builder.members
	nextGap int // where the gap of its next entry starts in the file
}

// Begin starts an entry at an offset in the file. The key is ignored for the root and in a list.
// The bytes since the entry before are its gap, which may hold only space and comments.
func (b *Builder) Begin(key string, start int) error {
	gap := start
	if len(b.open) > 0 {
		parent := b.top()
		gap = parent.nextGap
		b.lead(parent, key)
	}
	if err := b.check(); err != nil {
		return err
	}
	b.open = append(b.open, frame{span: len(b.spans), value: len(b.text), members: len(b.members)})
	b.spans = append(b.spans, span{gap: int32(gap), start: int32(start)})
	return nil
}

func (b *Builder) check() error {
	if len(b.text) < b.askAt && len(b.open) <= doc.MaxDepth {
		return nil
	}
	return b.checkNow()
}

func (b *Builder) checkNow() error {
	const askEvery = 16 << 10
	switch {
	case len(b.open) > doc.MaxDepth:
		return errTooDeep
	case len(b.text) > maxText:
		return errTooLarge
	}
	b.askAt = len(b.text) + askEvery
	b.reserve()
	return b.ctx.Err()
}

// Scalar is Begin, JSON or Text, and End in one, for the commonest entries of a container.
// See BenchmarkOpen in package xml.
func (b *Builder) Scalar(key string, start, end int, value string, isJSON bool, typeName string) error {
	parent := b.top()
	b.lead(parent, key)
	if isJSON {
		b.text = append(b.text, value...)
	} else {
		b.text = doc.AppendString(b.text, value)
	}
	b.text = doc.AppendType(b.text, typeName)
	b.spans = append(b.spans, span{gap: int32(parent.nextGap), start: int32(start), end: int32(end), size: 1})
	parent.nextGap = end
	b.lastEnd = end
	b.lastDepth = len(b.open)
	return b.check()
}

var errTooLarge = fmt.Errorf("%w: its values would take more than 2 GiB to show", wrap.ErrLimit)

var errTooDeep = fmt.Errorf("%w: it is %s", wrap.ErrLimit, doc.TooDeep)

// End ends the entry at an offset in the file, and gives its value a type, which may be "".
func (b *Builder) End(end int, typeName string) {
	f := b.top()
	switch f.shape {
	case scalarShape:
		b.text = doc.AppendType(b.text, typeName)
	case listShape:
		b.text = append(b.text, ']')
		b.appendSuffix(f, end, "", typeName)
	default:
		order := b.closeObject(f)
		b.appendSuffix(f, end, order, typeName)
	}
	if b.dropsSpans {
		b.spans = b.spans[:f.span+1]
	}
	s := &b.spans[f.span]
	s.end = int32(end)
	s.size = int32(len(b.spans) - f.span)
	b.open = b.open[:len(b.open)-1]
	b.lastEnd = end
	b.lastDepth = len(b.open)
	if len(b.open) > 0 {
		b.top().nextGap = end
	}
}

func (b *Builder) top() *frame { return &b.open[len(b.open)-1] }

// List makes the entry a list, whose content starts at an offset.
func (b *Builder) List(content int) { b.container(listShape, '[', content) }

// Object makes the entry an object, whose content starts at an offset. A key that repeats stays a duplicate.
func (b *Builder) Object(content int) { b.container(objectShape, '{', content) }

// Repeats is Object, but the values of a key that repeats become a list, wherever in the object they are.
// Give each a type that starts with doc.Repeats, so that paths for a list also work on a lone one.
func (b *Builder) Repeats(content int) { b.container(repeatsShape, '{', content) }

func (b *Builder) container(s shape, opener byte, content int) {
	f := b.top()
	f.shape = s
	f.nextGap = content
	b.text = append(b.text, opener)
}

// Skip keeps the bytes up to an offset out of the next entry's gap. They are the container's, for its writer to write.
func (b *Builder) Skip(to int) { b.top().nextGap = to }

// Text makes the entry a string.
func (b *Builder) Text(text string) { b.text = doc.AppendString(b.text, text) }

// Int makes the entry an integer.
func (b *Builder) Int(n int64) { b.text = strconv.AppendInt(b.text, n, 10) }

// Uint makes the entry an integer.
func (b *Builder) Uint(n uint64) { b.text = strconv.AppendUint(b.text, n, 10) }

// Float makes the entry a fraction of 32 or 64 bits.
func (b *Builder) Float(f float64, bits int) { b.text = appendFloat(b.text, f, bits) }

// Bool makes the entry true or false.
func (b *Builder) Bool(value bool) { b.text = strconv.AppendBool(b.text, value) }

// Null makes the entry null.
func (b *Builder) Null() { b.text = append(b.text, "null"...) }

// JSON gives the entry a value as spelled, which must be valid: a number that IsNumber accepts, say, or a packed
// array. A container that is given so has no spans inside, so its writer writes it whole.
func (b *Builder) JSON(text string) { b.text = append(b.text, text...) }

// Field adds a fact about the file for the envelope pane.
func (b *Builder) Field(label, value string) {
	b.fields = append(b.fields, codec.Field{Label: label, Value: value})
}

// Trailer is for the bytes that follow the document, which are kept. The label says what they come after.
func (b *Builder) Trailer(label, data string) {
	if strings.Trim(data, "\x00") == "" {
		return
	}
	b.Field(label, fmt.Sprintf("%d bytes, kept as they are", len(data)))
	b.advice = append(b.advice, "The file ends in bytes that Savewright does not understand, and keeps. "+
		"If they are a checksum, the game may refuse the edited save.")
}

// Mark is a state of a Builder.
type Mark struct {
	text, spans, open, members int
	lastEnd, lastDepth         int
	top                        frame
}

// Mark returns the state after an entry's Begin and before its value, for a reader that has to try a value.
func (b *Builder) Mark() Mark {
	return Mark{
		text:      len(b.text),
		spans:     len(b.spans),
		open:      len(b.open),
		members:   len(b.members),
		lastEnd:   b.lastEnd,
		lastDepth: b.lastDepth,
		top:       *b.top(),
	}
}

// Reset forgets everything since a Mark of an entry that has not ended.
func (b *Builder) Reset(m Mark) {
	b.text = b.text[:m.text]
	b.spans = b.spans[:m.spans]
	b.open = b.open[:m.open]
	b.members = b.members[:m.members]
	b.lastEnd = m.lastEnd
	b.lastDepth = m.lastDepth
	*b.top() = m.top
}
