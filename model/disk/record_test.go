package disk

import (
	"os"
	"path/filepath"
	"testing"
)

// The record is as Savewright stored one before records had a result or a batch.
func TestOlderRecordStillOpens(t *testing.T) {
	w := newWorld(t)
	save := filepath.Join(w.dir, "slot.save")
	dated := filepath.Join(w.home.backupDir(save), "20270104-145700-abcd")
	w.must(os.MkdirAll(dated, 0o700))
	w.must(os.WriteFile(filepath.Join(dated, recordName), []byte(w.text("testdata/record-format-1.json")), 0o600))
	w.must(os.WriteFile(filepath.Join(dated, "slot.save"), []byte("{\"day\": 5}\n"), 0o600))

	backup := w.onlyBackup(save)
	if backup.RecordLost() || backup.Action != "Set day" || backup.Time.Year() != 2027 {
		t.Fatalf("read %+v", backup)
	}
	w.must(w.restore(backup))
	w.wantText(save, "{\"day\": 5}\n")
}

func TestCopyWithALostRecordIsListedAndRestored(t *testing.T) {
	for name, lose := range map[string]func(string) error{
		"deleted": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"cut":     func(path string) error { return os.Truncate(path, 40) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			opened := w.put("slot.save", "old")
			made := w.write(edit(opened, "new")).Backup
			w.must(lose(filepath.Join(filepath.Dir(made.File), recordName)))

			histories, err := w.home.Histories()
			w.must(err)
			if len(histories) != 1 || histories[0].Save != "slot.save" || histories[0].Backups[0].File != made.File {
				t.Fatalf("listed %+v", histories)
			}
			backup := w.onlyBackup(opened.Path)
			if !backup.RecordLost() {
				t.Error("the record is not said to be lost")
			}
			w.must(w.restore(backup))
			w.wantText(opened.Path, "old")
		})
	}
}
