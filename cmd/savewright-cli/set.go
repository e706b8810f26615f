package main

import (
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

type setCommand struct {
	File  string `arg:""`
	Path  string `arg:"" help:"Such as wallet.gold. With # or *, every match is set."`
	Value string `arg:"" name:"json" help:"The new value. Text goes in double quotes."`
	writeFlags
}

func (setCommand) Help() string {
	return "Examples:\n\n    savewright-cli set slot1.save wallet.gold 500\n    savewright-cli set slot1.save hero.name '\"Mira\"' --out copy.save"
}

var negativeNumber = lazy.Regexp(`^-(\d|inf$|Infinity$)`)

// withNegativeNumbers keeps a value such as -5 from being read as a flag, by putting a space before it.
func withNegativeNumbers(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if slices.Contains(args[:i], "set") && negativeNumber().MatchString(arg) {
			args[i] = " " + arg
		}
	}
	return args
}

func (c *setCommand) Run(s *session) error {
	paths, err := parsePaths(c.Path)
	if err != nil {
		return err
	}
	value, err := editor.ParseInput(c.Value, doc.Missing, nil)
	if err != nil {
		return err
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	before := save.View()
	if err := save.Apply(s.ctx, editor.Set(paths[0], value)); err != nil {
		return about(c.File, err)
	}
	cautions := before.Cautions(s.ctx, paths[0], value)
	for _, caution := range cautions {
		s.warn("%s", caution)
	}
	return s.writeEdits(save, c.writeFlags, cautions...)
}

// writeEdits is write, after a list of what the edits changed.
func (s *session) writeEdits(save *editor.Save, flags writeFlags, cautions ...string) error {
	if v := save.View(); v.Dirty && !s.asJSON {
		if _, _, err := s.changes(editor.Diff(v.OnDisk, v.Document, nil), 20); err != nil {
			return err
		}
	}
	return s.write(save, false, flags, cautions...)
}
