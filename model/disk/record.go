package disk

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	recordName   = "savewright-backup.json"
	recordFormat = 1
)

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

func writeRecord(ctx context.Context, dir string, backup Backup) error {
	stored := storedRecord{Format: recordFormat, Backup: backup}
	if !utf8.ValidString(backup.Save) {
		stored.SaveBytes = []byte(backup.Save)
	}
	written, err := create(ctx, filepath.Join(dir, recordName), "", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stored)
	})
	if err != nil {
		return err
	}
	return readBack(ctx, written)
}

// readRecord describes the backup in a dated folder. A record that cannot be
// read does not hide its copy: Check reports it, and the name gives the time.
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
	case err != nil:
		backup.recordErr = fmt.Errorf("its record is unreadable (%s)", err.Error())
	case stored.Format != recordFormat:
		backup.recordErr = fmt.Errorf("its record has format %d, which this Savewright does not know", stored.Format)
	}
	if backup.Time.IsZero() {
		backup.Time, _ = time.Parse(idTimeLayout, backup.ID[:min(len(backup.ID), len(idTimeLayout))])
	}
	return backup
}

// locate completes a backup from readRecord, given the save that it belongs to.
func (b *Backup) locate(shelf, save string) {
	if b.recordErr != nil || pathKey(b.Save) != pathKey(save) {
		b.Save = save
	}
	b.File = filepath.Join(shelf, b.ID, copyName(b.Save))
	if b.recordErr == nil {
		return
	}
	if info, err := os.Stat(b.File); err == nil {
		b.Size = info.Size()
	}
}
