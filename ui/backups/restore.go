package backups

import (
	"context"
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/work"
)

// RestoredTitle is the banner after a restore.
const RestoredTitle = "Restored the backup"

const restoreQuestion = "Restore this backup?"

// restorePreview is a restore with its two sides.
type restorePreview struct {
	*backup.PendingRestore
	options  store.Options
	replaced *editor.Replaced // nil if the save is gone
	opened   *editor.Save     // the backup; nil if it does not open
	openErr  error
}

func (l *List) askRestore() { l.previewRestore(l.selected(), l.options()) }

func (l *List) previewRestore(entry backup.Backup, options store.Options) {
	workspace := l.host.Workspace
	path := l.path
	read := func(ctx context.Context) (p restorePreview, err error) {
		p.options = options
		p.PendingRestore, err = backup.PrepareRestore(ctx, workspace, entry, options)
		if err != nil {
			return p, err
		}
		p.replaced, err = workspace.Replaced(ctx, path, options)
		if err != nil {
			return p, err
		}
		p.opened, p.openErr = backup.Open(ctx, workspace, path, entry, options)
		return p, ctx.Err()
	}
	work.Start(l.previewing, "Opening the backup", read, func(p restorePreview, err error) {
		if l.host.Fail("The backup was not restored", err) {
			return
		}
		if p.opened == nil {
			l.confirmUnseenRestore(p)
			return
		}
		l.reviewRestore(p)
	})
}

func (l *List) reviewRestore(p restorePreview) {
	r := review.Request{
		Title:        restoreQuestion,
		Text:         append([]string{l.describeRestore(p.Backup, p.replaced)}, p.Advice...),
		Risks:        p.Notes,
		NeedsConsent: len(p.Notes) > 0,
		Verb:         "Restore",
		Confirm:      func(accepted bool) { l.restoreNow(p, accepted) },
	}
	r.CompareWith(p.replaced, p.opened.View().Document, "In the backup")
	if p.replaced != nil && p.replaced.View == nil {
		r.Text = append(r.Text, review.DescribeReplaced(filepath.Base(l.path), p.replaced))
	}
	review.Ask(l.host.Shell, r)
}

// confirmUnseenRestore asks about a backup that does not open, as when a repair is undone.
func (l *List) confirmUnseenRestore(p restorePreview) {
	dialog := &look.Dialog{Title: restoreQuestion}
	why := "This backup does not open, so it has no preview and the game may not load it."
	if failure.NeedsPassword(p.openErr) {
		why = "This backup is encrypted, so a preview takes its password."
		dialog.Actions = append(dialog.Actions, look.Secondary("Enter password…", func() { l.unlockRestore(p) }))
	}
	dialog.Actions = append(dialog.Actions, look.Primary("Restore", func() { l.restoreNow(p, dialog.Consented()) }))
	spans := []look.Span{look.Text(why), look.Text(l.describeRestore(p.Backup, p.replaced))}
	for _, advice := range p.Advice {
		spans = append(spans, look.Text(advice))
	}
	spans = append(spans, findings.AskConsent(dialog, p.Notes)...)
	dialog.Body = look.Paragraph(spans...)
	dialog.Open(l.host.Canvas())
}

func (l *List) unlockRestore(p restorePreview) {
	l.host.AskPassword(l.path, p.openErr, func(password string) {
		p.options.Password = password
		l.previewRestore(p.Backup, p.options)
	})
}

func (l *List) describeRestore(entry backup.Backup, replaced *editor.Replaced) string {
	text := filepath.Base(l.path) + " goes back to how it was at " + entry.Time.Local().Format(dateLayout) + "."
	if replaced != nil {
		text += " What it holds now is backed up first, so you can change your mind."
	}
	if open := l.openSave(); open != nil && open.Save().View().Dirty {
		text += " Your unsaved edits stay one Undo away."
	}
	return text
}

// openSave returns the save whose backups these are, or nil if it is not open.
func (l *List) openSave() *OpenSave {
	if l.owner != nil {
		return l.owner
	}
	return l.host.FindOpen(l.path)
}

func (l *List) restoreNow(p restorePreview, accepted bool) {
	if open := l.openSave(); open != nil {
		l.restoreOpen(open, p, accepted)
		return
	}
	restore := func(ctx context.Context) (store.Written, error) { return p.Commit(ctx, accepted) }
	work.Queue(l.host.Opening, "Restoring", restore, func(written store.Written, err error) {
		if l.afterRestore(err) {
			l.host.OpenWritten(written, RestoredTitle, p.options)
		}
	})
}

func (l *List) restoreOpen(open *OpenSave, p restorePreview, accepted bool) {
	save := open.Save()
	restore := func(ctx context.Context) (backup.Restored, error) { return p.CommitAndReload(ctx, save, accepted) }
	work.Queue(open.Changing, "Restoring", restore, func(restored backup.Restored, err error) {
		if l.afterRestore(err) {
			open.ShowRestored(restored)
		}
	})
}

// afterRestore shows the error or the new list, and reports whether the restore was written.
func (l *List) afterRestore(err error) bool {
	if l.host.Fail("The backup was not restored", err) {
		return false
	}
	l.stale = true
	l.Update()
	return true
}
