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
	Types:     func(name string) engine.Type { return types[name] },
}

// The types.
const (
	// numberedType is a table in which a key of digits is a number.
	numberedType = "numbered"
	// quotedType is a table that has keys of digits, all of which are text.
	quotedType = "quoted"
	// referenceType is the name of a value that a statement has set, as text.
	referenceType = "reference"
)

var types = map[string]engine.Type{
	numberedType:  {DigitKeys: "numbers"},
	quotedType:    {DigitKeys: "text"},
	referenceType: {Label: "reference to a shared value"},
}

// sharedKey holds the statements that come before a returned table.
const sharedKey = "#shared"

var (
	// clearStart is an opening that no other format has.
	clearStart = lazy.Regexp(`^(?:return\s*\{|(?:do\s+)?local\s+\w+\s*=\s*\{|` +
		`(?:\w+\s*=\s*)?\{\s*\[\s*(?:"[^"\n]*"|'[^'\n]*'|-?\d+)\s*\]\s*=)`)
	// namedStart could also be brace text, which has no commas and no space around =.
	namedStart   = lazy.Regexp(`^(?:local\s+|(?:\{\s*)*)[A-Za-z_][\w.]*\s*=`)
	notBraceText = lazy.Regexp(`^\{|^[\w. ]+ = |^(?:[^"]|"[^"]*")*[,;]`)
	// itemStart could also be JSON with a comma for a colon.
	itemStart = lazy.Regexp(`^(?:\{\s*)+(?:"[^"\n]*"|'[^'\n]*'|-?[\d.]+|true|false)\s*,`)
	// addOnStart is how World of Warcraft starts its variables, of which none need be a table.
	addOnStart = lazy.Regexp(`^\r?\n\w+ = `)
)

func recognise(text string) wrap.Confidence {
	s := scanner{textual.NewScanner(textual.LongHead(text))}
	isAddOn := addOnStart().MatchString(s.Rest())
	if s.gap() != nil {
		return wrap.No
	}
	head := textual.Head(s.Rest())
	if clearStart().MatchString(head) {
		return wrap.Certain
	}
	hasNames := namedStart().MatchString(head) && strings.Contains(head, "{") && notBraceText().MatchString(head)
	hasItems := itemStart().MatchString(head) && strings.Count(head, ",") > 2
	if (isAddOn || hasNames || hasItems) && textual.Starts(parse, head) {
		return wrap.Certain
	}
	return wrap.No
}
