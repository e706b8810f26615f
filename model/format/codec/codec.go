// Package codec says what a document format must provide. Each format is a package beside this one, with a row in
// package format's registry.
package codec

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// Format is one way of writing a document as bytes.
type Format struct {
	// Name is how a profile names it, at the end of its stack.
	Name string
	// Sniff judges whether data starts as this format. It is asked about the content of every layer, which may be cut
	// short or be noise, so it must be quick and look at the first bytes only.
	Sniff wrap.Sniffer
	// Read parses a text. It answers ErrOtherFormat if a closer look shows another format, and otherwise with wrap's
	// errors. With a Body beside the error, the save can still be shown.
	Read func(Source) (Body, doc.Document, error)

	// IsJSON is true if the text is JSON, which package repair knows how to mend.
	IsJSON bool
	// IsBinary is true if the text has no lines, so that a place in it is an offset.
	IsBinary bool
	// TakesPassword is true if the format itself may encrypt.
	TakesPassword bool
	// Salvage, if set, returns a damaged text up to its last whole entry.
	Salvage func(text string) (Salvaged, bool)
	// Reveal, if set, decrypts in place what is left of a damaged text, and sets Revealed.
	Reveal func(Source) (Source, error)
}

// Salvaged is the start of a damaged text, properly ended.
type Salvaged struct {
	Text string
	Last doc.Path // of the last whole entry; the containers around it were cut
}

// ErrOtherFormat passes a text on to the next format.
var ErrOtherFormat = errors.New("the text is of another format")

// Source is a text to read, and what else is known of it.
type Source struct {
	Context context.Context // may be nil

	Text   string      // need not be UTF-8
	Layers wrap.Layers // that came off it
	Named  bool        // a profile says that it is of this format

	Password      string // the user's
	FixedPassword string // the profile's
	Revealed      bool   // Text is already decrypted, with Password
}

// Body is what a format keeps of one file, to write its document back. It never changes.
type Body interface {
	Describe() Info
	// Seal returns a document as it will read once written, or refuses it with CannotHold.
	Seal(doc.Document) (doc.Document, error)
	// Write takes a sealed document.
	Write(io.Writer, doc.Document) error
	// Redacted returns a Body whose own text, such as comments between entries, has gone through mask. A comment in
	// or beside a private value may say anything, so it loses all its text.
	Redacted(mask func(string) string, private []doc.Path) (Body, error)
}

// Info describes a Body.
type Info struct {
	Label  string   // for display
	Fields []Field  // what the container says about the save
	Advice []string // what it takes for a write to reach the game

	Verbatim    bool // Write gives the document's own text, or one that Seal has read back, so it needs no check
	ReadsBack   bool // Seal has read back what Write gives, so that under layers a comparison of the text is enough
	OwnChecksum bool // Seal keeps the checksum right, so none is searched for
}

// Field is one labelled fact about the container, for the envelope pane.
type Field struct{ Label, Value string }

// CannotHold returns an error that matches wrap.ErrCannotHold.
func CannotHold(format string, args ...any) error {
	return fmt.Errorf("%w: %s", wrap.ErrCannotHold, fmt.Sprintf(format, args...))
}

// WriteStrings writes each part in turn.
func WriteStrings(w io.Writer, parts ...string) error {
	for _, part := range parts {
		if _, err := io.WriteString(w, part); err != nil {
			return err
		}
	}
	return nil
}
