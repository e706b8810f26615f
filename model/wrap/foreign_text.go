package wrap

import (
	"bytes"
	"regexp"

	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

// foreignText is a text format that is known but not opened.
type foreignText struct {
	name string
	sign func() *regexp.Regexp // what hardly any other format has
	// line, if set, must match every line that is not empty, indented or a # comment.
	line   func() *regexp.Regexp
	unless func() *regexp.Regexp // if set, what rules the format out
}

const (
	yamlKey = `(?:"[^"\n]*"|'[^'\n]*'|[\pL\pN_=$.][\pL\pN_=$./ -]*):`
	// yamlNested is a key with a block below it, or an item of a list that has keys.
	yamlNested = `^[^\s#].*:[ \t]*(?:[&!|>]\S*[ \t]*)?\r?\n\s*(?:#.*\n\s*)*(?:- |  ?[^\s:][^\n:]*:\s)|` +
		`^- ` + yamlKey + `.*\n\s*(?:  |- )` + yamlKey + `\s`
	// yamlFlat tells settings from a chat, whose lines start with names and go on in words.
	yamlFlat = `^[a-z_$][\w.-]*:\s|^` + yamlKey + ` +(?:[\[{]|(?:-?[\d.]+|true|false|null)\s*$)`
)

var yamlLine = lazy.Regexp(`^(?:---|\.\.\.$|[-?:](?: |$)|[\]}]$|` + yamlKey + `(?: |$))`)

var foreignTexts = []foreignText{
	{name: "YAML", sign: lazy.Regexp(`^%YAML \d`)},
	{name: "YAML", sign: lazy.Regexp(`(?m)\A(?:#.*\n|\s)*---\s|` + yamlNested), line: yamlLine},
	// A few labelled lines around a long word may be a ticket with a save's code.
	{name: "YAML", sign: lazy.Regexp(`(?m)` + yamlFlat), line: yamlLine, unless: lazy.Regexp(`[\w+/=%-]{40}|":`)},
	{
		name: "TOML",
		sign: lazy.Regexp(`(?m)^\[\[[\w.-]+\]\]\s+[\w.-]+ ?=|^\[[\w."-]+\]\s+(?s:.*?)[\w-]+ = ["'\[{]`),
		line: lazy.Regexp(`^(?:\[\[?[\w."' -]+\]\]?\s*(?:#|$)|\]$|[\w."'-]+ *= *(?:["'\[{\d+-]|true|false|inf|nan))`),
	},
	{name: "Wesnoth's markup (WML)", sign: lazy.Regexp(`(?m)^\[[a-z_]+\]\r?\n(?s:.*?)^\t*\[/[a-z_]+\]\r?$`)},
	{
		name: "Valve's KeyValues text (VDF)",
		sign: lazy.Regexp(`^"[^"\n]+"\r?\n\{\s+(?:"[^"\n]+"\s+\{\s+)*"[^"\n]+"\t+"`),
	},
	{name: "an SCS unit file (SII)", sign: lazy.Regexp(`^SiiNunit\s`)},
}

// NameForeignText returns the name of a text format that is known but not opened, or "". Its signs are too weak to
// keep a text from a format that reads it, so ask only once none has.
func NameForeignText(data []byte) string {
	head := bytes.TrimPrefix(blob.Head(data), []byte(blob.BOM))
	if len(data) > blob.HeadSize {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	for _, f := range foreignTexts {
		if f.matches(head) {
			return f.name
		}
	}
	return ""
}

func (f foreignText) matches(head []byte) bool {
	if f.line != nil && !allLinesMatch(head, f.line()) {
		return false
	}
	return f.sign().Match(head) && (f.unless == nil || !f.unless().Match(head))
}

func allLinesMatch(text []byte, pattern *regexp.Regexp) bool {
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, blob.Spaces)
		isFree := len(line) == 0 || line[0] == ' ' || line[0] == '\t' || line[0] == '#'
		if !isFree && !pattern.Match(line) {
			return false
		}
	}
	return true
}

func unknownText(data []byte) *UnknownFormatError {
	if name := NameForeignText(data); name != "" {
		return &UnknownFormatError{Name: name, Advice: AdviceEditor}
	}
	return &UnknownFormatError{Advice: AdviceText + ". " + AdviceProfile}
}
