package main

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/search"
)

type getCommand struct {
	File  string `arg:""`
	Path  string `arg:"" optional:"" mayBeEmpty:"" help:"Such as party.2.name. With # or *, a list of the matches."`
	Query string `placeholder:"Q" help:"A gjson query, such as gear.#(wear>5)#.name, in place of the path."`
}

func (getCommand) Help() string {
	return `With --json the value is printed as compact, strict JSON. A path or query that leads to nothing exits 1.

Examples:

    savewright-cli get slot1.save 'gear.#.name'
    savewright-cli get slot1.save --query 'gear.#(wear>5)#.name'`
}

func (c *getCommand) Run(s *session) error {
	if c.Query != "" && c.Path != "" {
		return usage("give either a path or --query")
	}
	paths, err := parsePaths(c.Path)
	if err != nil {
		return err
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	root := save.View().Document.Root
	asked := c.Path
	var v doc.Value
	if c.Query == "" {
		v = lookUp(root, paths[0])
	} else {
		asked = c.Query
		v, err = query(s, root, asked)
		if err != nil {
			return err
		}
	}
	if !v.Exists() {
		fmt.Fprintf(os.Stderr, "savewright-cli: %s has no value at %s\n", printable(c.File), printable(asked))
		return exitWith(exitFindings)
	}
	if !isUTF8(v) {
		s.warnOfEncoding(save.View())
	}
	s.value(v)
	return nil
}

func isUTF8(v doc.Value) bool {
	for chunk := range v.Chunks {
		if !utf8.ValidString(chunk) {
			return false
		}
	}
	return true
}

func lookUp(root doc.Value, path doc.Path) doc.Value {
	if !path.HasWildcard() {
		return root.Get(path)
	}
	var matches []doc.Value
	for _, match := range root.Select(path) {
		matches = append(matches, match)
	}
	return doc.List(matches...)
}

func query(s *session, root doc.Value, text string) (doc.Value, error) {
	result, err := search.Query(s.ctx, root, text)
	if s.ctx.Err() != nil {
		return doc.Value{}, s.ctx.Err()
	}
	if err != nil {
		return doc.Value{}, usage("%v", err)
	}
	return result.Value()
}

// value prints a value as the save spells it. A pipe gets the very bytes.
func (o *output) value(v doc.Value) {
	switch {
	case o.asJSON:
		fmt.Fprint(o.out, printableJSON(v.Strict()))
	case term.IsTerminal(int(os.Stdout.Fd())):
		fmt.Fprint(o.out, forTerminal(v.Raw()))
	default:
		for chunk := range v.Chunks {
			_, _ = o.out.WriteString(chunk) // the final flush reports a failure
		}
	}
	fmt.Fprintln(o.out)
}

// forTerminal spells out every control character of a JSON text, but for the line ends and tabs of its layout.
// A lone CR is never layout here, as it would let what follows overwrite the line.
func forTerminal(text string) string {
	var out strings.Builder
	for text != "" {
		layout := text[:startOfString(text)]
		text = text[len(layout):]
		layout = printableJSON(strings.ReplaceAll(layout, "\r\n", "\n"))
		out.WriteString(strings.ReplaceAll(layout, "\r", printable("\r")))
		if text == "" {
			break
		}
		_, end, err := doc.ParseValue(text, 0)
		if err != nil {
			end = len(text)
		}
		out.WriteString(printable(text[:end]))
		text = text[end:]
	}
	return out.String()
}

// startOfString returns the offset of the first quote outside a comment, or else the text's length.
func startOfString(text string) int {
	at := doc.SkipSpace(text, 0)
	for at < len(text) && text[at] != '"' {
		at = doc.SkipSpace(text, at+1)
	}
	return at
}
