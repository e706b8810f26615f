package engine

import (
	"errors"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Stored is an entry as the file holds it. The zero Stored is none, and its texts are empty.
type Stored struct {
	Key      string
	Value    doc.Value
	Position int // in its list, or among the values of its key

	file *File
	span int32
}

// Exists is false for the zero Stored.
func (s Stored) Exists() bool { return s.file != nil }

// Text returns the entry's bytes.
func (s Stored) Text() string {
	if s.file == nil {
		return ""
	}
	at := s.file.spans[s.span]
	return s.file.src[at.start:at.end]
}

// Offset returns where the entry starts in the file.
func (s Stored) Offset() int { return int(s.file.spans[s.span].start) }

// Gap returns the space and comments before the entry.
func (s Stored) Gap() string {
	if s.file == nil {
		return ""
	}
	at := s.file.spans[s.span]
	return s.file.src[at.gap:at.start]
}

// Frame returns a container's bytes before the gap of its first entry, and after its last entry.
// If it has no entries, all its bytes are in head.
func (s Stored) Frame() (head, foot string) {
	if s.file == nil {
		return "", ""
	}
	at := s.file.spans[s.span]
	first, last := at.end, at.start
	for i := range s.file.children(s.span) {
		first = min(first, s.file.spans[i].gap)
		last = max(last, s.file.spans[i].end)
	}
	return s.file.src[at.start:first], s.file.src[max(first, last):at.end]
}

// Entry is an entry to write. Each value of a repeated key is one, with that key.
type Entry struct {
	Key      string // empty for the root and in a list
	Value    doc.Value
	Position int    // in its list, or among the values of its key
	Parent   *Entry // nil for the root

	// Old is what the entry was, if it is not new. It may have had another key, kind or type.
	Old Stored
	// Like is a model for the layout of a new entry: a neighbour, or its counterpart in its parent's model.
	Like Stored
	// Gap is what goes before the entry: its old gap, or else its model's without the comments.
	Gap string

	listed bool // its path ends in its position
	write  *write
	plan   *plan
}

// write is one pass of writing a file.
type write struct {
	*File
	afresh bool // copy nothing

	found *origins // nil until they are needed
}

// Unchanged reports whether the entry's old bytes can stand.
func (e *Entry) Unchanged() bool {
	moved := e.write.info.NumberedItems && e.Position != e.Old.Position
	return e.Old.Exists() && !moved && e.Key == e.Old.Key && doc.SameBytes(e.Value, e.Old.Value)
}

// AppendTo appends the entry without its gap: its old bytes if they can stand, and otherwise what w writes.
func (e *Entry) AppendTo(out []byte, w Writer) ([]byte, error) {
	if e.Value.IsContainer() && !e.Unchanged() {
		e.storeLikeItsSource()
		e.findOrigin()
	}
	if e.Unchanged() && !e.write.afresh {
		return append(out, e.Old.Text()...), nil
	}
	if err := e.fit(); err != nil {
		return nil, e.atPath(err)
	}
	if e.isCopy() {
		return append(out, e.Like.Text()...), nil
	}
	out, err := w.Append(out, e)
	if err != nil {
		return nil, e.atPath(err)
	}
	return out, nil
}

// isCopy reports whether a new item is the same as the one beside it, as after Duplicate.
func (e *Entry) isCopy() bool {
	info := e.write.info
	isBeside := e.Parent != nil && !e.Parent.paired().isModel && e.Key == e.Like.Key
	return isBeside && !info.NumberedItems && !e.write.afresh && doc.SameBytes(e.Value, e.Like.Value)
}

var (
	errOpaque     = errors.New("Savewright does not understand these bytes, so it cannot change them")
	errValuesOnly = errors.New("only values can change in this format: no entry can be added, removed or renamed")
)

// fit checks a changed value against its type and its format.
func (e *Entry) fit() error {
	if doc.SameBytes(e.Value, e.Old.Value) {
		return nil
	}
	codec := types{e.write.codec}
	if name := e.Value.Type(); e.Old.Exists() && name == e.Old.Value.Type() && codec.Type(name).Opaque {
		return errOpaque
	}
	if e.write.info.ValuesOnly && !e.keepsItsEntries() {
		return errValuesOnly
	}
	var err error
	e.Value, err = codec.FitType(e.Value)
	return err
}

func (e *Entry) keepsItsEntries() bool {
	if !e.Value.IsContainer() && !e.Old.Value.IsContainer() {
		return true
	}
	if e.Value.Kind() != e.Old.Value.Kind() || e.Value.Len() != e.Old.Value.Len() {
		return false
	}
	if len(e.paired().oldSpans) == 0 {
		return true
	}
	for entry := range e.Entries {
		if !entry.Old.Exists() || entry.Key != entry.Old.Key {
			return false
		}
	}
	return true
}

// steps returns the path from the entry's parent to it.
func (e *Entry) steps() (path doc.Path) {
	if e.Parent != nil && e.Parent.Value.Kind() == doc.Object {
		path = append(path, doc.Key(e.Key))
	}
	if e.listed {
		path = append(path, doc.Index(e.Position))
	}
	return path
}

// atPath puts the entry's own steps before an error's path.
func (e *Entry) atPath(err error) error {
	path := e.steps()
	if inner, ok := errors.AsType[*doc.PathError](err); ok {
		return &doc.PathError{Path: path.Join(inner.Path...), Err: inner.Err}
	}
	return &doc.PathError{Path: path, Err: err}
}

// Entries yields a container's entries in the order that the file is to have. Each is valid until the next.
func (e *Entry) Entries(yield func(*Entry) bool) {
	entry := new(Entry)
	for _, s := range e.paired().steps {
		*entry = e.child(s)
		if !yield(entry) {
			return
		}
	}
}

func (e *Entry) child(s step) Entry {
	child := e.paired().entry(s)
	child.Parent = e
	child.write = e.write
	return child
}

// AppendEntries appends each of a container's entries after its gap, and then the Orphans.
func (e *Entry) AppendEntries(out []byte, w Writer) ([]byte, error) {
	for entry := range e.Entries {
		var err error
		out = append(out, entry.Gap...)
		out, err = entry.AppendTo(out, w)
		if err != nil {
			return nil, err
		}
	}
	return append(out, e.Orphans()...), nil
}

// Orphans returns the comments of removed entries that no entry follows. Any others are in the next entry's Gap.
func (e *Entry) Orphans() string { return e.paired().orphans }

// Margin returns the line break and indentation that end a gap, or else the spaces that end it.
func Margin(gap string) string {
	space := gap[len(strings.TrimRight(gap, blob.Spaces)):]
	lineFeed := strings.LastIndexByte(space, '\n')
	if lineFeed < 0 {
		return space
	}
	return space[len(strings.TrimRight(space[:lineFeed], "\r")):]
}
