package sqlite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// Result is the outcome of a write.
type Result struct {
	// Database is what is on disk now, and the start of the next edit. Its
	// document may differ from the edited one in spelling (5.0 for 5 in a REAL
	// column) and in where new rows are listed.
	Database  *Database
	Backup    *disk.Backup // nil if nothing was replaced
	Unchanged bool         // the database already held this data, and was left alone
}

// Commit stores edited, rows and user_version together, in one transaction and
// after a backup. It fails with disk.ErrChanged if the data is no longer what
// was opened, and with ErrRefused if the result would not be what edited shows.
func (d *Database) Commit(
	ctx context.Context, home disk.Home, record disk.Record, edited doc.Document,
) (Result, error) {
	result, err := d.commit(ctx, home, record, edited)
	return result, writeError(d.Path, err)
}

func (d *Database) commit(
	ctx context.Context, home disk.Home, record disk.Record, edited doc.Document,
) (result Result, err error) {
	plan, err := makePlan(d.contents, edited)
	if err != nil {
		return Result{}, err
	}
	path := disk.Resolve(d.Path)
	if !disk.Exists(path) {
		return Result{}, disk.ErrChanged
	}
	if plan.empty() {
		if d.Changed(ctx) {
			return Result{}, disk.ErrChanged
		}
		return Result{Database: d, Unchanged: true}, ctx.Err()
	}
	if err := disk.CheckWritable(path); err != nil {
		return Result{}, err
	}
	d.busy.Lock()
	defer d.busy.Unlock()
	lock, err := home.Lock(ctx, path)
	if err != nil {
		return Result{}, err
	}
	defer lock.Release()
	c, err := connect(ctx, path, readWrite)
	if err != nil {
		return Result{}, err
	}
	defer c.close()
	if err := c.exec(ctx, beginWrite); err != nil {
		return Result{}, err
	}

	// Nobody else can commit now, so one look at the copy both verifies the
	// backup and confirms that the database is still the one that was opened.
	backup, err := backUp(ctx, lock, record, copyFrom(ctx, path), func(copied *contents) error {
		if !copied.equal(d.contents) {
			return disk.ErrChanged
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	stored, err := plan.apply(ctx, c)
	if err == nil {
		result.Database, err = newDatabase(d.Path, stored)
	}
	if err == nil {
		err = backup.SetResult(ctx, stored.sum())
	}
	if err != nil {
		return Result{}, errors.Join(err, backup.Delete())
	}
	// A cancel that arrived during COMMIT would hide whether it took effect.
	if err := c.exec(context.WithoutCancel(ctx), "COMMIT"); err != nil {
		return Result{}, withdrawIfLocked(backup, err)
	}
	result.Backup = backup
	return result, nil
}

// copyFrom copies through a connection of its own, since one that is writing cannot be the source.
func copyFrom(ctx context.Context, path string) func(to string) error {
	return func(to string) error {
		return withConn(ctx, path, readOnly, func(c *conn) error { return c.copyTo(to) })
	}
}

// backUp files a copy, once it has been read back and accept has seen its contents.
func backUp(
	ctx context.Context, lock *disk.Lock, record disk.Record, copyTo func(string) error, accept func(*contents) error,
) (*disk.Backup, error) {
	var refusal error
	backup, err := lock.BackUpDatabase(ctx, record, func(path string) error {
		if err := copyTo(path); err != nil {
			return err
		}
		copied, err := loadFile(ctx, path, immutable)
		if err != nil {
			return err
		}
		refusal = accept(copied)
		return refusal
	})
	if refusal != nil {
		return nil, refusal
	}
	return backup, err
}

// withdrawIfLocked deletes the backup for a commit that certainly did not happen.
func withdrawIfLocked(backup *disk.Backup, err error) error {
	err = translateError(err)
	if errors.Is(err, disk.ErrLocked) {
		return errors.Join(err, backup.Delete())
	}
	return err
}

func writeError(path string, err error) error {
	var already *disk.WriteError
	if err == nil || errors.As(err, &already) {
		return err
	}
	return &disk.WriteError{Path: path, Err: translateError(err)}
}

// Rehearse tries edited on a private copy, for a dry run or a preview. It
// returns ErrRefused where Commit would.
func (d *Database) Rehearse(ctx context.Context, edited doc.Document) error {
	return translateError(d.withEditedCopy(ctx, edited, func(string) error { return nil }))
}

// withEditedCopy gives use a private, finished database that holds edited. The
// changes are worked out against the file as it is now, so that edits can
// still be saved elsewhere after the game has written to it.
func (d *Database) withEditedCopy(ctx context.Context, edited doc.Document, use func(private string) error) error {
	return withCopy(ctx, disk.Resolve(d.Path), func(private string) error {
		err := withConn(ctx, private, readWrite, func(c *conn) error {
			if err := c.exec(ctx, beginWrite); err != nil {
				return err
			}
			stored, err := load(ctx, c)
			if err != nil {
				return err
			}
			if !slices.Equal(stored.schema, d.contents.schema) {
				return fmt.Errorf("the tables of %s are no longer those that were opened: %w", d.Path, disk.ErrChanged)
			}
			plan, err := makePlan(stored, edited)
			if err == nil && !plan.empty() {
				_, err = plan.apply(ctx, c)
			}
			if err != nil {
				return err
			}
			return c.exec(ctx, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")
		})
		if err != nil {
			return err
		}
		return use(private)
	})
}
