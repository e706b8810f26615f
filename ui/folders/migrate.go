package folders

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func mustAccept(r *batch.Row) bool {
	return slices.ContainsFunc(r.Notes, func(n note.Note) bool { return n.Confirm })
}

// Migration returns what migrates the ticked saves of the folder in front, or nil if there are none.
func (f *Folders) Migration() func() {
	for _, t := range f.tabs {
		if &t.tab == f.host.Current() && t.doing == idle && t.err == nil && !t.outdated &&
			slices.ContainsFunc(t.shown, t.isTicked) {
			return t.confirmMigration
		}
	}
	return nil
}

// confirmMigration is the last look: the targets, and every lossy note with the number of saves that it touches.
func (t *folderTab) confirmMigration() {
	rows := t.selection()
	var notes []tree.Row
	for _, n := range batch.TotalNotes(rows) {
		notes = append(notes, findings.Note(n.Note, look.Count(n.Saves, "save")))
	}
	list := findings.NewList(t.Runner, "Nothing is invented or lost on the way.")
	list.SetRows(tree.Numbered(notes)...)
	targets := distinct(rows, func(r *batch.Row) string { return r.Game + " to " + r.Target })
	frame := look.Framed(list)
	body := look.Grow(look.Column(10, look.Paragraph(
		look.Text("This takes "+strings.Join(targets, "; ")+". Older builds will refuse these saves afterwards."),
		look.Text("Each save is backed up first. One that fails stays as it is, and does not stop the others."),
	).AtMost(3), look.Heading(look.Count(len(notes), "lossy note")), frame), frame)

	dialog := &look.Dialog{
		Title:  "Migrate " + look.Count(len(rows), "save") + "?",
		Body:   body,
		Width:  820,
		Height: min(560, 300+50*float32(len(notes))),
	}
	dialog.Actions = []look.Action{look.Primary("Migrate and save", func() { t.migrate(rows, dialog.Consented()) })}
	if n := look.HowMany(rows, mustAccept); n > 0 {
		dialog.Consent = findings.Consent + " in " + look.Count(n, "save")
	}
	dialog.Open(t.Canvas())
}

func (t *folderTab) migrate(rows []*batch.Row, accepted bool) {
	run(t, migrating, func(ctx context.Context, job batch.Job) ([]*batch.Row, error) {
		job.Depth = batch.Write
		job.AcceptLoss = accepted
		return batch.RunRows(ctx, t.Workspace, rows, job)
	}, func(after []*batch.Row, err error) {
		t.replace(rows, after)
		t.outcome = outcomeOf(after, err)
	})
}

func (t *folderTab) replace(rows, after []*batch.Row) {
	newer := map[*batch.Row]*batch.Row{}
	for i, r := range rows {
		newer[r] = after[i]
	}
	for i, r := range t.folder.Rows {
		if newer[r] != nil {
			t.folder.Rows[i] = newer[r]
		}
	}
}

// recheckOpened looks again at the saves that were opened from the table, since they may have been written there.
func (t *folderTab) recheckOpened() {
	rows := slices.DeleteFunc(slices.Clone(t.rows()), func(r *batch.Row) bool { return !t.opened[r.Path] })
	if len(rows) > 0 {
		run(t, reading, func(ctx context.Context, job batch.Job) ([]*batch.Row, error) {
			job.Depth = batch.DryRun
			return batch.RunRows(ctx, t.Workspace, rows, job)
		}, func(after []*batch.Row, _ error) { t.replace(rows, after) })
	}
}

func outcomeOf(rows []*batch.Row, err error) look.Message {
	written := look.HowMany(rows, func(r *batch.Row) bool { return r.Written })
	failures := look.HowMany(rows, failed)
	m := look.Message{
		Tone:  look.Good,
		Title: "Migrated " + look.Count(written, "save"),
		Text:  "Each has a backup. Open a save to restore it under Backups.",
	}
	if written < len(rows) {
		m.Title = fmt.Sprintf("Migrated %s of %s", look.Number(written), look.Count(len(rows), "save"))
	}
	switch {
	case work.Cancelled(err):
		m.Tone = look.Warn
		m.Text = "You cancelled. The rest are untouched, and still ticked."
	case err != nil:
		m.Tone = look.Bad
		m.Text = shell.Explain(err)
	case failures > 0:
		m.Tone = look.Warn
		m.Text = look.Count(failures, "save") + " could not be written and stayed as before. Select a row to see why."
	}
	return m
}

func (t *folderTab) confirmClose(proceed func()) {
	if t.doing != migrating {
		proceed()
		return
	}
	look.Ask(
		t.Canvas(),
		"Stop migrating?",
		"Each save is either migrated and backed up, or untouched. Open the folder again to do the rest.",
		look.Primary("Stop and close", proceed),
	)
}
