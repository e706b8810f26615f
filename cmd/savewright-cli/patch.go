package main

import "github.com/savewright/savewright/editor"

type patchCommand struct {
	File  string `arg:""`
	Patch string `arg:"" help:"A JSON Patch file, such as diff --patch prints."`
	writeFlags
}

func (patchCommand) Help() string {
	return "Example:\n\n    savewright-cli diff broken.save mended.save --patch > fix.json\n    savewright-cli patch other.save fix.json"
}

func (c *patchCommand) Run(s *session) error {
	patch, err := s.workspace.Open(s.ctx, c.Patch, editor.Options{Profile: editor.NoProfile})
	if err != nil {
		return usage("the patch %s cannot be read: %s", c.Patch, err.Error())
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	if err := save.Apply(s.ctx, editor.Patch(patch.View().Document.Root)); err != nil {
		return about(c.File, err)
	}
	return s.writeEdits(save, c.writeFlags)
}
