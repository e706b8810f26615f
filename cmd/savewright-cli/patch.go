package main

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
)

type patchCommand struct {
	File  string `arg:"" help:"A save, or a folder of saves."`
	Patch string `arg:"" help:"A JSON Patch file, such as diff --patch prints."`
	whereFlag
	writeFlags
}

func (patchCommand) Help() string {
	return `Examples:

    savewright-cli diff broken.save mended.save --out fix.json
    savewright-cli patch other.save fix.json
    savewright-cli patch saves/ fix.json --dry-run`
}

func (c *patchCommand) Run(s *session) error {
	patch, err := editor.ReadPatch(s.ctx, c.Patch)
	if err != nil {
		return usage("%s", err.Error())
	}
	if c.isBatch(s, c.File) {
		return s.sweep(c.File, c.whereFlag, c.writeFlags, batch.ChangeByPatch(patch))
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
