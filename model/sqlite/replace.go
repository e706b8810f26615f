package sqlite

import (
	"context"
	"errors"
	"io/fs"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// Guard sees, under the lock, what a save-as or a restore would replace, and
// may refuse it. Either function may be nil.
type Guard struct {
	Database func(existing doc.Document) error // for a database that opens
	File     func(existing []byte) error       // for any other file
}

var errHardLink = errors.New("it is a hard link to the opened database, which would change too")

// SaveAs writes a database that holds edited to path, backing up whatever is
// there. The opened file must still exist, as it supplies the schema.
func (d *Database) SaveAs(
	ctx context.Context, home disk.Home, record disk.Record, edited doc.Document, path string, guard Guard,
) (result Result, err error) {
	if disk.SamePath(path, d.Path) {
		return d.Commit(ctx, home, record, edited)
	}
	if disk.SameFile(path, d.Path) {
		return Result{}, writeError(path, errHardLink)
	}
	err = d.withEditedCopy(ctx, edited, func(private string) (err error) {
		r := replacement{home: home, record: record, guard: guard, private: private}
		result, err = r.install(ctx, path)
		return err
	})
	return result, writeError(path, err)
}

// Replace makes path hold the database at source, such as a backup,
// which is only read. What it replaces is backed up.
func Replace(
	ctx context.Context, home disk.Home, record disk.Record, source, path string, guard Guard,
) (result Result, err error) {
	err = withCopy(ctx, disk.Resolve(source), func(private string) error {
		if _, err := checkHeader(private); err != nil {
			return err
		}
		r := replacement{home: home, record: record, guard: guard, private: private}
		result, err = r.install(ctx, path)
		return err
	})
	return result, writeError(path, err)
}

// replacement is a private, finished database on its way to a save's path.
type replacement struct {
	home    disk.Home
	record  disk.Record
	guard   Guard
	private string
}

func (r replacement) install(ctx context.Context, path string) (result Result, err error) {
	// Opening it to write folds any journal into the file.
	stored, err := loadFile(ctx, r.private, readWrite, checkIntegrity, sumHidden)
	if err != nil {
		return Result{}, err
	}
	result.Database, err = newDatabase(path, stored)
	if err != nil {
		return Result{}, err
	}
	r.record.Result = stored.sum()
	path = disk.Resolve(path)
	existing, readErr := read(ctx, path, checkIntegrity, sumHidden)
	switch {
	case errors.Is(readErr, fs.ErrNotExist), errors.Is(readErr, ErrDamaged):
		result.Backup, err = r.replaceFile(ctx, path)
	case readErr != nil:
		err = readErr
	case existing.equal(stored) && existing.hiddenSum == stored.hiddenSum:
		result.Unchanged = true
	default:
		result.Backup, err = r.replacePages(ctx, path)
	}
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

// replaceFile is for a path that holds no working database. Any journal there
// is backed up and emptied first, or SQLite would apply it to the new file.
func (r replacement) replaceFile(ctx context.Context, path string) (*disk.Backup, error) {
	image, err := disk.Read(ctx, r.private)
	if err != nil {
		return nil, err
	}
	var files []disk.File
	for _, journal := range disk.Journals(path) {
		files = append(files, disk.File{Path: journal, Content: disk.Bytes(nil)})
	}
	files = append(files, disk.File{Path: path, Allow: r.guard.File, Content: disk.Bytes(image.Data)})
	results, err := r.home.Write(ctx, r.record, files...)
	if err != nil {
		return nil, err
	}
	return results[len(results)-1].Backup, nil
}

// replacePages has SQLite overwrite a working database in one transaction, so
// its log stays valid and a game that has it open sees the new data. The write
// lock is held from before the backup, so no commit can fall between the two.
func (r replacement) replacePages(ctx context.Context, path string) (backup *disk.Backup, err error) {
	if err := disk.CheckWritable(path); err != nil {
		return nil, err
	}
	lock, err := r.home.Lock(ctx, path)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	wal, err := checkHeader(path)
	if err != nil {
		return nil, err
	}
	err = withConn(ctx, path, readWrite, func(c *conn) error {
		if !wal {
			// Without a log the restore's own lock would shut out the backup's
			// reader, so this connection takes a lasting lock and is the reader.
			if err := c.exec(ctx, beginWrite+"; PRAGMA locking_mode = EXCLUSIVE; COMMIT"); err != nil {
				return err
			}
			backup, err = backUp(ctx, lock, r.record, c.copyTo, r.allow)
			if err != nil {
				return err
			}
		}
		return c.restoreFrom(r.private, func() (err error) {
			if wal {
				backup, err = backUp(ctx, lock, r.record, copyFrom(ctx, path), r.allow)
			}
			return err
		})
	})
	if err != nil && backup != nil {
		return nil, withdrawIfLocked(backup, err)
	}
	return backup, err
}

func (r replacement) allow(existing *contents) error {
	if r.guard.Database == nil {
		return nil
	}
	database, err := newDatabase("", existing)
	if err != nil {
		return err
	}
	return r.guard.Database(database.Document)
}
