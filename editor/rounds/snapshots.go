package rounds

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
)

const snapshotPrefix = "round-"

// CheckSnapshotFolder refuses a folder that holds the rounds of a run already, since two runs must not be mixed.
func CheckSnapshotFolder(folder string) error {
	entries, _ := os.ReadDir(folder) // one that is missing will be made
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), snapshotPrefix) {
			return failure.Refusalf("%s already holds %s of a run; choose an empty folder", folder, entry.Name())
		}
	}
	return nil
}

// SaveSnapshots writes every round that is kept to a folder, and returns how many that is.
func (r *Recorder) SaveSnapshots(ctx context.Context, folder string) (int, error) {
	if err := CheckSnapshotFolder(folder); err != nil {
		return 0, err
	}
	r.capturing.Lock() // so that no round is dropped meanwhile
	defer r.capturing.Unlock()
	kept := r.Rounds()
	for i, round := range kept {
		if err := r.SaveSnapshot(ctx, round, folder); err != nil {
			return i, err
		}
	}
	return len(kept), nil
}

// SaveSnapshot writes one round byte for byte, as round-001/slot.save. The files keep their names, since profiles
// and checksums may go by those. It replaces nothing.
func (r *Recorder) SaveSnapshot(ctx context.Context, round *Round, folder string) error {
	dir := filepath.Join(folder, fmt.Sprintf("%s%03d", snapshotPrefix, round.Number))
	entries, err := os.ReadDir(round.dir)
	if err != nil {
		return err
	}
	var files []disk.File
	for _, entry := range entries {
		copied, err := disk.Read(ctx, round.copyOf(entry.Name()))
		if err != nil {
			return err
		}
		files = append(files, disk.File{
			Path:    filepath.Join(dir, entry.Name()),
			Content: disk.Bytes(copied.Data),
			Allow:   func([]byte) error { return disk.ErrIsSave },
		})
	}
	_, err = r.opener.Home.Write(ctx, disk.Record{Action: "export"}, files...)
	return err
}
