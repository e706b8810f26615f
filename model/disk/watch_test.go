package disk

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// watch returns a function that waits for the next report and checks it.
func (w world) watch(paths ...string) func(want ...string) {
	reports := make(chan []string, 100)
	w.must(Watch(w.Context(), paths, func(paths []string) { reports <- paths }))
	return func(want ...string) {
		w.Helper()
		select {
		case got := <-reports:
			if !slices.Equal(got, want) {
				w.Fatalf("reported %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			w.Fatalf("no report of %q", want)
		}
	}
}

func TestWatchSurvivesReplacement(t *testing.T) {
	w := newWorld(t)
	path, quiet := w.put("slot.save", "old").Path, w.put("quiet", "").Path
	expect := w.watch(path, quiet)
	for range 2 {
		w.must(os.Rename(w.put("temp", "new").Path, path))
		expect(path)
	}
	w.must(os.Remove(path))
	expect(path)
}

func TestWatchFolderThatDoesNotExistYet(t *testing.T) {
	w := newWorld(t)
	folder := filepath.Join(w.dir, "home", "profiles")
	expect := w.watch(folder)
	w.must(os.MkdirAll(folder, 0o755))
	expect(folder)
	w.put("home/profiles/game.star", "")
	expect(folder)
}
