package editor

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/savewright/savewright/model/disk"
)

// saved makes one edit to a file, and writes it.
func (b bench) saved(path, key, value string) Written {
	b.Helper()
	s := b.open(path)
	b.set(s, key, value)
	written, err := b.write(s, WriteOptions{})
	b.must(err)
	return written
}

func (b bench) restored(path, id string) {
	b.Helper()
	backup, err := b.FindBackup(b.Context(), path, id, Options{})
	b.must(err)
	_, err = b.Restore(b.Context(), backup, Options{})
	b.must(err)
}

func (b bench) wantContent(path, want string) {
	b.Helper()
	if got := b.content(path); got != want {
		b.Errorf("%s holds %.60q, want %.60q", filepath.Base(path), got, want)
	}
}

func (b bench) newDatabase(name, script string) string {
	b.Helper()
	path := filepath.Join(b.folder, name)
	game, err := sql.Open("sqlite", path)
	b.must(err)
	defer game.Close()
	_, err = game.Exec(script)
	b.must(err)
	return path
}

func TestTheGamesBackupsAreOfferedAndLeftAlone(t *testing.T) {
	for _, name := range []string{"slot.es3.bac", "slot.es3.tmp.bak", "slot.es3_", "SLOT.ES3.OLD", "slot.es3.bak2"} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			save := b.file("slot.es3", "")
			b.file(name, `{"day":4}`)
			folder, err := b.RunBatch(t.Context(), []string{b.folder}, Batch{Depth: Check})
			b.must(err)
			if !slices.Equal(folder.Skipped, []Skipped{{Name: name, Reason: skippedScratch}}) {
				t.Errorf("left alone: %v", folder.Skipped)
			}
			b.restored(save, "")
			b.wantContent(save, `{"day":4}`)
		})
	}
}

func TestOnlyABackupOfThisSaveIsTheDefault(t *testing.T) {
	const ours = `{"day":1,"gold":5}`
	for name, test := range map[string]struct{ file, content, sibling, want string }{
		"other content":            {file: "slot.bak", content: `{"volume":3}`, want: ours},
		"one key in common":        {file: "slot.bak", content: `{"day":3,"volume":3}`, want: ours},
		"a list":                   {file: "slot.bak", content: `[1]`, want: ours},
		"whole name, other keys":   {file: "slot.save.bak", content: `{"volume":3}`, want: ours},
		"another file's":           {file: "slot.bak", content: `{"day":9,"gold":9}`, sibling: "slot.dat", want: ours},
		"this save's":              {file: "slot.bak", content: `{"day":9,"gold":9}`, want: `{"day":9,"gold":9}`},
		"this save's, and a photo": {file: "slot.bak", content: `{"day":9,"gold":9}`, sibling: "slot.png", want: `{"day":9,"gold":9}`},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			save := b.file("slot.save", ours)
			b.saved(save, "day", "2")
			b.must(os.Chtimes(b.file(test.file, test.content), time.Time{}, time.Now().Add(time.Hour)))
			if test.sibling != "" {
				b.file(test.sibling, test.content)
			}
			b.restored(save, "")
			b.wantContent(save, test.want)
		})
	}
}

func TestADoubtfulBackupIsRestoredOnlyByName(t *testing.T) {
	b := newBench(t)
	save := b.file("slot.save", `{"day":1,"gold":5,"name":"A`)
	b.file("slot.bak", `{"volume":3}`)
	_, err := b.FindBackup(t.Context(), save, "", Options{})
	if err == nil || !strings.Contains(err.Error(), "slot.bak") {
		t.Errorf("got %v, want a refusal that names slot.bak", err)
	}
	b.restored(save, "slot.bak")
	b.wantContent(save, `{"volume":3}`)
}

func TestBackupsFollowARenamedSave(t *testing.T) {
	b := newBench(t)
	path := b.file("a.save", `{"day":0}`)
	for day := 1; day <= 3; day++ {
		b.saved(path, "day", fmt.Sprint(day))
		renamed := filepath.Join(b.folder, fmt.Sprint("day", day, ".save"))
		b.must(os.Rename(path, renamed))
		path = renamed
	}
	fresh := b.file("a.save", `{"day":100}`)
	backups, err := b.Backups(path)
	b.must(err)
	if len(backups) != 3 {
		t.Fatalf("%d backups, want 3", len(backups))
	}
	b.restored(path, backups[2].ID)
	b.wantContent(path, `{"day":0}`)
	b.wantContent(fresh, `{"day":100}`)
}

func TestBackupsFollowARenamedDatabase(t *testing.T) {
	b := newBench(t)
	path := b.newDatabase("a.db", "CREATE TABLE hero (hp REAL); INSERT INTO hero VALUES (1.5)")
	b.saved(path, "tables.hero.0.hp", "2")
	b.must(os.Rename(path, path+"2"))
	b.restored(path+"2", "")
	b.wantValue(b.open(path+"2"), "tables.hero.0.hp", "1.5")
}

func TestASaveRenamedAndPlayedOnTakesItsBackupByID(t *testing.T) {
	b := newBench(t)
	path := b.file("a.save", `{"day":0}`)
	id := b.saved(path, "day", "1").Backups[0].ID
	other := b.file("moved.save", `{"day":7}`)
	if _, err := b.FindBackup(t.Context(), other, id, Options{}); !errors.Is(err, disk.ErrNoBackup) {
		t.Errorf("the backup of a save that is still there gave %v", err)
	}
	b.must(os.Remove(path))
	b.restored(other, id)
	b.wantContent(other, `{"day":0}`)
}

func TestACopyWithNoRecordIsRestoredIfItOpens(t *testing.T) {
	b := newBench(t)
	path := b.file("a.save", `{"day":0}`)
	made := b.saved(path, "day", "1").Backups[0]
	b.must(os.Truncate(filepath.Join(filepath.Dir(made.File), "savewright-backup.json"), 0))
	b.restored(path, made.ID)
	b.wantContent(path, `{"day":0}`)

	b.must(os.Truncate(made.File, 5))
	backup, err := b.FindBackup(t.Context(), path, made.ID, Options{})
	b.must(err)
	if _, err := b.Restore(t.Context(), backup, Options{}); !errors.Is(err, disk.ErrDamagedBackup) {
		t.Errorf("a cut copy gave %v", err)
	}
}

func TestRestoringOverAHardLinkNeedsConsent(t *testing.T) {
	b := newBench(t)
	path := b.file("a.save", `{"day":0}`)
	b.saved(path, "day", "1")
	b.must(os.Link(path, path+"2"))
	backup, err := b.FindBackup(t.Context(), path, "", Options{})
	b.must(err)
	pending, err := b.PrepareRestore(t.Context(), backup, Options{})
	b.must(err)
	if _, err := pending.Commit(t.Context(), false); !errors.Is(err, ErrNotAccepted) {
		t.Fatalf("got %v, want ErrNotAccepted", err)
	}
	_, err = pending.Commit(t.Context(), true)
	b.must(err)
	b.wantContent(path, `{"day":0}`)
	b.wantContent(path+"2", `{"day":1}`)
}

func TestFolderVariables(t *testing.T) {
	root := t.TempDir()
	t.Setenv("ProgramFiles(x86)", root)
	for pattern, want := range map[string]string{
		"%ProgramFiles(x86)%/Steam": filepath.Join(root, "Steam"),
		"%Documents%/My Games":      filepath.Join(disk.KnownFolder("documents"), "My Games"),
	} {
		if got, ok := expandFolder(pattern); !ok || filepath.Clean(got) != want {
			t.Errorf("%s is %s (%v), want %s", pattern, got, ok, want)
		}
	}
}
