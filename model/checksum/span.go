package checksum

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// cover says which text a sum is taken over.
type cover uint8

const (
	blanked   cover = iota // a container that holds the checksum, with "" or 0 in its place
	nulled                 // the same, with null
	without                // the same, without that member
	sibling                // another member of such a container; of a string, its content
	json                   // the JSON alone, for a checksum in a header or trailer
	otherText              // all that follows a header's line, or that precedes a trailer's word
)

// span is the text that a sum is taken over, relative to the checksum's place.
type span struct {
	cover   cover
	depth   int    // how much of the checksum's path leads to the container
	key     string // of a sibling
	compact bool   // without the spacing of an indented file
}

// mostSiblings bounds the members that are tried as the data of one checksum.
const mostSiblings = 32

// usualSpans returns the spans to try for a checksum, the likeliest first.
func usualSpans(d doc.Document, at place, named bool) []span {
	spans := []span{{cover: json}, {cover: otherText}}
	if at.part == member {
		spans = nil
		for depth := len(at.path) - 1; depth >= 0; depth-- {
			spans = append(spans, siblingSpans(d, at.path, depth, named)...)
			for _, c := range []cover{blanked, without, nulled} {
				spans = append(spans, span{cover: c, depth: depth})
			}
			// A sum over a whole list could not be in each of its items.
			if depth > 0 && at.path[depth-1].IsIndex() {
				break
			}
		}
	}
	if d.Style.Newline == "" && len(d.Style.Colon) <= 1 {
		return spans
	}
	for _, s := range spans {
		s.compact = true
		spans = append(spans, s)
	}
	return spans
}

func siblingSpans(d doc.Document, path doc.Path, depth int, named bool) (spans []span) {
	for _, e := range bothEnds(d.Get(path[:depth]).Opened()) {
		// The hash of a plain name is an id that others may refer to, unless it is called a checksum.
		isData := e.Value.Opened().IsContainer() || named && e.Value.Kind() == doc.String
		if isData && e.RawKey != "" && e.Key() != path[depth].Key && len(spans) < mostSiblings {
			spans = append(spans, span{cover: sibling, depth: depth, key: e.Key()})
		}
	}
	return spans
}

func (s span) describe(at place) string {
	if s.cover == sibling {
		return at.path[:s.depth].Join(doc.Key(s.key)).String()
	}
	if s.depth > 0 {
		return at.path[:s.depth].String()
	}
	return "the save"
}

// text returns the span's text, as a document so that a large one is not copied. It is false if the span is gone.
func (s span) text(d doc.Document, at place) (doc.Document, bool) {
	var v doc.Value
	switch s.cover {
	case otherText:
		return otherTextOf(d, at), true
	case json:
		v = d.Root
	case sibling:
		v = d.Get(at.path[:s.depth]).Opened().Member(s.key)
	default:
		v = s.cleared(d.Get(at.path[:s.depth]).Opened(), at.path[s.depth:])
	}
	switch {
	case v.Kind() == doc.String && s.cover == sibling:
		return doc.Document{Lead: v.Text()}, true
	case s.compact:
		return doc.Document{Lead: v.Compact()}, v.Exists()
	}
	return doc.Document{Root: v}, v.Exists()
}

// cleared returns a container as it was before its checksum was put in, or the missing value.
func (s span) cleared(container doc.Value, checksum doc.Path) doc.Value {
	d, _, err := doc.Document{Root: container}.Edit(checksum, func(m *doc.Match) (doc.Action, error) {
		switch {
		case s.cover == without:
			return doc.Remove(), nil
		case s.cover == nulled:
			return doc.Verbatim(doc.NullValue), nil
		case m.Value.Kind() == doc.Number:
			return doc.Verbatim(doc.Int(0)), nil
		}
		return doc.Verbatim(m.Style.String("")), nil
	})
	if err != nil {
		return doc.Value{}
	}
	return d.Root
}

func otherTextOf(d doc.Document, at place) doc.Document {
	word := hashWords(at.around(d))[at.word]
	if at.part == header {
		_, d.Lead, _ = strings.Cut(d.Lead[word[1]:], "\n")
	} else {
		d.Tail = d.Tail[:word[0]]
	}
	return d
}
