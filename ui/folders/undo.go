package folders

import (
	"context"
	"fmt"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/cloud"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

func (t *folderTab) previewUndo() {
	outcome := t.outcome
	run(t, reading, func(ctx context.Context, job batch.Job) (*batch.Undo, error) {
		return batch.PrepareUndo(ctx, t.Workspace, t.path, job.Options)
	}, func(undo *batch.Undo, err error) {
		t.outcome = outcome
		if !t.Fail("There is nothing to undo", err) {
			t.confirmUndo(undo)
		}
	})
}

func inState(state batch.UndoState) func(*batch.UndoRow) bool {
	return func(r *batch.UndoRow) bool { return r.State == state }
}

func (t *folderTab) undoList(undo *batch.Undo) *tree.View {
	list := tree.NewList(t.Runner,
		tree.Column{Title: "Save", Weight: 2}, tree.Column{Title: "State", Width: 150}, tree.Column{Weight: 3})
	var rows []tree.Row
	for _, r := range undo.Rows {
		state := look.Text(string(r.State))
		detail := look.Faint(r.Backup.Action)
		if r.State == batch.UndoChanged || r.State == batch.UndoGone {
			state = state.In(look.Warn)
			detail = look.Faint("It is left alone. Its backups are kept.")
		} else if r.Failure != nil {
			state = state.In(look.Bad)
			detail = look.Text(r.Failure.Message)
		}
		rows = append(rows, tree.Row{Cells: []tree.Cell{{look.Text(r.Name)}, {state}, {detail}}})
	}
	list.SetRows(tree.Numbered(rows)...)
	return list
}

func (t *folderTab) confirmUndo(undo *batch.Undo) {
	text := "This puts back the saves that the batch of " + look.Date(undo.Time.Local()) +
		" replaced. What they hold now is backed up too."
	introduction := []look.Span{look.Text(text)}
	for _, advice := range cloud.Advice(t.path) {
		introduction = append(introduction, look.Text(advice).In(look.Warn))
	}
	dialog := &look.Dialog{Title: "Undo the last batch?", Width: 820, Height: 480}
	introduction = append(introduction, findings.AskConsent(dialog, undo.Notes)...)
	frame := look.Framed(t.undoList(undo))
	dialog.Body = look.Grow(look.Column(10, look.Paragraph(introduction...), frame), frame)
	if n := look.HowMany(undo.Rows, inState(batch.UndoPending)); n > 0 {
		restore := func() { t.commitUndo(undo, dialog.Consented()) }
		dialog.Actions = []look.Action{look.Primary("Restore "+look.Count(n, "save"), restore)}
	}
	dialog.Open(t.Canvas())
}

func (t *folderTab) commitUndo(undo *batch.Undo, accepted bool) {
	var undoErr error
	run(t, undoing, func(ctx context.Context, job batch.Job) (table, error) {
		undoErr = undo.Commit(ctx, accepted, job.Progress)
		return t.readTable(ctx, job)
	}, func(read table, err error) {
		t.adopt(read, err)
		t.outcome = t.undoOutcome(undo, undoErr)
	})
}

func (t *folderTab) undoOutcome(undo *batch.Undo, err error) look.Message {
	restored := look.HowMany(undo.Rows, inState(batch.UndoRestored))
	m := look.Message{Tone: look.Good, Title: "Restored " + look.Count(restored, "save")}
	m.Text = "Undoing again brings the batch back."
	var others []string
	for _, r := range undo.Rows {
		if r.State != batch.UndoRestored && r.State != batch.UndoUnchanged {
			others = append(others, fmt.Sprintf("%s (%s)", r.Name, r.State))
		}
	}
	if len(others) > 0 {
		m.Tone = look.Warn
		m.Text = "Left alone: " + display.Some(others, 3) + "."
		m.Actions = []look.Action{look.Secondary("Show all", func() {
			list := look.Framed(t.undoList(undo))
			(&look.Dialog{Title: "The undo", Body: list, Cancel: "Close", Width: 820, Height: 480}).Open(t.Canvas())
		})}
	}
	if err != nil {
		m.Text = shell.Explain(err)
	}
	return m
}
