package wrap

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/savewright/savewright/model/checksum"
	"github.com/savewright/savewright/model/doc"
)

const (
	kindJSON   = "json"
	kindLines  = "json-lines"
	kindBeasty = "beasty"
	kindPrefs  = "unity-prefs"
	kindReg    = "unity-reg"
)

var bodyKinds = []string{kindJSON, kindLines, kindBeasty, kindPrefs, kindReg}

// body is the way between the innermost text and the document.
type body interface {
	describe() description
	seal(doc.Document) (doc.Document, error)
	// write takes a sealed document.
	write(io.Writer, doc.Document) error
}

type description struct {
	kind, label string
	fields      []Field
	advice      []string
}

// Read opens text as if the wrappers had held it, so that a mended text gets a
// File that writes it the way the save was stored. It answers as Open does.
func (u *Unwrapped) Read(text string) (*File, error) { return u.read(text, u.inner.Kind) }

// ReadLines is Read for text known to be JSON lines, even if only one is left.
func (u *Unwrapped) ReadLines(text string) (*File, error) { return u.read(text, kindLines) }

// Start returns where the JSON starts in Text, after any BOM and header lines.
// It is false for a text that is not JSON.
func (u *Unwrapped) Start() (int, bool) {
	if isPrefs(u.Text) || isReg(u.Text) {
		return 0, false
	}
	_, start, ok := findJSON(u.Text)
	return start, ok
}

func (u *Unwrapped) read(text, kind string) (*File, error) {
	f := &File{layers: u.layers, password: u.password}
	if u.Damage != nil || text != u.Text {
		f.layers = slices.Clone(f.layers)
		for i, l := range f.layers {
			if l.afterDamage != nil {
				f.layers[i].wrap = l.afterDamage
			}
		}
	}
	var err error
	switch {
	case isPrefs(text):
		err = f.readPrefs(prefsXML{}, text)
	case isReg(text):
		err = f.readPrefs(prefsReg{}, text)
	default:
		err = f.readJSON(text, kind == kindLines)
		if err == nil && isBeasty(f.Doc) {
			return f, f.readBeasty(u)
		}
	}
	if err != nil {
		return nil, err
	}
	if kind != "" && kind != f.body.describe().kind {
		return nil, fmt.Errorf("%w: it is not %s", ErrStackMismatch, kind)
	}
	f.checksums = checksum.Find(f.Doc)
	return f, nil
}

func (f *File) readPrefs(syntax prefSyntax, text string) error {
	prefs, object, err := readPrefs(syntax, text)
	if fault, ok := errors.AsType[*DamagedError](err); ok {
		fault.Layer = syntax.describe().label
		return fault
	}
	if err != nil {
		return err
	}
	f.body = prefs
	f.Doc, err = doc.Parse(object)
	return err
}

func cannotHold(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrCannotHold, fmt.Sprintf(format, args...))
}

func writeDocument(w io.Writer, d doc.Document) error {
	_, err := d.WriteTo(w)
	return err
}

func quote(text string) string { return new(doc.Style).String(text).Raw() }

func writeStrings(w io.Writer, parts ...string) error {
	for _, part := range parts {
		if _, err := io.WriteString(w, part); err != nil {
			return err
		}
	}
	return nil
}
