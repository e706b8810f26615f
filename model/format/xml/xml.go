// Package xml reads and writes saves in XML, and property lists.
//
// An element is a member named after it, and so is an attribute. Children that share a name are a list. No entity is
// ever fetched or expanded from a DOCTYPE.
package xml

import (
	"iter"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// The types.
const (
	elementType   = doc.Repeats
	attributeType = "@"
	// withEntities follows either, for text with a reference that is shown as it is spelled.
	withEntities = "entities"
)

// textKey holds the text of an element that also has attributes or children.
const textKey = "#text"

// Codec is XML.
type Codec struct{ comments }

// Describe implements engine.Codec.
func (Codec) Describe() engine.Info {
	return engine.Info{Name: "xml", Label: "XML", Comment: "<!--", ListsRepeat: true}
}

// Sniff implements engine.Codec.
func (Codec) Sniff(data []byte) wrap.Confidence {
	root, declared := rootName(data)
	switch {
	case strings.EqualFold(root, "html"):
		return wrap.No
	case declared:
		return wrap.Certain
	case root != "" && startTag().Match(blob.Head(data)):
		return wrap.Certain
	}
	return wrap.No
}

// startTag is a first tag that noise hardly ever has.
var startTag = lazy.Regexp(
	`^\x{FEFF}?\s*(?:<!--(?s:.*?)-->\s*|<!DOCTYPE(?s:.*?)>\s*)*` +
		`<[\pL_][\pL\pN_.:-]*(?:\s*/?>|\s+[\pL_][\pL\pN_.:-]*\s*=\s*["'])`,
)

// rootName returns the name of the first element, if the first bytes show it, and whether they declare XML.
func rootName(data []byte) (name string, declared bool) {
	s := scanner{src: blob.String(blob.Head(data))}
	declared = strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(s.src, blob.BOM), blob.Spaces), "<?xml")
	if s.prolog() != nil {
		return "", declared
	}
	s.at++
	name, _ = s.name()
	return name, declared
}

// Type implements engine.Codec.
func (Codec) Type(name string) engine.Type {
	if strings.HasPrefix(name, attributeType) {
		return engine.Type{Label: "attribute"}
	}
	return engine.Type{}
}

// Close implements engine.Closer.
func (Codec) Close(kept string, open []int) string { return closeElements(kept, open[1:]) }

// closeElements ends the elements that start at some offsets. The last may have been cut after an attribute.
func closeElements(kept string, starts []int) string {
	var ending strings.Builder
	for _, start := range slices.Backward(starts) {
		s := scanner{src: kept, at: start}
		if t, err := s.startTag(); err == nil {
			ending.WriteString("</" + t.name + ">")
		} else {
			ending.WriteString("/>")
		}
	}
	return ending.String()
}

// comments finds the text of an XML file that its document does not show.
type comments struct{}

// Comments implements engine.Commented. Besides comments it yields instructions and the inside of a DOCTYPE.
func (comments) Comments(src string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		s := scanner{src: src}
		for s.skipTo('<') {
			start := s.at
			isShown := s.has(cdataStart) || s.has("<?xml ")
			found, err := s.markup()
			if s.has(doctypeStart) {
				found = true
				err = s.doctype()
			}
			switch {
			case err != nil:
				return
			case !found:
				s.at++
			case !isShown && !yield(start+len("<!"), s.at-len(">")):
				return
			}
		}
	}
}
