package jsontext

import (
	"fmt"
	"io"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// jsonBody is a text that is the document itself.
type jsonBody struct {
	label   string
	anyRoot bool // the whole save need not be an object or a list
	// rules returns a document as its engine needs it, or refuses it. It is nil for plain JSON.
	rules func(doc.Document) (doc.Document, error)
}

func (b jsonBody) Describe() codec.Info { return codec.Info{Label: b.label, Verbatim: true} }

func (b jsonBody) Seal(d doc.Document) (doc.Document, error) {
	if !b.anyRoot && !d.Root.Opened().IsContainer() {
		return d, fmt.Errorf(
			"%w: the whole save would be %s, not an object or a list", wrap.ErrCannotHold, d.Root.Kind(),
		)
	}
	if b.rules == nil {
		return d, nil
	}
	return b.rules(d)
}

func (jsonBody) Write(w io.Writer, d doc.Document) error {
	_, err := d.WriteTo(w)
	return err
}

func (b jsonBody) Redacted(func(string) string, []doc.Path) (codec.Body, error) { return b, nil }

// chooseDialect returns the rules of the engine that wrote a document, and gives the document its style.
func chooseDialect(d *doc.Document, layers wrap.Layers) jsonBody {
	if isES3(d.Root) {
		setES3Style(&d.Style)
		return jsonBody{label: "Easy Save 3", rules: es3Rules(d.Root)}
	}
	if layers.Has(wrap.KindGodotEncrypted, wrap.KindGodotCompressed) {
		SetGodotStyle(&d.Style)
		return jsonBody{label: "JSON"}
	}
	NoteEncoding(d, layers)
	if hasObjectIDs(d.Root) {
		return jsonBody{label: "JSON", rules: rpgMakerIDs.rules(d.Root)}
	}
	return jsonBody{label: "JSON"}
}

// mentionsEarly reports whether word is near the start of v, so that a large
// save of another format is not searched for a member.
func mentionsEarly(v doc.Value, word string) bool {
	left := 16 * blob.HeadSize
	for chunk := range v.Chunks {
		if strings.Contains(chunk[:min(len(chunk), left)], word) {
			return true
		}
		left -= len(chunk)
		if left <= 0 {
			break
		}
	}
	return false
}

// SetGodotStyle leaves emoji raw, because Godot 3 mangles escaped surrogate pairs.
// JSON lines have other writers too, so there the file's own habit counts.
func SetGodotStyle(s *doc.Style) {
	s.Respell = !s.EscapeNonASCII
}

// NoteEncoding records whether anything shows that the game reads a document as Unicode.
func NoteEncoding(d *doc.Document, layers wrap.Layers) {
	hasBOM := strings.HasPrefix(d.Lead, blob.BOM)
	d.Style.UnknownEncoding = !hasBOM && !layers.AreUnicode()
}
