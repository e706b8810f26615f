// Package paradox reads and writes the text saves of Paradox's games, such as Stellaris and Europa Universalis.
//
//	file  = [header] {key "=" value}
//	value = word | string | [tag] "{" {[key "="] value} "}"
//
// A block is a list if nothing in it has a key, and otherwise an object. The values of a key that repeats are a list.
package paradox

import (
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

// Codec is Paradox's text.
var Codec = &textual.Grammar{
	Info:      engine.Info{Name: "paradox", Label: "Paradox text", Comment: "#"},
	Recognise: recognise,
	Parse:     parse,
	Closing:   textual.CloseBraces,
}

// The types. That of a member has doc.Repeats before it, and that of a block with a tag is the tag.
const (
	wordType = "word" // text without quotes
	listType = "list" // in braces, and not by repeating a key
)

var tags = map[string]bool{"rgb": true, "hsv": true, "hsv360": true, "hex": true, "LIST": true}

// itemKey holds the values without a key, in a block that also has some with one.
const itemKey = "#item"

var (
	// header is the first line of a game that can also save in binary. SAV goes on with a version, 00 for text, eight
	// random digits, and the length of the first entry.
	header = lazy.Regexp(`^(?:[A-Z][A-Z0-9]{2,3}txt|SAV[0-9a-f]{2}00[0-9a-f]{16})\b`)
	start  = lazy.Regexp(`^\w+[ \t]*=`)
	block  = lazy.Regexp(`\w[ \t]*=\s*\{`)
	// foreign finds the punctuation of other languages, outside strings and comments.
	foreign = lazy.Regexp(`^(?:[^"#]|"(?:[^"\\]|\\.)*"|#.*\n)*(?:[,;\[(<]|["\s]:|:\s)`)
)

func recognise(text string) wrap.Confidence {
	s := textual.NewScanner(textual.Head(text))
	if header().MatchString(s.Rest()) {
		return wrap.Certain
	}
	s.Gap(commentMarks)
	head := s.Rest()
	if !start().MatchString(head) || !block().MatchString(head) || foreign().MatchString(head) {
		return wrap.No
	}
	return wrap.Certain
}
