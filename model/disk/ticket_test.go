package disk

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestARecordFromBeforeTicketsGainsOneAndLosesNothing(t *testing.T) {
	w := newWorld(t)
	save := filepath.Join(w.dir, "slot.save")
	dated := filepath.Join(w.home.backupDir(save), "20270104-145700-abcd")
	w.must(os.MkdirAll(dated, 0o700))
	w.must(os.WriteFile(filepath.Join(dated, recordName), []byte(w.text("testdata/record-with-notes.json")), 0o600))

	old := w.onlyBackup(save)
	if old.RecordLost() || old.Ticket != "" || len(old.Notes) == 0 || old.Checksum == "" {
		t.Fatalf("read %+v", old)
	}
	w.must(old.SetTicket(t.Context(), "4821"))
	if again := w.onlyBackup(save); again.Ticket != "4821" || !reflect.DeepEqual(again, old) {
		t.Errorf("got %+v, want %+v", again, old)
	}
}

func TestARemovedFileIsBackedUpUnderItsTicket(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	missing := filepath.Join(w.dir, "nowhere", "slot.save")
	files := []File{{Path: opened.Path, Expected: opened, Remove: true}, {Path: missing, Remove: true}}
	results, err := w.home.Write(ForTicket(t.Context(), "4821"), Record{}, files...)
	w.must(err)
	if Exists(opened.Path) || Exists(filepath.Dir(missing)) || !results[1].Unchanged {
		t.Errorf("got %+v", results)
	}
	w.wantBackups(opened.Path, "old")
	if ticket := w.onlyBackup(opened.Path).Ticket; ticket != "4821" {
		t.Errorf("the ticket is %q", ticket)
	}
}
