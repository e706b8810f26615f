package main

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
)

type getCommand struct {
	File string `arg:""`
	Path string `arg:"" optional:"" help:"Such as party.2.name. With # or *, the matches are printed as a list."`
}

func (getCommand) Help() string {
	return "With --json the value is printed as compact, strict JSON. A path that leads to nothing exits 1.\n\nExample:\n\n    savewright-cli get slot1.save 'gear.#.name'"
}

func (c *getCommand) Run(s *session) error {
	paths, err := parsePaths(c.Path)
	if err != nil {
		return err
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	v := lookUp(save.View(), paths[0])
	switch {
	case !v.Exists():
		fmt.Fprintf(os.Stderr, "savewright-cli: %s has no value at %s\n", printable(c.File), printable(c.Path))
		return exitWith(exitFindings)
	case s.asJSON:
		fmt.Fprint(s.out, printableJSON(v.Strict()))
	default:
		// A pipe gets the very bytes. Only a terminal needs raw control characters spelled out.
		onTerminal := term.IsTerminal(int(os.Stdout.Fd()))
		for chunk := range v.Chunks {
			if onTerminal {
				chunk = printableJSON(chunk)
			}
			_, _ = s.out.WriteString(chunk) // the final flush reports a failure
		}
	}
	fmt.Fprintln(s.out)
	return nil
}

func lookUp(v *editor.View, path doc.Path) doc.Value {
	if !path.HasWildcard() {
		return v.Document.Get(path)
	}
	var matches []doc.Value
	for _, match := range v.Document.Root.Select(path) {
		matches = append(matches, match)
	}
	return doc.List(matches...)
}
