package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func keepSystem(t *testing.T) {
	usual := system
	t.Cleanup(func() { system = usual })
}

// faults each break one kind of call, when now says so.
var faults = map[string]func(now func() bool){
	"read-only folder": func(now func() bool) {
		system.open = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
			if now() {
				return nil, fs.ErrPermission
			}
			return os.OpenFile(path, flag, mode)
		}
	},
	"disk full": writeFault(func(f *os.File, p []byte) (int, error) {
		n, _ := f.Write(p[:len(p)/2])
		return n, syscall.ENOSPC
	}),
	"short write": writeFault(func(f *os.File, p []byte) (int, error) { return f.Write(p[:len(p)/2]) }),
	"lost bytes": writeFault(func(f *os.File, p []byte) (int, error) {
		_, err := f.Write(p[1:])
		return len(p), err
	}),
	"zeros for data": writeFault(func(f *os.File, p []byte) (int, error) { return f.Write(make([]byte, len(p))) }),
	"failed sync": func(now func() bool) {
		system.sync = func(*os.File) error {
			if now() {
				return syscall.EIO
			}
			return nil
		}
	},
	"failed rename": func(now func() bool) {
		system.rename = func(from, to string) error {
			if now() {
				return syscall.EIO
			}
			return rename(from, to)
		}
	},
}

func writeFault(broken func(*os.File, []byte) (int, error)) func(func() bool) {
	return func(now func() bool) {
		system.write = func(f *os.File, p []byte) (int, error) {
			if now() {
				return broken(f, p)
			}
			return f.Write(p)
		}
	}
}

// Each fault strikes the first call of its kind, then the second, and so on
// until a write of two files gets through untouched.
func TestFailureAtEveryStage(t *testing.T) {
	for name, inject := range faults {
		for nth, struck := 1, true; struck; nth++ {
			struck = false
			t.Run(fmt.Sprint(name, " at call ", nth), func(t *testing.T) {
				keepSystem(t)
				system.sync = func(*os.File) error { return nil }
				calls := 0
				inject(func() bool {
					calls++
					struck = calls >= nth
					return calls == nth
				})
				writeAndAudit(newWorld(t), &struck)
				if nth == 1 && !struck {
					t.Fatal("the fault never struck")
				}
			})
		}
	}
}

func writeAndAudit(w world, struck *bool) {
	large, small := w.put("large", strings.Repeat("old ", chunkSize/2)), w.put("small", "old")
	files := []File{edit(large, strings.ToUpper(string(large.Data))), edit(small, "OLD")}
	files[1].Verify = func([]byte) error { return nil }
	err := w.try(files...)

	replaced := []string{large.Path, small.Path}
	var failure *WriteError
	if errors.As(err, &failure) != *struck {
		w.Fatalf("fault struck: %v, error: %v", *struck, err)
	} else if *struck {
		replaced = failure.Replaced
	}
	for _, opened := range []*Snapshot{large, small} {
		old := string(opened.Data)
		if slices.Contains(replaced, opened.Path) {
			w.wantText(opened.Path, strings.ToUpper(old))
			w.wantBackups(opened.Path, old)
		} else {
			w.wantText(opened.Path, old)
			w.wantBackups(opened.Path)
		}
	}
	w.wantTidy()
}

func TestNoWriteWithoutAPlaceForTheBackup(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	w.must(os.MkdirAll(string(w.home), 0o700))
	w.must(os.WriteFile(w.home.BackupsDir(), nil, 0o600))
	if err := w.try(edit(opened, "new")); err == nil || !strings.Contains(err.Error(), "the backup failed") {
		t.Fatalf("got %v, want a failed backup", err)
	}
	w.wantText(opened.Path, "old")
	w.wantTidy()
}
