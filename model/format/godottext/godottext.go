// Package godottext reads and writes the text that Godot 3 and 4 make of their values: a ConfigFile, a text resource
// (.tres, .tscn), and what var_to_str returns.
//
//	file     = {property} {heading {property}}
//	heading  = "[" name "]"                       in a ConfigFile
//	         | "[" name {name "=" value} "]"      in a resource
//	property = key "=" value
//	value    = literal | "[" values "]" | "{" pairs "}" | Name "(" values ")"
//	         | "Array[" type "]([" values "])" | "Dictionary[" types "]({" pairs "})" | "Object(" Class "," pairs ")"
//
// A constructor is a list, or the one value that it holds, and its name is that value's type.
package godottext

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

// The codecs.
var (
	Config = &textual.Grammar{
		Info:      engine.Info{Name: "godot-config", Label: "Godot ConfigFile"},
		Recognise: recogniseConfig,
		Parse:     parseConfig,
		Closing:   closeSections,
		Types:     describeType,
	}
	Resource = &textual.Grammar{
		Info:      engine.Info{Name: "godot-resource", Label: "Godot text resource"},
		Recognise: recogniseResource,
		Parse:     parseResource,
		Closing:   closeSections,
		Types:     describeType,
	}
	Variant = &textual.Grammar{
		Info:      engine.Info{Name: "godot-text", Label: "Godot var_to_str"},
		Recognise: recogniseVariant,
		Parse:     parseValue,
		Closing:   closeVariant,
		Types:     describeType,
	}
)

func start(text string) string {
	s := scanner{textual.NewScanner(textual.Head(text))}
	s.gap()
	return s.Rest()
}

func certainIf(sure bool) wrap.Confidence {
	if sure {
		return wrap.Certain
	}
	return wrap.No
}

func recogniseResource(text string) wrap.Confidence {
	head := start(text)
	return certainIf(strings.HasPrefix(head, "[gd_resource") || strings.HasPrefix(head, "[gd_scene"))
}

// What tells a ConfigFile from INI and TOML, which it is written to look like.
var (
	heading        = lazy.Regexp(`(?m)^\[.+\]\r?$`)
	spacedHeading  = lazy.Regexp(`(?m)^\[.+\]\r?\n\r?\n[^\[\n=]*[^ \n=]=`)
	hasConstructor = lazy.Regexp(`(?m)^[^\n=]+= ?(?:(?:Vector[234]|Rect2)i?|Color|NodePath|Transform\w*|\w+Array)\(`)
	quotedValue    = lazy.Regexp(`(?m)^[^\n=]*[^ \n=]="[^\n]*"`)
	bareValue      = lazy.Regexp(`(?m)^[^\n=]*[^ \n=]=[^"]`)
	gameMakerReal  = lazy.Regexp(`="-?\d+\.\d{6}"`)
)

func recogniseConfig(text string) wrap.Confidence {
	head := start(text)
	if !strings.Contains(head, "=") || head[0] == '{' || head[0] == '<' || textual.HasClosingHeading(head) {
		return wrap.No
	}
	if !textual.Starts(parseConfig, head) {
		return certainIf(head[0] == '[' && spacedHeading().MatchString(head) && hasConstructor().MatchString(head))
	}
	if hasConstructor().MatchString(head) {
		return wrap.Certain
	}
	if spacedHeading().MatchString(head) {
		return certainIf(escapesOnly(readEscapes, text))
	}
	isMixed := heading().MatchString(head) && quotedValue().MatchString(head) && bareValue().MatchString(head)
	return certainIf(isMixed && !gameMakerReal().MatchString(head) && escapesOnly(writtenEscapes, text))
}

// What may follow a backslash. Anything else is more likely a Windows path in plain INI.
const (
	writtenEscapes = `\"`
	readEscapes    = writtenEscapes + `']btnfruU`
)

func escapesOnly(allowed, text string) bool {
	for {
		_, rest, _ := strings.Cut(text, `\`)
		if rest == "" {
			return true
		}
		if !strings.Contains(allowed, rest[:1]) {
			return false
		}
		text = rest[1:]
	}
}

// mayBeINI reports whether nothing in a ConfigFile says that its game reads escapes.
func mayBeINI(text string) bool {
	head := start(text)
	return heading().MatchString(head) && !spacedHeading().MatchString(head) && !hasConstructor().MatchString(head)
}

var (
	variantStart = lazy.Regexp(`^(?:[\[{]|Object\(|Array\[|Dictionary\[)`)
	// unindented is how Godot lays a dictionary out, and JSON writers hardly ever do.
	unindented = lazy.Regexp(`^(?:\[ ?)*\{\r?\n\S`)
)

// recogniseVariant leaves a text to JSON unless it has a value that only Godot writes. In Godot's own layout, that
// value may come late.
func recogniseVariant(text string) wrap.Confidence {
	head := start(text)
	if !variantStart().MatchString(head) {
		return wrap.No
	}
	if !unindented().MatchString(head) {
		text = head
	}
	mayBe := strings.Contains(text, "(") || strings.Contains(text, `&"`) || strings.Contains(text, `^"`)
	return certainIf(mayBe && textual.Starts(parseVariant, text))
}
