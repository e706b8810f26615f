package wrap

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// jsonBody is a text that is the document itself.
type jsonBody struct {
	label string
	// rules returns a document as its engine needs it, or refuses it. It is nil for plain JSON.
	rules func(doc.Document) (doc.Document, error)
}

func (b jsonBody) describe() description { return description{kind: kindJSON, label: b.label} }

func (b jsonBody) seal(d doc.Document) (doc.Document, error) {
	if !d.Root.Opened().IsContainer() {
		return d, fmt.Errorf("%w: the whole save would be %s, not an object or a list", ErrCannotHold, d.Root.Kind())
	}
	if b.rules == nil {
		return d, nil
	}
	return b.rules(d)
}

func (jsonBody) write(w io.Writer, d doc.Document) error { return writeDocument(w, d) }

// chooseDialect applies the rules of the engine that wrote a JSON document.
func (f *File) chooseDialect() {
	original := f.Doc.Root
	f.body = jsonBody{label: "JSON"}
	switch {
	case isES3(original):
		f.body = jsonBody{label: "Easy Save 3", rules: es3Rules(original)}
		setES3Style(&f.Doc.Style)
	case f.hasLayer("godot-encrypted", "godot-compressed"):
		f.setGodotStyle()
	default:
		hasBOM := strings.HasPrefix(f.Doc.Lead, bom)
		f.Doc.Style.UnknownEncoding = !hasBOM && !f.hasLayer("utf-16", "lz-string", "rpgmaker-mz")
		if hasObjectIDs(original) {
			f.body = jsonBody{label: "JSON", rules: objectIDRules(original)}
		}
	}
}

func (f *File) hasLayer(kinds ...string) bool {
	return slices.ContainsFunc(f.layers, func(l layer) bool { return slices.Contains(kinds, l.spec.Kind) })
}

// mentionsEarly reports whether word is near the start of v, so that a large
// save of another format is not searched for a member.
func mentionsEarly(v doc.Value, word string) bool {
	left := 16 * headSize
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

// setGodotStyle leaves emoji raw, because Godot 3 mangles escaped surrogate pairs.
// JSON lines have other writers too, so there the file's own habit counts.
func (f *File) setGodotStyle() {
	s := &f.Doc.Style
	s.Respell = !s.EscapeNonASCII
}
