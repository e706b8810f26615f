//go:build unix

package disk

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPipeIsRefusedWithoutBlocking(t *testing.T) {
	w := newWorld(t)
	pipe := filepath.Join(w.dir, "pipe")
	w.must(syscall.Mkfifo(pipe, 0o600))
	_, err := Read(t.Context(), pipe)
	for _, err := range []error{err, w.try(File{Path: pipe, Content: Bytes(nil)})} {
		if !errors.Is(err, ErrNotAFile) {
			t.Fatalf("got %v, want ErrNotAFile", err)
		}
	}
}

func TestModeOwnerAndSymlinkAreKept(t *testing.T) {
	w := newWorld(t)
	target, link := w.put("cloud/slot.save", "old").Path, filepath.Join(w.dir, "link")
	w.must(os.Symlink("cloud/slot.save", link))
	w.must(os.Chmod(target, 0o660))
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
		w.must(os.Chown(target, owner, owner))
	}
	backup := w.write(File{Path: link, Content: Bytes([]byte("new"))}).Backup
	w.wantText(target, "new")
	info, err := os.Stat(target)
	w.must(err)
	if uid := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != 0o660 || uid != owner || backup.Save != target {
		t.Fatalf("mode %v, owner %d, backup of %s", info.Mode(), uid, backup.Save)
	}

	w.must(os.RemoveAll(filepath.Dir(target)))
	w.wantBackups(link, "old")
	w.write(File{Path: link, Content: Bytes([]byte("again"))})
	w.wantText(target, "again")
}

func TestResolveFollowsLinksBeforeDots(t *testing.T) {
	w := newWorld(t)
	w.put("a/b/file", "")
	w.must(os.Symlink("a/b", filepath.Join(w.dir, "link")))
	t.Chdir(filepath.Join(w.dir, "link"))
	for path, want := range map[string]string{"file": "a/b/file", "../new": "a/new", w.dir + "/link/../new": "a/new"} {
		if got := Resolve(path); got != filepath.Join(w.dir, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
