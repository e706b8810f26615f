package disk

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestTheNextProcessRemovesOnlyAbandonedScratches(t *testing.T) {
	w := newWorld(t)
	t.Setenv("TMPDIR", w.dir)
	t.Setenv("TMP", w.dir)
	live, err := NewScratch()
	w.must(err)
	killed, err := NewScratch()
	w.must(err)
	w.must(os.WriteFile(filepath.Join(killed.Dir, "copy.db"), []byte("private"), 0o600))
	w.must(killed.lock.Unlock()) // as the system does for a process that dies

	clearScratchesOnce = sync.OnceFunc(clearAbandonedScratches)
	next, err := NewScratch()
	w.must(err)
	if Exists(killed.Dir) || !Exists(live.Dir) {
		t.Errorf("the abandoned one exists: %v; the live one: %v", Exists(killed.Dir), Exists(live.Dir))
	}
	next.Remove()
	live.Remove()
	if left, _ := os.ReadDir(w.dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
