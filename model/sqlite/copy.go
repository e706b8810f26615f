package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/disk"
)

// copyTries bounds how often a copy is taken again because the game wrote meanwhile.
const copyTries = 5

// read loads a database and leaves no trace: it makes no file beside it, and
// neither checkpoints its log nor rolls back its journal.
func read(ctx context.Context, path string, audits ...audit) (loaded *contents, err error) {
	wal, err := checkHeader(path)
	if err != nil {
		return nil, err
	}
	// Even to read, SQLite would create a missing log or index and leave it there.
	hasLogFiles := disk.Exists(path+"-wal") && disk.Exists(path+"-shm")
	if !wal || hasLogFiles {
		loaded, err = loadFile(ctx, path, readOnly, audits...)
		if err == nil || ctx.Err() != nil || errors.Is(err, ErrDamaged) || errors.Is(err, disk.ErrTooLarge) {
			return loaded, err
		}
	}
	// The game holds the file exclusively, or crashed in mid-write, or it is at
	// rest. A copy recovers to the last commit just as the file itself would.
	err = withCopy(ctx, path, func(private string) error {
		loaded, err = loadFile(ctx, private, readWrite, audits...)
		return err
	})
	return loaded, err
}

// withCopy gives use a private copy of a database and its journal, taken while none of them changed.
func withCopy(ctx context.Context, path string, use func(private string) error) error {
	files, err := readFiles(ctx, path)
	for try := 1; try < copyTries && errors.Is(err, disk.ErrChanged); try++ {
		files, err = readFiles(ctx, path)
	}
	if errors.Is(err, disk.ErrChanged) {
		return fmt.Errorf("%w: the database is being written without a pause", disk.ErrLocked)
	}
	if err != nil {
		return err
	}
	scratch, err := disk.NewScratch()
	if err != nil {
		return err
	}
	defer scratch.Remove()
	private := filepath.Join(scratch.Dir, "copy.db")
	for _, file := range files {
		if err := os.WriteFile(private+strings.TrimPrefix(file.Path, path), file.Data, 0o600); err != nil {
			return err
		}
	}
	return use(private)
}

func readFiles(ctx context.Context, path string) ([]*disk.Snapshot, error) {
	journals := disk.Journals(path)
	var files []*disk.Snapshot
	for _, name := range append([]string{path}, journals...) {
		file, err := disk.Read(ctx, name)
		if err != nil && name != path && !disk.Exists(name) {
			return nil, disk.ErrChanged
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if !slices.Equal(journals, disk.Journals(path)) || slices.ContainsFunc(files, (*disk.Snapshot).Changed) {
		return nil, disk.ErrChanged
	}
	return files, nil
}
