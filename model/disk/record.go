package disk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	recordName       = "savewright-backup.json"
	stagedRecordName = ".savewright-backup.tmp"
	recordFormat     = 1
)

var errRecordLost = errors.New("its record is unreadable")

// storedRecord is the file that lies beside each copy.
type storedRecord struct {
	Format int `json:"format"`
	Backup
	// SaveBytes holds a path that is not UTF-8, which a JSON string would alter.
	SaveBytes []byte `json:"save_bytes,omitempty"`
}

// copyName is the save's own file name, unless the record has that name.
func copyName(save string) string {
	name := filepath.Base(save)
	if strings.EqualFold(name, recordName) {
		return "_" + name
	}
	return name
}

func writeRecord(ctx context.Context, path string, backup Backup) error {
	stored := storedRecord{Format: recordFormat, Backup: backup}
	if !utf8.ValidString(backup.Save) {
		stored.SaveBytes = []byte(backup.Save)
	}
	written, err := create(ctx, path, "", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stored)
	})
	if err != nil {
		return err
	}
	return readBack(ctx, written)
}

// SetResult adds Record.Result to a filed backup, for a write that learns it only afterwards.
func (b *Backup) SetResult(ctx context.Context, sum string) error {
	b.Result = sum
	return b.amend(ctx, func(stored *Backup) { stored.Result = sum })
}

// amend changes a filed record atomically. It starts from the record on disk, since a caller may have pointed b at
// a save's new name. A record that is lost or of another format is left alone.
func (b *Backup) amend(ctx context.Context, change func(stored *Backup)) error {
	dir := filepath.Dir(b.File)
	stored := readRecord(dir)
	if stored.recordErr != nil {
		return fmt.Errorf("the backup %s cannot be changed, as %w", b.ID, stored.recordErr)
	}
	change(&stored)
	staged := filepath.Join(dir, stagedRecordName)
	_ = os.Remove(staged) // a kill may have left one
	if err := writeRecord(ctx, staged, stored); err != nil {
		return err
	}
	return retry(system.busy, func() error { return system.rename(staged, filepath.Join(dir, recordName)) })
}

// findCopy returns the name of the copy in a dated folder, or nothing if it has none.
func findCopy(dir string) string {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name != recordName && name != stagedRecordName {
			return name
		}
	}
	return ""
}

// readRecord describes the backup in a dated folder. A record that cannot be
// read does not hide its copy, and the folder's name gives the time.
func readRecord(dir string) Backup {
	var stored storedRecord
	text, err := read(context.Background(), filepath.Join(dir, recordName))
	if err == nil {
		err = json.Unmarshal(text.Data, &stored)
	}
	backup := stored.Backup
	backup.ID = filepath.Base(dir)
	if stored.SaveBytes != nil {
		backup.Save = string(stored.SaveBytes)
	}
	switch {
	case stored.Format == 0, err != nil && stored.Format == recordFormat:
		backup.recordErr = errRecordLost
	case stored.Format != recordFormat:
		backup.recordErr = fmt.Errorf("its record has format %d, which this Savewright does not know", stored.Format)
	}
	if backup.Time.IsZero() {
		backup.Time, _ = time.Parse(idTimeLayout, backup.ID[:min(len(backup.ID), len(idTimeLayout))])
	}
	return backup
}

// locate completes a backup from readRecord, given the save that it belongs to.
func (b *Backup) locate(backupDir, save string) {
	if b.recordErr != nil || pathKey(b.Save) != pathKey(save) {
		b.Save = save
	}
	b.File = filepath.Join(backupDir, b.ID, copyName(b.Save))
	if b.recordErr == nil {
		return
	}
	if info, err := os.Stat(b.File); err == nil {
		b.Size = info.Size()
	}
}
