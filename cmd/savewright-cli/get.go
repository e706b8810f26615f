package main

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/model/doc"
)

type getCommand struct {
	File  string `arg:"" help:"A save; or a folder of saves, for a row each."`
	Path  string `arg:"" optional:"" mayBeEmpty:"" help:"Such as party.2.name. With # or *, a list of the matches."`
	Query string `placeholder:"Q" help:"A gjson query, such as gear.#(wear>5)#.name, in place of the path."`
	CSV   bool   `help:"Print a row for each save as CSV."`
	whereFlag
}

func (getCommand) Help() string {
	return `With --json the value is printed as compact, strict JSON. A path or query that leads to nothing exits 1.

Examples:

    savewright-cli get slot1.save 'gear.#.name'
    savewright-cli get slot1.save --query 'gear.#(wear>5)#.name'
    savewright-cli get saves/ wallet.gold --where 'wallet.gold>400' --csv`
}

func (c *getCommand) Run(s *session) error {
	column, err := c.column()
	if err != nil {
		return err
	}
	if c.CSV || c.isBatch(s, c.File) {
		return c.table(s, column)
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	v, err := column.Read(s.ctx, save.View())
	if err != nil {
		return err
	}
	if !v.Exists() {
		fmt.Fprintf(os.Stderr, "savewright-cli: %s has no value at %s\n", printable(c.File), printable(column.Title))
		return exitWith(exitFindings)
	}
	if !isUTF8(v) {
		s.warnOfEncoding(save.View())
	}
	s.value(v)
	return nil
}

func (c *getCommand) column() (batch.Column, error) {
	if c.Query != "" && c.Path != "" {
		return batch.Column{}, usage("give either a path or --query")
	}
	if c.Query != "" {
		return batch.QueryColumn(c.Query)
	}
	paths, err := parsePaths(c.Path)
	if err != nil {
		return batch.Column{}, err
	}
	return batch.PathColumn(paths[0]), nil
}

func isUTF8(v doc.Value) bool {
	for chunk := range v.Chunks {
		if !utf8.ValidString(chunk) {
			return false
		}
	}
	return true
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
