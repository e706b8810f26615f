package editor

import (
	"context"
	"errors"
	"fmt"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// PendingRestore is a restore that is worked out. Nothing is written until Commit.
type PendingRestore struct {
	Backup Backup
	Notes  []migrate.Effect // each must be accepted
	Advice []string         // such as what it takes for the write to reach the game

	opener *opener
}

// PrepareRestore finds what the user must know before a backup is put back.
func (w *Workspace) PrepareRestore(ctx context.Context, b Backup, options Options) (*PendingRestore, error) {
	o, err := newOpener(ctx, w.Library, options)
	if err != nil {
		return nil, err
	}
	return o.prepareRestore(ctx, b)
}

func (o *opener) prepareRestore(ctx context.Context, b Backup) (*PendingRestore, error) {
	p := &PendingRestore{Backup: b, Notes: linkNotes(b.saves()...), opener: o}
	// A copy that matches its record is restored even if it does not open, as when a repair is undone.
	found, err := o.readFile(ctx, b.File, b.Save)
	if err == nil {
		p.Advice = append(p.Advice, found.store.Describe(found.document).Advice...)
	}
	if !b.RecordLost {
		return p, ctx.Err()
	}
	if err != nil && !errors.Is(err, wrap.ErrPasswordNeeded) {
		return nil, &refusal{fmt.Errorf("%w: its record is lost, and it does not open: %w", disk.ErrDamagedBackup, err)}
	}
	p.Advice = append(p.Advice, "This backup's record is lost, so the copy could not be checked against its checksum.")
	return p, nil
}

// Commit puts the backup back, after backing up what it replaces. It never replaces a save that is too new.
// An open Save of that file should then Reload.
func (p *PendingRestore) Commit(ctx context.Context, acceptLoss bool) (Written, error) {
	if !acceptLoss && len(p.Notes) > 0 {
		return Written{}, ErrNotAccepted
	}
	return p.opener.restore(ctx, p.Backup, p.Backup.Save, nil)
}

// Restore is PrepareRestore and Commit, with nothing accepted.
func (w *Workspace) Restore(ctx context.Context, b Backup, options Options) (Written, error) {
	p, err := w.PrepareRestore(ctx, b, options)
	if err != nil {
		return Written{}, err
	}
	return p.Commit(ctx, false)
}

// restore writes a backup to path, which must still hold expected if that is given.
func (o *opener) restore(ctx context.Context, b Backup, path string, expected *disk.Snapshot) (Written, error) {
	rec := disk.Record{Action: "Restore the backup from " + b.Time.Local().Format("2 Jan 2006 15:04:05")}
	if b.Game {
		rec.Action = "Restore the game's backup " + b.ID
	}
	guard := o.guard(ctx, path)
	if o.Options.Profile == NoProfile && path == b.Save {
		// What was edited with no profile can be put back with none, however new it is.
		guard = sqlite.Guard{Database: func(doc.Document) error { return nil }, File: func([]byte) error { return nil }}
	}
	if isDatabase(b.File) {
		for _, c := range b.copies {
			if err := c.Check(ctx); err != nil {
				return Written{}, &disk.WriteError{Path: path, Err: err}
			}
		}
		result, err := sqlite.Replace(ctx, o.Home, rec, b.File, path, guard)
		written := Written{Path: path, Unchanged: true}
		written.Add(result.Backup, result.Unchanged)
		return written, err
	}
	var files []disk.File
	if b.Game {
		snapshot, err := disk.Read(ctx, b.File)
		if err != nil {
			return Written{}, err
		}
		files = append(files, disk.File{Path: b.Save, Content: disk.Bytes(snapshot.Data)})
	}
	for _, c := range b.copies {
		files = append(files, disk.File{Path: c.Save, Content: c.Content(ctx)})
	}
	if len(files) == 1 {
		files[0].Path = path
		files[0].Expected = expected
		if expected == nil {
			files[0].Allow = guard.File
		}
	}
	return o.writeFiles(ctx, rec, files...)
}
