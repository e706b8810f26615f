package main

import "github.com/savewright/savewright/editor"

type patchCommand struct {
	File  string `arg:""`
	Patch string `arg:"" help:"A JSON Patch file, such as diff --patch prints."`
	writeFlags
}

func (patchCommand) Help() string {
	return "Example:\n\n    savewright-cli diff broken.save mended.save --out fix.json\n    savewright-cli patch " +
		"other.save fix.json"
}

func (c *patchCommand) Run(s *session) error {
	patch, err := editor.ReadPatch(s.ctx, c.Patch)
	if err != nil {
		return usage("%s", err.Error())
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	if err := save.Apply(s.ctx, patch); err != nil {
		return about(c.File, err)
	}
	return s.writeEdits(save, c.writeFlags)
}
