package ui

import (
	"context"
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

const restoreQuestion = "Restore this backup?"

// restorePreview is a restore with its two sides.
type restorePreview struct {
	*backup.PendingRestore
	options  store.Options
	replaced *editor.Replaced // nil if the save is gone
	opened   *editor.Save     // the backup; nil if it does not open
	openErr  error
}

func (b *backupsPane) askRestore() { b.previewRestore(b.selected(), b.options()) }

func (b *backupsPane) previewRestore(chosen backup.Backup, options store.Options) {
	workspace := b.app.workspace
	path := b.path
	read := func(ctx context.Context) (p restorePreview, err error) {
		p.options = options
		p.PendingRestore, err = backup.PrepareRestore(ctx, workspace, chosen, options)
		if err != nil {
			return p, err
		}
		p.replaced, err = workspace.Replaced(ctx, path, options)
		if err != nil {
			return p, err
		}
		p.opened, p.openErr = backup.Open(ctx, workspace, path, chosen, options)
		return p, ctx.Err()
	}
	work.Start(b.previewing, "Opening the backup", read, func(p restorePreview, err error) {
		if b.app.Fail("The backup was not restored", err) {
			return
		}
		if p.opened == nil {
			b.confirmUnseenRestore(p)
			return
		}
		b.reviewRestore(p)
	})
}

func (b *backupsPane) reviewRestore(p restorePreview) {
	r := review{
		title:   restoreQuestion,
		text:    append([]string{b.describeRestore(p.Backup, p.replaced)}, p.Advice...),
		risks:   p.Notes,
		consent: len(p.Notes) > 0,
		verb:    "Restore",
		do:      func(accepted bool) { b.restoreNow(p, accepted) },
	}
	r.compareWith(p.replaced, p.opened.View().Document, "In the backup")
	if p.replaced != nil && p.replaced.View == nil {
		r.text = append(r.text, describeReplaced(filepath.Base(b.path), p.replaced))
	}
	b.app.review(r)
}

// confirmUnseenRestore asks about a backup that does not open, as when a repair is undone.
func (b *backupsPane) confirmUnseenRestore(p restorePreview) {
	dialog := &look.Dialog{Title: restoreQuestion}
	why := "This backup does not open, so it has no preview and the game may not load it."
	if needsPassword(p.openErr) {
		why = "This backup is encrypted, so a preview takes its password."
		dialog.Actions = append(dialog.Actions, look.Secondary("Enter password…", func() { b.unlockRestore(p) }))
	}
	dialog.Actions = append(dialog.Actions, look.Primary("Restore", func() { b.restoreNow(p, dialog.Consented()) }))
	spans := []look.Span{look.Text(why), look.Text(b.describeRestore(p.Backup, p.replaced))}
	for _, advice := range p.Advice {
		spans = append(spans, look.Text(advice))
	}
	for _, n := range p.Notes {
		spans = append(spans, look.Text(n.Why).In(look.Bad))
		dialog.Consent = findings.Consent
	}
	dialog.Body = look.Paragraph(spans...)
	dialog.Open(b.app.Canvas())
}

func (b *backupsPane) unlockRestore(p restorePreview) {
	b.app.askPassword(b.path, p.openErr, func(password string) {
		p.options.Password = password
		b.previewRestore(p.Backup, p.options)
	})
}

func (b *backupsPane) describeRestore(backup backup.Backup, replaced *editor.Replaced) string {
	text := filepath.Base(b.path) + " goes back to how it was at " + backup.Time.Local().Format(dateLayout) + "."
	if replaced != nil {
		text += " What it holds now is backed up first, so you can change your mind."
	}
	if t := b.openTab(); t != nil && t.view.Dirty {
		text += " Your unsaved edits stay one Undo away."
	}
	return text
}

// openTab returns the tab in which the save is open, or nil.
func (b *backupsPane) openTab() *saveTab {
	if b.owner != nil {
		return b.owner
	}
	for _, t := range b.app.openSaves() {
		if disk.SamePath(t.view.Path, b.path) {
			return t
		}
	}
	return nil
}

func (b *backupsPane) restoreNow(p restorePreview, accepted bool) {
	t := b.openTab()
	lane := b.app.opening
	if t != nil {
		lane = t.changing
	}
	var reloadErr error
	// The reload is part of the same job, so that no look at the disk falls between them and raises an alarm.
	restore := func(ctx context.Context) (store.Written, error) {
		written, err := p.Commit(ctx, accepted)
		if err == nil && t != nil {
			reloadErr = t.save.Reload(context.WithoutCancel(ctx), false)
		}
		return written, err
	}
	work.Queue(lane, "Restoring", restore, func(written store.Written, err error) {
		if b.app.Fail("The backup was not restored", err) {
			return
		}
		b.stale = true
		b.update()
		if t == nil {
			b.app.openWritten(written, restoredTitle, p.options)
			return
		}
		b.app.closeRepair(b.path)
		b.app.Show(&t.tab)
		t.showReloaded(reloadErr, restoredTitle, func() { t.announce(written, restoredTitle) })
	})
}
