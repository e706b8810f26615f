package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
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
	o, err := w.opener(ctx, options)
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
		_, _, advice := found.store.describe(found.document)
		p.Advice = append(p.Advice, advice...)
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
	if isDatabase(b.File) {
		for _, c := range b.copies {
			if err := c.Check(ctx); err != nil {
				return Written{}, &disk.WriteError{Path: path, Err: err}
			}
		}
		r, err := sqlite.Replace(ctx, o.Home, rec, b.File, path, o.guard(ctx, path))
		return Written{path, backupsOf(r.Backup), r.Unchanged}, err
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
		files[0].Path, files[0].Expected = path, expected
	}
	return o.writeFiles(ctx, rec, files...)
}

func (o *opener) writeFiles(ctx context.Context, rec disk.Record, files ...disk.File) (Written, error) {
	for i, f := range files {
		if f.Expected == nil {
			files[i].Allow = o.guard(ctx, f.Path).File
		}
	}
	results, err := o.Home.Write(ctx, rec, files...)
	written := Written{Path: files[0].Path, Unchanged: true}
	if len(files) > 1 {
		written.Path = filepath.Dir(written.Path)
	}
	for _, r := range results {
		written.Backups = append(written.Backups, backupsOf(r.Backup)...)
		written.Unchanged = written.Unchanged && r.Unchanged
	}
	return written, err
}
