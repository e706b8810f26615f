package main

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/library"
)

type migrateCommand struct {
	Paths []string `arg:"" name:"file" help:"Saves, or folders to search for saves."`
	targetFlag
	whereFlag
	writeFlags
}

func (migrateCommand) Help() string {
	return `Examples:

    savewright-cli migrate slot1.save
    savewright-cli migrate slot1.save --to 1.2 --out for-build-1.2.save
    savewright-cli migrate saves/ --dry-run --json`
}

func (c *migrateCommand) Run(s *session) error {
	c.use(s)
	c.Paths = expandGlobs(c.Paths)
	if c.isBatch(s, c.Paths...) {
		return runMany(s, c.Paths, c.whereFlag, c.job())
	}
	save, err := s.open(c.Paths[0])
	if err != nil {
		return err
	}
	s.suggestions(save.View())
	if save.View().Status == editor.StatusNoProfile && (c.Out != "" || s.options.Profile == library.NoProfile) {
		s.warn("no step runs, since %s has no profile", c.Paths[0])
		return s.write(save, false, c.writeFlags)
	}
	return s.write(save, true, c.writeFlags)
}
