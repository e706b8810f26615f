// Package confignode reads and writes the ConfigNode text of Kerbal Space Program: saves, craft and settings.
//
//	entries = {name "{" entries "}" | key "=" text}
//
// A text runs to the end of its line, a brace or a // comment, and has no quotes and no escapes. The values of a key
// that repeats are a list, and so are nodes that share a name.
package confignode

import (
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

// Codec is ConfigNode text.
var Codec = &textual.Grammar{
	Info:      engine.Info{Name: "confignode", Label: "KSP ConfigNode", Comment: "//", ListsRepeat: true},
	Recognise: recognise,
	Parse:     parse,
	Closing:   textual.CloseBraces,
}

// start is any keys, and then nodes up to the first key in one, whose line does not end as in a program.
var start = lazy.Regexp(`^(?:(?:` + word + ` =|//).*\n\s*)*[A-Z][A-Z0-9_]*\s*\{\s*` +
	`(?:(?://.*\n|` + word + `\s*\{|\})\s*)*` + word + `(?: ` + word + `)* ?=(?:.*[^;,\r\n])?\r?(?:\n|$)`)

const word = `[\w\x{80}-\x{10FFFF}]+`

func recognise(text string) wrap.Confidence {
	s := scanner{textual.NewScanner(textual.LongHead(text))}
	s.gap()
	if start().MatchString(s.Rest()) {
		return wrap.Certain
	}
	return wrap.No
}
