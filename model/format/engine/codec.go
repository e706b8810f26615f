// Package engine shows any format as a document, and writes it back with only the edited bytes changed.
//
// A [Codec] reads a file into a [Builder], saying where each entry lies. To write, the engine pairs the edited
// document with the one that was read, copies every entry that is the same, and asks the codec's [Writer] for the
// others. What it wrote is then read again, so a preview shows what the file will really hold.
package engine

import (
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// Codec is one format. Its texts are bytes, and need not be UTF-8.
type Codec interface {
	Describe() Info
	// Sniff judges the first bytes of some content, which may be cut short or be noise.
	Sniff(data []byte) wrap.Confidence
	// Read gives the Builder one root entry that spans the whole file, and returns a writer with the file's habits.
	// It fails with the Builder's error, wrap.Damage or wrap.Corruption, a *wrap.UnknownFormatError, or
	// codec.ErrOtherFormat.
	Read(src string, b *Builder) (Writer, error)
	// Type describes a type that Read gives. It is also asked about "", the type of a new value.
	Type(name string) Type
}

// Writer writes one file's entries. It is shared between goroutines, so if it needs state for one write, it makes
// another Writer at the root and gives that to Entry.AppendTo.
type Writer interface {
	// Append writes a new or changed entry, without its gap. The engine adds the path to an error.
	Append(out []byte, e *Entry) ([]byte, error)
}

// Info describes a format.
type Info struct {
	Name   string   // for a profile's format list
	Label  string   // for display
	Advice []string // what it takes for a write to reach the game
	// Comment is what starts a comment. If it is set, the comments inside a container go with it when it is moved.
	Comment string

	Binary        bool // the file has no lines
	ValuesOnly    bool // entries cannot be added, removed or renamed
	ListsRepeat   bool // a new list under a key is written by repeating the key
	NumberedItems bool // an item's bytes may hold its position, so one that has moved is written again

	// JSONStyle is set if the values are JSON as the file spells it, with no types. It adjusts the detected style.
	JSONStyle func(*doc.Style)
}

// Type is how a format stores a value.
type Type struct {
	Label  string // for display
	Opaque bool   // the value stands for bytes that are not understood, so it cannot be changed
	Bytes  bool   // the value is text with two hexadecimal digits for each byte
	Item   string // the type of a packed array's items, which carry none of their own
	// DigitKeys says what an object's keys of digits are stored as, in a format that has a choice.
	DigitKeys string
	// Selectors are the members of an object that say which others it has. A redacted copy keeps them.
	Selectors []string
	// Fit, if set, returns a value as the type will hold it, or says why it cannot. The value may be of any kind.
	Fit func(doc.Value) (doc.Value, error)
}

// types lets a document fit values to its codec's types.
type types struct{ Codec }

func (t types) FitType(v doc.Value) (doc.Value, error) {
	fit := t.Type(v.Type()).Fit
	if fit == nil {
		return v, nil
	}
	fitted, err := fit(v)
	if err != nil {
		return doc.Value{}, err
	}
	return fitted.TypedLike(v), nil
}

// ItemType and Selectors are for package mask.
func (t types) ItemType(list doc.Value) string { return t.Type(list.Type()).Item }

func (t types) Selectors(object doc.Value) []string { return t.Type(object.Type()).Selectors }

// TypeOf describes the type of a value of a document. It is the zero Type in JSON.
func TypeOf(d doc.Document, v doc.Value) Type {
	if t, ok := d.Style.Types.(types); ok {
		return t.Type(v.Type())
	}
	return Type{}
}

// FormatOf names the format whose types a document has. It is "" for JSON.
func FormatOf(d doc.Document) string {
	if t, ok := d.Style.Types.(types); ok {
		return t.Describe().Name
	}
	return ""
}
