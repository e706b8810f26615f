package main

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate"
)

type checkCommand struct {
	Paths []string `arg:"" name:"file" help:"Saves, or folders to search for saves."`
	targetFlag
}

func (checkCommand) Help() string {
	return "The checks run on the save as it would be after migration. Being old is not a finding.\n\nExample:\n\n    savewright-cli check slot1.save"
}

func (c *checkCommand) Run(s *session) error {
	if c.use(s); !s.isOneSave(c.Paths...) {
		return runMany(s, c.Paths, nil)
	}
	save, err := s.open(c.Paths[0])
	if err != nil {
		return err
	}
	v := save.View()
	problems, err := v.Check(s.ctx)
	err = about(c.Paths[0], err)
	s.emit(struct {
		saveJSON
		Problems []migrate.Problem `json:"problems"`
	}{describeSave(v, err), orEmpty(problems)})
	if err == nil && v.Status == editor.StatusNoProfile {
		s.line("%s: well-formed %s. No profile knows this game, so its content was not checked.", v.Title, v.Format)
	} else if err == nil {
		s.line("%s: %s, %s", v.Title, v.Status, plural(len(problems), "problem"))
	}
	if s.problems(problems); err == nil && len(problems) > 0 {
		return exitWith(exitFindings)
	}
	return err
}
