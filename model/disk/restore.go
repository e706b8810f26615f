package disk

import (
	"context"
	"errors"
	"io"
)

// Restore puts backups back where they were taken, in one Write, so what they
// replace is backed up in turn. allow is File.Allow, and may be nil. A damaged
// backup is refused, and so is a Database one, which package sqlite restores.
func (h Home) Restore(ctx context.Context, allow func(existing []byte) error, backups ...Backup) ([]Result, error) {
	if len(backups) == 0 {
		return nil, ErrNoBackup
	}
	files := make([]File, len(backups))
	for i, backup := range backups {
		if backup.Database {
			return nil, &WriteError{Path: backup.Save, Err: errors.New("a database must be restored through SQLite")}
		}
		files[i] = File{Path: backup.Save, Allow: allow, Content: backup.Content(ctx)}
	}
	return h.Write(ctx, backups[0].RestoreRecord(), files...)
}

// RestoreRecord is the record of restoring this backup.
func (b Backup) RestoreRecord() Record { return Record{Action: "restore " + b.ID} }

// Content is the File.Content that gives the backup's bytes, or fails with ErrDamagedBackup.
func (b Backup) Content(ctx context.Context) func(io.Writer) error {
	return func(w io.Writer) error {
		if err := b.Check(ctx); err != nil {
			return err
		}
		return copyOf(ctx, b.File)(w)
	}
}
