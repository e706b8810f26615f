package disk

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWriteReplacesAndBacksUp(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	result := w.write(edit(opened, "new"))
	w.wantText(opened.Path, "new")
	w.wantBackups(opened.Path, "old")
	w.wantTidy()
	if result.Unchanged || result.Snapshot.Changed() || !opened.Changed() {
		t.Fatal("the new snapshot, and only that, should match the file")
	}

	w.write(edit(result.Snapshot, "newer"))
	w.wantBackups(opened.Path, "new", "old")
	w.put("slot.save", "old")
	if opened.Changed() {
		t.Fatal("the old content was put back, unnoticed")
	}
}

func TestEqualContentWritesNothing(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "same")
	w.must(os.Chmod(opened.Path, 0o444))
	before, _ := os.Stat(opened.Path)
	for _, expected := range []*Snapshot{opened, nil} {
		result := w.write(File{Path: opened.Path, Expected: expected, Content: Bytes(opened.Data)})
		if after, _ := os.Stat(opened.Path); !result.Unchanged || !sameVersion(before, after) {
			t.Fatalf("the file was rewritten: %+v", result)
		}
	}
	w.wantBackups(opened.Path)
	w.wantTidy()
}

func TestChangeOnDiskIsNeverOverwritten(t *testing.T) {
	for name, test := range map[string]struct{ theirs, ours string }{
		"same size and time":     {"OLD", "new"},
		"other size":             {"longer", "new"},
		"while ours is unedited": {"OLD", "old"},
	} {
		for _, duringWrite := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				w := newWorld(t)
				opened := w.put("slot.save", "old")
				play := func() {
					w.put("slot.save", test.theirs)
					w.must(os.Chtimes(opened.Path, opened.ModTime, opened.ModTime))
				}
				file := edit(opened, test.ours)
				if duringWrite {
					file.Content = func(out io.Writer) error {
						play()
						return Bytes([]byte(test.ours))(out)
					}
				} else {
					play()
				}
				if err := w.try(file); !errors.Is(err, ErrChanged) {
					t.Fatalf("got %v, want ErrChanged", err)
				}
				w.wantText(opened.Path, test.theirs)
				w.wantBackups(opened.Path)
				w.wantTidy()
			})
		}
	}
}

func TestChangeAfterTheBackupIsNeverOverwritten(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	keepSystem(t)
	system.rename = func(from, to string) error {
		w.put("slot.save", "OLD")
		return rename(from, to)
	}
	if err := w.try(edit(opened, "new")); !errors.Is(err, ErrChanged) {
		t.Fatalf("got %v, want ErrChanged", err)
	}
	w.wantText(opened.Path, "OLD")
}

func TestFileThatVanishesOrAppears(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	w.must(os.Remove(opened.Path))
	if err := w.try(edit(opened, "new")); !errors.Is(err, ErrChanged) {
		t.Fatalf("vanished: got %v, want ErrChanged", err)
	}
	err := w.try(File{Path: opened.Path, Content: func(io.Writer) error {
		w.put("slot.save", "theirs")
		return nil
	}})
	if !errors.Is(err, ErrChanged) {
		t.Fatalf("appeared: got %v, want ErrChanged", err)
	}
	w.wantText(opened.Path, "theirs")
}

func TestSaveAs(t *testing.T) {
	w := newWorld(t)
	path := filepath.Join(w.dir, "new", "folder", "slot.save")
	tooNew := errors.New("too new")
	saveAs := func(content string) error {
		return w.try(File{Path: path, Content: Bytes([]byte(content)), Allow: func(existing []byte) error {
			if string(existing) == "v9" {
				return tooNew
			}
			return nil
		}})
	}
	w.must(saveAs("v1"))
	w.wantBackups(path)
	w.must(saveAs("v9"))
	if err := saveAs("v2"); !errors.Is(err, tooNew) {
		t.Fatalf("got %v, want the caller's refusal", err)
	}
	w.wantText(path, "v9")
	w.wantBackups(path, "v1")
}

func TestRefusalsLeaveTheSaveAlone(t *testing.T) {
	refused := errors.New("refused")
	for name, test := range map[string]struct {
		arrange func(world, *File)
		want    error
	}{
		"read-only":        {func(w world, f *File) { w.must(os.Chmod(f.Path, 0o444)) }, ErrReadOnly},
		"database journal": {func(w world, _ *File) { w.put("slot.save-wal", "7") }, ErrLocked},
		"content fails":    {func(_ world, f *File) { f.Content = func(io.Writer) error { return refused } }, refused},
		"verify fails":     {func(_ world, f *File) { f.Verify = func([]byte) error { return refused } }, ErrVerify},
		"folder":           {func(w world, f *File) { f.Path = w.dir }, ErrNotAFile},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			opened := w.put("slot.save", "old")
			file := edit(opened, "new")
			test.arrange(w, &file)
			if err := w.try(file); !errors.Is(err, test.want) || !strings.Contains(err.Error(), "Nothing was changed") {
				t.Fatalf("got %v, want %v", err, test.want)
			}
			w.wantText(opened.Path, "old")
			w.wantBackups(opened.Path)
			w.wantTidy()
		})
	}
}

func TestCancel(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	ctx, cancel := context.WithCancel(t.Context())
	file := edit(opened, "new")
	file.Verify = func(written []byte) error {
		if string(written) == "new" {
			cancel()
		}
		return nil
	}
	if _, err := w.home.Write(ctx, Record{}, file); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want context.Canceled", err)
	}
	w.wantText(opened.Path, "old")
	w.wantTidy()
}

func TestSeveralFilesAreAllBackedUpThenReplacedInOrder(t *testing.T) {
	w := newWorld(t)
	b, a := w.put("b", "old b"), w.put("a", "old a")
	if err := w.try(edit(a, "1"), edit(a, "2")); err == nil {
		t.Fatal("one file was written twice")
	}
	var order string
	keepSystem(t)
	system.rename = func(from, to string) error {
		if filepath.Dir(to) == w.dir {
			w.wantBackups(a.Path, "old a")
			w.wantBackups(b.Path, "old b")
			order += filepath.Base(to)
		}
		return rename(from, to)
	}
	w.must(w.try(edit(b, "new b"), edit(a, "new a")))
	backups, err := w.home.BackupsIn(w.dir)
	w.must(err)
	if order != "ba" || len(backups) != 2 || backups[0].ID != backups[1].ID {
		t.Fatalf("order %q, backups %+v", order, backups)
	}
}

func TestHeldLockIsReported(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	defer func(usual time.Duration) { lockWait = usual }(lockWait)
	lockWait = 0
	lock, err := w.home.Lock(t.Context(), opened.Path)
	w.must(err)
	if err := w.try(edit(opened, "new")); !errors.Is(err, ErrLocked) {
		t.Fatalf("got %v, want ErrLocked", err)
	}
	lock.Release()
	w.write(edit(opened, "new"))
}

func TestExportNeverReplacesASave(t *testing.T) {
	w := newWorld(t)
	save, report := w.put("slot.save", "save"), w.put("report.html", "first")
	isSave := func(existing []byte) bool { return string(existing) == "save" }
	if err := w.home.Export(t.Context(), save.Path, Bytes([]byte("second")), isSave); !errors.Is(err, ErrIsSave) {
		t.Fatalf("got %v, want ErrIsSave", err)
	}
	w.must(w.home.Export(t.Context(), report.Path, Bytes([]byte("second")), isSave))
	w.wantText(save.Path, "save")
	w.wantText(report.Path, "second")
}
