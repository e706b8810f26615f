package disk

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestBackupOutlivesItsFolder(t *testing.T) {
	w := newWorld(t)
	opened := w.put("game/slot.save", "old")
	record := Record{Action: "migrate", Notes: []Note{{Kind: "lost", Path: "gear.#.skin", Why: "retired", Count: 3}}}
	results, err := w.home.Write(t.Context(), record, edit(opened, "new"))
	w.must(err)
	w.must(os.RemoveAll(filepath.Dir(opened.Path)))

	backup := w.onlyBackup(opened.Path)
	histories, err := w.home.Histories()
	w.must(err)
	if want := []History{{opened.Path, []Backup{*results[0].Backup}}}; !reflect.DeepEqual(histories, want) {
		t.Fatalf("listed %+v, want %+v", histories, want)
	}
	record.Result = FormatSum(results[0].Snapshot.sum)
	if !reflect.DeepEqual(backup.Record, record) || filepath.Base(backup.File) != "slot.save" ||
		TotalSize(histories[0].Backups) != 3 {
		t.Fatalf("got %+v", backup)
	}
	err = w.restore(backup)
	w.must(err)
	w.wantText(opened.Path, "old")

	w.must(backup.Delete())
	w.wantBackups(opened.Path)
}

func (w world) onlyBackup(path string) Backup {
	backups, err := w.home.Backups(path)
	w.must(err)
	if len(backups) != 1 {
		w.Fatalf("backups: %+v", backups)
	}
	return backups[0]
}

func TestRestoreBacksUpWhatItReplaces(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	err := w.restore(*w.write(edit(opened, "new")).Backup)
	w.must(err)
	w.wantText(opened.Path, "old")
	w.wantBackups(opened.Path, "new", "old")
}

func TestDamagedBackupIsListedButNotRestored(t *testing.T) {
	for _, damage := range [][2]string{{"slot.save", "OLD"}, {recordName, `{"format":2}`}} {
		w := newWorld(t)
		opened := w.put("slot.save", "old")
		made := w.write(edit(opened, "new")).Backup
		w.must(os.WriteFile(filepath.Join(filepath.Dir(made.File), damage[0]), []byte(damage[1]), 0o600))
		backup := w.onlyBackup(opened.Path)
		if err := w.restore(backup); !errors.Is(err, ErrDamagedBackup) || backup.File != made.File {
			t.Fatalf("%v: got %v for %+v", damage, err, backup)
		}
		w.wantText(opened.Path, "new")
	}
}

func TestBackupIsNeverWritten(t *testing.T) {
	w := newWorld(t)
	backup := w.write(edit(w.put("slot.save", "old"), "new")).Backup
	if err := w.try(File{Path: backup.File, Content: Bytes(nil)}); !errors.Is(err, ErrReadOnly) {
		t.Fatalf("got %v, want ErrReadOnly", err)
	}
}

func TestOddNames(t *testing.T) {
	names := []string{
		strings.Repeat("n", 255), strings.Repeat("セ", 85), strings.Repeat("deep-folder/", 40) + "slot",
		recordName, "-rf & %s [1].save", "a/slot", "b/slot",
	}
	if runtime.GOOS == "linux" {
		names = append(names, "latin-\xe9", "con: \"a\"\n*?\\.", "a/SLOT")
	}
	w := newWorld(t)
	for _, name := range names {
		opened := w.put(name, name)
		w.write(edit(opened, "new"))
		w.wantBackups(opened.Path, name)
		histories, err := w.home.Histories()
		w.must(err)
		if histories[0].Save != opened.Path {
			t.Fatalf("listed %q, want %q", histories[0].Save, opened.Path)
		}
	}
}

func TestGameBackups(t *testing.T) {
	w := newWorld(t)
	want := []string{w.put("Slot.save.BAK", "").Path, w.put("slot.bak", "").Path}
	w.put("slot2.save.bak", "")
	if got := GameBackups(filepath.Join(w.dir, "slot.save")); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if got := GameBackups(want[1]); got != nil {
		t.Fatalf("a .bak is its own backup: %q", got)
	}
}

func TestHomeFromTheEnvironment(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("SAVEWRIGHT_HOME", dir)
	if home, err := UserHome(); err != nil || home.ProfilesDir() != filepath.Join(dir, "profiles") {
		t.Fatalf("got %q, %v", home, err)
	}
}

func (w world) restore(b Backup) error {
	_, err := w.home.Write(w.Context(), Record{Action: "restore"}, File{Path: b.Save, Content: b.Content(w.Context())})
	return err
}
