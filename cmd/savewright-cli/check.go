package main

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/model/note"
)

type checkCommand struct {
	Paths []string `arg:"" name:"file" help:"Saves, or folders to search for saves."`
	targetFlag
	whereFlag
}

func (checkCommand) Help() string {
	return `The checks run on the save as it would be after migration. Being old is not a finding.

Example:

    savewright-cli check slot1.save`
}

func (c *checkCommand) Run(s *session) error {
	c.use(s)
	c.Paths = expandGlobs(c.Paths)
	if c.isBatch(s, c.Paths...) {
		return runMany(s, c.Paths, c.whereFlag, batch.Job{Depth: batch.Check})
	}
	save, err := s.open(c.Paths[0])
	if err != nil {
		return err
	}
	v := save.View()
	quirks, err := v.Quirks(s.ctx)
	if err != nil {
		return err
	}
	problems, err := v.Check(s.ctx)
	err = about(c.Paths[0], err)
	s.emit(struct {
		saveJSON
		Problems []note.Problem `json:"problems"`
		Quirks   []editor.Quirk `json:"quirks"`
	}{saveJSON: describeSave(v, err), Problems: orEmpty(problems), Quirks: orEmpty(quirks)})
	if err == nil && v.Status == editor.StatusNoProfile {
		s.line("%s: well-formed %s. No profile knows this game, so its content was not checked.", v.Title, v.Format)
	} else if err == nil {
		s.line("%s: %s, %s", v.Title, v.Status, plural(len(problems), "problem"))
	}
	s.suggestions(v)
	s.problems(problems)
	s.quirks(quirks)
	if err == nil && len(problems) > 0 {
		return exitWith(exitFindings)
	}
	return err
}

func (o *output) quirks(quirks []editor.Quirk) {
	if len(quirks) > 0 {
		o.line("")
		o.line("Quirks, which matter only if the game refuses the save")
	}
	for _, q := range quirks {
		o.line("  %s.", q.Message)
		if places := q.Places(); places != "" {
			o.line("    At %s", places)
		} else {
			o.line("    Remove it with: savewright-cli repair FILE --use remove-bom")
		}
	}
}
