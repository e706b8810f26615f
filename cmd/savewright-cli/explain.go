package main

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/trace"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// explain migrates a save in memory, and prints what each step does to one value.
func (s *session) explain(v *editor.View, path doc.Path) error {
	if path.HasWildcard() {
		return usage("--explain takes one value, so put a position or a key in place of # and *")
	}
	preview, err := v.Preview(s.ctx, nil)
	if err != nil {
		return err
	}
	events, found, err := trace.New(preview.Steps).Path(s.ctx, path)
	if err != nil {
		return err
	}
	if !found && !v.Document.Get(path).Exists() {
		return usage("%s has no value at %s, before or after any step", v.Title, path)
	}
	s.emit(struct {
		saveJSON
		Path    doc.Path      `json:"path"`
		History []trace.Event `json:"history"`
	}{saveJSON: describeSave(v, preview.Err), Path: path, History: orEmpty(events)})
	if len(events) == 0 {
		s.line("No step changes %s. It is %s.", path, brief(v.Document.Get(path)))
	}
	for _, e := range events {
		s.line("%s  %s", e.Step, e.Title)
		s.event(e)
	}
	return about(v.Title, preview.Err)
}

func (o *output) event(e trace.Event) {
	if e.From != nil {
		o.line("  > %s: moved from %s", e.Path, e.From)
	}
	switch e.Kind {
	case diff.Added:
		o.line("  + %s: %s", e.Path, brief(e.After))
	case diff.Removed:
		o.line("  - %s: %s", e.Path, brief(e.Before))
	case diff.Changed:
		o.line("  ~ %s: %s → %s", e.Path, brief(e.Before), brief(e.After))
	}
	if e.Note != nil && e.Note.Why != "" {
		o.line("  ! %s: %s", e.Note.Kind, e.Note.Why)
	}
}
