package savetab

import (
	"context"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/work"
)

func (t *Tab) apply(edit editor.Edit, done func()) {
	save := t.Save
	t.host.Change(edit.Label, func(ctx context.Context) error { return save.Apply(ctx, edit) }, done)
}

// CanUndo reports whether the history has an earlier entry.
func (t *Tab) CanUndo() bool { return t.View.UndoLabel != "" }

// CanRedo reports whether the history has a later entry.
func (t *Tab) CanRedo() bool { return t.View.RedoLabel != "" }

// Undo goes back one entry of the history.
func (t *Tab) Undo() { t.moveInHistory("Undid: ", t.View.UndoLabel, t.Save.Undo) }

// Redo goes forward one entry of the history.
func (t *Tab) Redo() { t.moveInHistory("Redid: ", t.View.RedoLabel, t.Save.Redo) }

func (t *Tab) moveInHistory(verb, label string, job func(context.Context) error) {
	for _, each := range t.editors() {
		each.DropEdit()
	}
	t.host.Change(label, job, func() { t.window.Say(verb + label) })
}

// previewEdit shows what an edit would change, and makes it if the user agrees.
func (t *Tab) previewEdit(edit editor.Edit) {
	save := t.Save
	try := func(ctx context.Context) (review.Changes, error) {
		view := save.View()
		after, effects, err := view.Try(ctx, edit)
		return review.Changes{Save: view, Before: view.Document, After: after, Effects: effects}, err
	}
	work.Queue(t.changing, "Previewing", try, func(changes review.Changes, err error) {
		if t.window.Fail("Nothing was changed", err) {
			return
		}
		const text = "This changes the open save only. Nothing is written until you save, and Undo takes it back."
		review.Ask(t.window.Shell, review.Request{
			Title:   edit.Label + "?",
			Text:    []string{text},
			Changes: changes,
			Verb:    "Apply",
			Confirm: func(bool) { t.apply(edit, nil) },
		})
	})
}

// ApplyPatch asks for a JSON Patch, and previews it on the save.
func (t *Tab) ApplyPatch() {
	t.window.PickFile("Apply a JSON Patch", func(path string) {
		read := func(ctx context.Context) (editor.Edit, error) { return editor.ReadPatch(ctx, path) }
		work.Queue(t.changing, "Reading the patch", read, func(edit editor.Edit, err error) {
			if !t.window.Fail("Nothing was changed", err) {
				t.previewEdit(edit)
			}
		})
	})
}
