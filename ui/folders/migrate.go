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
		if &t.tab == f.host.Current() && t.isReady() && len(t.toMigrate()) > 0 {
			return t.confirmMigration
		}
	}
	return nil
}

func (t *folderTab) toMigrate() []*batch.Row {
	return slices.DeleteFunc(t.selection(), func(r *batch.Row) bool { return !r.Migratable() })
}

// totalFindings is what to know before the rows are written: advice, and each lossy note with its number of saves.
func totalFindings(rows []*batch.Row) (all []tree.Row, notes int) {
	for _, advice := range batch.TotalAdvice(rows) {
		all = append(all, findings.Remark(look.Warn, advice, look.Strong("Before you write").In(look.Warn)))
	}
	totals := batch.TotalNotes(rows)
	for _, n := range totals {
		all = append(all, findings.Note(n.Note, look.Count(n.Saves, "save")))
	}
	return all, len(totals)
}

// consentFor labels the box that accepts the rows' notes, or is empty if none needs it.
func consentFor(rows []*batch.Row) string {
	if n := look.HowMany(rows, mustAccept); n > 0 {
		return findings.Consent + " in " + look.Count(n, "save")
	}
	return ""
}

// confirmMigration is the last look: the targets, and every lossy note with the number of saves that it touches.
func (t *folderTab) confirmMigration() {
	rows := t.toMigrate()
	all, notes := totalFindings(rows)
	list := findings.NewList(t.Runner, "Nothing is invented or lost on the way.")
	list.SetRows(tree.Numbered(all)...)
	targets := distinct(rows, func(r *batch.Row) string { return r.Game + " to " + r.Target })
	frame := look.Framed(list)
	body := look.Grow(look.Column(10, look.Paragraph(
		look.Text("This takes "+strings.Join(targets, "; ")+". Older builds will refuse these saves afterwards."),
		look.Text("Each save is backed up first. One that fails stays as it is, and does not stop the others."),
	).AtMost(3), look.Heading(look.Count(notes, "lossy note")), frame), frame)

	dialog := &look.Dialog{
		Title:   "Migrate " + look.Count(len(rows), "save") + "?",
		Body:    body,
		Width:   820,
		Height:  min(560, 300+50*float32(len(all))),
		Consent: consentFor(rows),
	}
	dialog.Actions = []look.Action{look.Primary("Migrate and save", func() { t.migrate(rows, dialog.Consented()) })}
	dialog.Open(t.Canvas())
}

func (t *folderTab) migrate(rows []*batch.Row, accepted bool) {
	run(t, migrating, func(ctx context.Context, job batch.Job) ([]*batch.Row, error) {
		job.Depth = batch.Write
		job.AcceptLoss = accepted
		return batch.RunRows(ctx, t.Workspace, rows, job)
	}, func(after []*batch.Row, err error) {
		t.folder.Replace(after)
		t.outcome = t.outcomeOf("Migrated", after, err)
	})
}

// recheckOpened looks again at the saves that were opened from the table, since they may have been written there.
func (t *folderTab) recheckOpened() {
	rows := slices.DeleteFunc(slices.Clone(t.rows()), func(r *batch.Row) bool { return !t.opened[r.Path] })
	if len(rows) > 0 {
		run(t, reading, func(ctx context.Context, job batch.Job) ([]*batch.Row, error) {
			job.Depth = batch.DryRun
			return batch.RunRows(ctx, t.Workspace, rows, job)
		}, func(after []*batch.Row, _ error) { t.folder.Replace(after) })
	}
}

// outcomeOf sums up a write. Verb is what was done, such as "Migrated".
func (t *folderTab) outcomeOf(verb string, rows []*batch.Row, err error) look.Message {
	written := look.HowMany(rows, func(r *batch.Row) bool { return r.Written })
	failures := look.HowMany(rows, failed)
	m := look.Message{
		Tone:  look.Good,
		Title: verb + " " + look.Count(written, "save"),
		Text:  "Each has a backup.",
	}
	if written < len(rows) {
		m.Title = fmt.Sprintf("%s %s of %s", verb, look.Number(written), look.Count(len(rows), "save"))
	}
	if written > 0 {
		m.Actions = []look.Action{look.Secondary("Undo…", t.previewUndo)}
	}
	switch {
	case work.Cancelled(err):
		m.Tone = look.Warn
		m.Text = "You cancelled. The rest are untouched."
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
	if !t.doing.writes() {
		proceed()
		return
	}
	look.Ask(
		t.Canvas(),
		"Stop "+strings.ToLower(t.doing.verb())+"?",
		"Each save is either written and backed up, or untouched.",
		look.Primary("Stop and close", proceed),
	)
}
