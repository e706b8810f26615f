// Package lua reads and writes saves that are Lua tables. It parses the subset that holds data, and runs nothing.
//
//	file      = {statement} ["return" value]
//	statement = ["local"] target "=" value [";"]
//	target    = name {"." name | "[" literal "]"}
//	value     = literal | table | target
//	table     = "{" {[(name | "[" literal "]") "="] value ("," | ";")} "}"
//
// The document is the table that the file returns, or else an object of its statements. A table is a list if its keys
// are 1 to n, in any order.
package lua

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

// Codec is Lua.
var Codec = &textual.Grammar{
	Info:      engine.Info{Name: "lua", Label: "Lua", NumberedItems: true},
	Recognise: recognise,
	Parse:     parse,
	Closing:   closing,
	Types:     func(name string) engine.Type { return engine.Type{Label: labels[name]} },
}

// The types.
const (
	// numberedType is a table in which a key of digits is a number.
	numberedType = "numbered"
	// referenceType is the name of a value that a statement has set, as text.
	referenceType = "reference"
)

var labels = map[string]string{referenceType: "reference to a shared value"}

// sharedKey holds the statements that come before a returned table.
const sharedKey = "#shared"

var (
	// clearStart is an opening that no other format has.
	clearStart = lazy.Regexp(`^(?:return\s*\{|(?:do\s+)?local\s+\w+\s*=\s*\{|` +
		`(?:\w+\s*=\s*)?\{\s*\[\s*(?:"[^"\n]*"|-?\d+)\s*\]\s*=)`)
	// possibleStart could also be brace text, which has no commas and no space around =.
	possibleStart = lazy.Regexp(`^(?:\{\s*)*[A-Za-z_]\w*\s*=`)
	notBraceText  = lazy.Regexp(`^\{|^\w+ = |^(?:[^"]|"[^"]*")*[,;]`)
)

func recognise(text string) wrap.Confidence {
	head := textual.Head(text)
	s := scanner{textual.NewScanner(head)}
	if s.gap() != nil {
		return wrap.No
	}
	start := s.Rest()
	if clearStart().MatchString(start) {
		return wrap.Certain
	}
	mayBe := possibleStart().MatchString(start) && strings.Contains(start, "{") && notBraceText().MatchString(start)
	if mayBe && textual.Starts(parse, head) {
		return wrap.Certain
	}
	return wrap.No
}
