package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// showReplaced turns the review of a save-as into that of what happens to the file that is there already.
func (r *review) showReplaced(name string, replaced *editor.Replaced) {
	r.title = "Replace " + name + "?"
	r.verb = "Replace"
	r.text = slices.Insert(r.text, 0, describeReplaced(name, replaced)+" It is backed up first.")
	r.notes = r.changes.effects
	r.compareWith(replaced, r.changes.after, "Replaced by")
}

// confirmReplace calls write at once if there is no file at path, and otherwise once the user has seen what it replaces.
func (a *App) confirmReplace(path string, after doc.Document, options editor.Options, write func()) {
	read := func(ctx context.Context) (*editor.Replaced, error) { return a.workspace.Replaced(ctx, path, options) }
	work.Queue(a.opening, "Opening "+filepath.Base(path), read, func(replaced *editor.Replaced, err error) {
		if a.Fail("Nothing was written", err) {
			return
		}
		if replaced == nil {
			write()
			return
		}
		r := review{changes: changes{after: after}, do: func(bool) { write() }}
		r.showReplaced(filepath.Base(path), replaced)
		a.review(r)
	})
}

// compareWith shows how a document differs from the file that it replaces, and refuses if that may not be replaced.
func (r *review) compareWith(replaced *editor.Replaced, after doc.Document, afterTitle string) {
	before := replaced.Before(after)
	r.changes = changes{before: before, after: after, beforeTitle: "There now", afterTitle: afterTitle}
	if editor.Header(before) != editor.Header(after) {
		r.text = append(r.text, "The header line changes too.")
	}
	if err := replaced.Refusal(); err != nil {
		r.refusal = shell.Explain(err)
	}
}

// describeReplaced says which save a file is, by what its profile shows in the envelope.
func describeReplaced(name string, replaced *editor.Replaced) string {
	const mostFields = 4
	written := "last written " + look.Date(replaced.Modified)
	if replaced.View == nil {
		return fmt.Sprintf("%s, %s, cannot be read, so it is not compared. %s",
			name, written, look.Sentence(replaced.Err.Error()))
	}
	what := "a save"
	if profile := replaced.View.Profile; profile != nil {
		what += " of " + profile.Title
	}
	var facts []string
	for _, field := range replaced.View.Envelope {
		if len(field.Path) > 0 && len(facts) < mostFields {
			facts = append(facts, field.Label+": "+field.Value)
		}
	}
	if len(facts) > 0 {
		what += " (" + strings.Join(facts, ", ") + ")"
	}
	return fmt.Sprintf("%s holds %s, %s.", name, what, written)
}

// restorePreview is the two sides of a restore.
type restorePreview struct {
	replaced  *editor.Replaced // nil if the save is gone
	backup    *editor.Save     // nil if it does not open
	backupErr error
}

func (b *backupsPane) askRestore() { b.previewRestore(b.selected(), b.options()) }

func (b *backupsPane) previewRestore(backup editor.Backup, options editor.Options) {
	workspace := b.app.workspace
	path := b.path
	read := func(ctx context.Context) (p restorePreview, err error) {
		p.backup, p.backupErr = workspace.OpenBackup(ctx, path, backup, options)
		p.replaced, err = workspace.Replaced(ctx, path, options)
		return p, err
	}
	work.Start(b.previewing, "Opening the backup", read, func(p restorePreview, err error) {
		if work.Cancelled(p.backupErr) {
			err = p.backupErr
		}
		if !b.app.Fail("The backup was not restored", err) {
			b.confirmRestore(backup, options, p)
		}
	})
}

func (b *backupsPane) confirmRestore(backup editor.Backup, options editor.Options, p restorePreview) {
	const title = "Restore this backup?"
	text := b.describeRestore(backup, p.replaced)
	restore := func() { b.restoreNow(backup, options) }
	if needsPassword(p.backupErr) {
		unlock := func() {
			b.app.askPassword(b.path, p.backupErr, func(password string) {
				options.Password = password
				b.previewRestore(backup, options)
			})
		}
		look.Ask(b.app.Canvas(), title, "It is encrypted, so a preview takes its password. "+text,
			look.Secondary("Enter password…", unlock), look.Primary("Restore", restore))
		return
	}
	if p.backupErr != nil {
		warning := "This backup does not open, so it has no preview and the game may not load it. "
		look.Ask(b.app.Canvas(), title, warning+text, look.Primary("Restore", restore))
		return
	}
	r := review{title: title, text: []string{text}, verb: "Restore", do: func(bool) { restore() }}
	r.compareWith(p.replaced, p.backup.View().Document, "In the backup")
	if p.replaced != nil && p.replaced.View == nil {
		r.text = append(r.text, describeReplaced(filepath.Base(b.path), p.replaced))
	}
	b.app.review(r)
}

func (b *backupsPane) describeRestore(backup editor.Backup, replaced *editor.Replaced) string {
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

func (b *backupsPane) restoreNow(backup editor.Backup, options editor.Options) {
	t := b.openTab()
	lane := b.app.opening
	if t != nil {
		lane = t.changing
	}
	var reloadErr error
	// The reload is part of the same job, so that no look at the disk falls between them and raises an alarm.
	restore := func(ctx context.Context) (editor.Written, error) {
		written, err := b.app.workspace.Restore(ctx, backup, options)
		if err == nil && t != nil {
			reloadErr = t.save.Reload(context.WithoutCancel(ctx), false)
		}
		return written, err
	}
	work.Queue(lane, "Restoring", restore, func(written editor.Written, err error) {
		if b.app.Fail("The backup was not restored", err) {
			return
		}
		b.stale = true
		b.update()
		if t == nil {
			b.app.openWritten(written, restoredTitle, options)
			return
		}
		b.app.closeRepair(b.path)
		b.app.Show(&t.tab)
		t.showReloaded(reloadErr, restoredTitle, func() { t.announce(written, restoredTitle) })
	})
}
