package checksum

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// part is one of the three parts of a document's text.
type part uint8

const (
	member  part = iota // in the JSON
	header              // in the lines before it
	trailer             // after it
)

// place is where a checksum is stored.
type place struct {
	part part
	path doc.Path // of a member
	word int      // which hash-shaped word of the header or trailer
}

func (p place) String() string {
	switch p.part {
	case header:
		return "the header line"
	case trailer:
		return "the text after the JSON"
	}
	return p.path.String()
}

// hashWord is a run of the characters of hex and base64 that is long enough for a sum.
var hashWord = lazy.Regexp(`[0-9A-Za-z+/]{8,}={0,2}`)

// hashWords returns the start and end of each hash-shaped word of a header or trailer.
func hashWords(text string) [][]int {
	return slices.DeleteFunc(hashWord().FindAllStringIndex(text, -1), func(at []int) bool {
		return len(recipesFor(text[at[0]:at[1]], false)) == 0
	})
}

// around returns the header or trailer that holds the place.
func (p place) around(d doc.Document) string {
	if p.part == header {
		return d.Lead
	}
	return d.Tail
}

// instances returns each place in a document that p stands for.
func (p place) instances(d doc.Document) []place {
	if p.part != member {
		if p.word < len(hashWords(p.around(d))) {
			return []place{p}
		}
		return nil
	}
	var places []place
	for path, v := range d.Root.Select(p.path) {
		if !v.IsContainer() {
			places = append(places, place{path: slices.Clone(path)})
		}
	}
	return places
}

// read returns the stored sum, or "" if the place is gone.
func (p place) read(d doc.Document) string {
	if p.part == member {
		return d.Get(p.path).Text()
	}
	text := p.around(d)
	words := hashWords(text)
	if p.word >= len(words) {
		return ""
	}
	return text[words[p.word][0]:words[p.word][1]]
}

func (p place) write(d doc.Document, sum string) (doc.Document, error) {
	if p.part == member {
		d, _, err := d.Edit(p.path, func(m *doc.Match) (doc.Action, error) {
			if m.Value.Kind() != doc.Number {
				return doc.Verbatim(m.Style.Requote(m.Value, sum)), nil
			}
			number, err := doc.ParseJSON(sum)
			return doc.Verbatim(number), err
		})
		return d, err
	}
	text := p.around(d)
	at := hashWords(text)[p.word]
	text = text[:at[0]] + sum + text[at[1]:]
	if p.part == header {
		d.Lead = text
	} else {
		d.Tail = text
	}
	return d, nil
}
