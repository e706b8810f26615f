package disk

import (
	"errors"
	"os"
	"testing"
	"time"
)

var errHeld = errors.New("the game holds the file")

// hold makes the system act as Windows does while the game has path open, for the first few renames over it.
func hold(t *testing.T, path string, renames int, meanwhile func()) {
	keepSystem(t)
	system.busy = func(err error) bool { return errors.Is(err, errHeld) }
	system.rename = func(from, to string) error {
		if to != path || renames == 0 {
			return rename(from, to)
		}
		renames--
		meanwhile()
		return errHeld
	}
}

func TestRenameIsTriedAgain(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	hold(t, opened.Path, 2, func() {})
	w.write(edit(opened, "new"))
	w.wantText(opened.Path, "new")
}

func TestWhatTheGameWritesBetweenTriesIsKept(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	hold(t, opened.Path, 1, func() {
		w.put("slot.save", "won") // with the same size and time
		w.must(os.Chtimes(opened.Path, time.Time{}, opened.ModTime))
	})
	if err := w.try(edit(opened, "new")); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	w.wantText(opened.Path, "won")
	w.wantBackups(opened.Path, "old")
	w.wantTidy()
}

func TestAFileThatStaysHeldIsLocked(t *testing.T) {
	usual := busyWait
	t.Cleanup(func() { busyWait = usual })
	busyWait = 0
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	hold(t, opened.Path, -1, func() {})
	if err := w.try(edit(opened, "new")); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v, want ErrLocked", err)
	}
	w.wantText(opened.Path, "old")
	w.wantBackups(opened.Path)
}
