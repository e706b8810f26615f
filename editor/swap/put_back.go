package swap

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
)

// PutBack makes every file what it was before the try, and ends the reminder. What it replaces or removes, which is
// whatever the game has written since, is backed up. It may be repeated after a failure or a kill.
func (t *Try) PutBack(ctx context.Context) (store.Written, error) {
	lock, err := lockTries(ctx, t.home)
	if err != nil {
		return store.Written{}, err
	}
	defer lock.Release()
	mine := t.Saves[len(t.Saves)-1]
	// Another Savewright may have ended the try, or added to it, since it was listed.
	tries, err := settle(ctx, t.home)
	at := slices.IndexFunc(tries, func(other *Try) bool { return disk.SamePath(other.Folder, t.Folder) })
	if at < 0 {
		return store.Written{Path: mine, Backups: []disk.Backup{}, Unchanged: true}, err
	}
	return tries[at].putBack(ctx, mine)
}

func (t *Try) putBack(ctx context.Context, mine string) (store.Written, error) {
	var files []disk.File
	for _, path := range t.strays() {
		files = append(files, disk.File{Path: path, Remove: true})
	}
	var recreated []KeptFile
	for _, kept := range t.Files {
		file, err := t.original(ctx, kept)
		if err != nil {
			return store.Written{}, err
		}
		files = append(files, file)
		if !file.Remove && !disk.Exists(kept.Path) {
			recreated = append(recreated, kept)
		}
	}
	record := disk.Record{Action: "Put mine back after trying " + filepath.Base(t.Theirs)}
	written, err := write(ctx, t.home, record, mine, files)
	if err != nil {
		return written, err
	}
	for _, kept := range recreated {
		_ = os.Chmod(kept.Path, kept.Mode) // some drives have no permissions
	}
	if !t.isBack(context.WithoutCancel(ctx)) {
		return written, failure.Refusalf("%s was written again at once; close the game, and put yours back again", mine)
	}
	return written, t.end()
}

// original is the write that makes one file what it was.
func (t *Try) original(ctx context.Context, kept KeptFile) (disk.File, error) {
	if kept.Copy == "" {
		return disk.File{Path: kept.Path, Remove: true}, nil
	}
	copied, err := disk.Read(ctx, t.copyOf(kept))
	if err == nil && copied.Sum() != kept.Checksum {
		err = errors.New("it no longer matches its checksum")
	}
	if err != nil {
		err = fmt.Errorf("the copy of your %s is damaged: %w. Restore its backup from before the try", kept.Path, err)
		return disk.File{}, failure.Refusal(err)
	}
	return disk.File{Path: kept.Path, Content: disk.Bytes(copied.Data)}, nil
}
