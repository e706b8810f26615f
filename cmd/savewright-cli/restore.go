package main

import (
	"errors"
	"fmt"

	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/note"
)

type restoreCommand struct {
	File       string `arg:"" help:"A save; or a folder of saves, to undo the last batch there."`
	ID         string `arg:"" optional:"" help:"As the backups command lists it."`
	AcceptLoss bool   `help:"Accept the losses that must be confirmed."`
}

func (restoreCommand) Help() string {
	return "What it replaces is backed up too, so a second restore undoes the first.\n\n" +
		"Examples:\n\n    savewright-cli restore slot1.save\n    savewright-cli restore saves/"
}

func (c *restoreCommand) Run(s *session) error {
	if c.ID == "" && batch.IsFolder(s.ctx, s.workspace, c.File, s.options) {
		return c.undoBatch(s)
	}
	backup, err := backup.Find(s.ctx, s.workspace, c.File, c.ID, s.options)
	if err != nil {
		return err
	}
	if err := c.restore(s, backup); err != nil {
		return about(c.File, fmt.Errorf("restoring %s: %w", backup.ID, err))
	}
	return nil
}

func (c *restoreCommand) restore(s *session, b backup.Backup) error {
	pending, err := backup.PrepareRestore(s.ctx, s.workspace, b, s.options)
	if err != nil {
		return err
	}
	s.notes(pending.Notes)
	written, err := pending.Commit(s.ctx, c.AcceptLoss)
	if errors.Is(err, failure.ErrNotAccepted) {
		s.emit(struct {
			Notes []note.Note `json:"notes"`
			Error *errorJSON  `json:"error"`
		}{Notes: pending.Notes, Error: describeFailure(err)})
	}
	if err != nil {
		return err
	}
	s.emit(struct {
		Restored backup.Backup `json:"restored"`
		Result   store.Written `json:"result"`
		Notes    []note.Note   `json:"notes,omitempty"`
		Advice   []string      `json:"advice,omitempty"`
	}{Restored: b, Result: written, Notes: pending.Notes, Advice: pending.Advice})
	s.line("Restored %s, taken %s.", b.ID, b.Time.Local().Format(timeLayout))
	s.written(written)
	for _, advice := range pending.Advice {
		s.line("%s", advice)
	}
	return nil
}

type undoRowJSON struct {
	*batch.UndoRow
	Error *errorJSON `json:"error,omitempty"`
	Exit  int        `json:"exit"`
}

func (c *restoreCommand) undoBatch(s *session) error {
	undo, err := batch.PrepareUndo(s.ctx, s.workspace, c.File, s.options)
	if err != nil {
		return err
	}
	progress, erase := progressLine()
	err = undo.Commit(s.ctx, c.AcceptLoss, progress)
	erase()

	var rows []undoRowJSON
	gravest := exitDone
	for _, r := range undo.Rows {
		row := describeUndoRow(r)
		rows = append(rows, row)
		gravest = max(gravest, row.Exit)
	}
	s.emit(struct {
		Saves []undoRowJSON `json:"saves"`
		Notes []note.Note   `json:"notes"`
		Error *errorJSON    `json:"error,omitempty"`
	}{Saves: rows, Notes: orEmpty(undo.Notes), Error: describeFailure(err)})
	s.undoReport(undo)
	return orExit(err, gravest)
}

func describeUndoRow(r *batch.UndoRow) undoRowJSON {
	row := undoRowJSON{UndoRow: r, Error: describeErrorInfo(r.Failure)}
	if row.Error != nil {
		row.Exit = row.Error.Exit
	}
	if r.State == batch.UndoChanged || r.State == batch.UndoGone {
		row.Exit = exitNotWritten
	}
	return row
}

func (o *output) undoReport(undo *batch.Undo) {
	table := [][]string{{"Save", "State", "Backup", "Before"}}
	counts := map[batch.UndoState]int{}
	for _, r := range undo.Rows {
		table = append(table, []string{r.Name, string(r.State), r.Backup.ID, r.Backup.Action})
		counts[r.State]++
	}
	o.table("", table)
	o.notes(undo.Notes)
	o.line("")
	said := map[string]bool{}
	for _, r := range undo.Rows {
		if r.Failure != nil {
			o.line("%s: %s", r.Name, r.Failure.Message)
		}
		for _, advice := range r.Advice {
			if !said[advice] {
				said[advice] = true
				o.line("%s: %s", r.Name, advice)
			}
		}
	}
	o.line("Restored %d of %s from the batch of %s.",
		counts[batch.UndoRestored], plural(len(undo.Rows), "save"), undo.Time.Local().Format(timeLayout))
	if skipped := counts[batch.UndoChanged] + counts[batch.UndoGone]; skipped > 0 {
		o.line("Left alone: %s changed or gone since. To restore one anyway: savewright-cli restore FILE ID",
			plural(skipped, "save"))
	}
}
