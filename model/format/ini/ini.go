// Package ini reads and writes INI files, plain or as GameMaker writes them.
//
//	file    = {pair} {"[" name "]" {pair}}
//	pair    = key "=" (text to the end of the line | '"' text '"')
//
// Each stands on a line of its own, and so does a comment, which starts with ; or # and may also follow a quoted value.
// There are no escapes. GameMaker quotes every value, and gives a number six decimals, which is all that tells it from
// text.
package ini

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

// Codec is INI.
var Codec = &textual.Grammar{
	Info:      engine.Info{Name: "ini", Label: "INI"},
	Recognise: recognise,
	Parse:     parse,
}

// quotedType is a value between quotes.
const quotedType = "quoted"

var (
	gameMakerStart = lazy.Regexp(`^\x{FEFF}?\[[^\]\n]+\]\n[^\n= "{\[]+="`)
	sectionAndKey  = lazy.Regexp(`(?m)^\x{FEFF}?[ \t]*\[.+\][^\[]*^[^\n;#\[=]+=`)
	toml           = lazy.Regexp(`(?m)^[ \t]*(?:\[\[|[\w.-]+ = ["'\[{])`)
)

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func recognise(text string) wrap.Confidence {
	head := lineFeeds.Replace(textual.Head(text))
	switch {
	case !strings.Contains(head, "]") || !strings.Contains(head, "=") || textual.HasClosingHeading(head):
	case gameMakerStart().MatchString(head),
		textual.Starts(parse, head) && sectionAndKey().MatchString(head) && !toml().MatchString(head):
		return wrap.Likely
	}
	return wrap.No
}
