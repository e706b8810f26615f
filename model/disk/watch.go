package disk

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime without events means that a program has finished writing.
	quietTime = 150 * time.Millisecond
	// longestDelay reports a file that never goes quiet.
	longestDelay = 2 * time.Second
	// rewatchEvery is how often a missing folder is looked for.
	rewatchEvery = 500 * time.Millisecond
)

// Watch calls changed, from its own goroutine, with those of paths that were
// written, replaced, created or removed. A folder stands for the files directly
// in it. A path need not exist yet. Watch returns once it is watching, and stops
// with ctx. Our own writes are reported too: ask Snapshot.Changed.
func Watch(ctx context.Context, paths []string, changed func(paths []string)) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch for changes on disk: %w", err)
	}
	w := &watcher{events: events, owners: map[string][]string{}, pending: map[string]bool{}}
	for _, path := range paths {
		// A symlink can change in two places: the link, and what it leads to.
		link := filepath.Join(Resolve(filepath.Dir(path)), filepath.Base(path))
		for _, place := range slices.Compact([]string{Resolve(path), link}) {
			w.places = append(w.places, place)
			w.owners[foldCase(place)] = append(w.owners[foldCase(place)], path)
		}
	}
	w.watchFolders()
	clear(w.pending)
	go w.run(ctx, changed)
	return nil
}

type watcher struct {
	events  *fsnotify.Watcher
	places  []string
	owners  map[string][]string // the caller's paths for each place
	pending map[string]bool     // the caller's paths that are yet to be reported
}

func (w *watcher) run(ctx context.Context, changed func([]string)) {
	defer w.events.Close()
	rewatch := time.NewTicker(rewatchEvery)
	defer rewatch.Stop()
	var report <-chan time.Time
	var deadline time.Time
	for {
		touched := false
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod {
				touched = w.mark(event.Name, filepath.Dir(event.Name))
			}
		case <-w.events.Errors: //nolint:errcheck // whatever the cause, events were lost and anything may have changed
			touched = w.mark(w.places...)
		case <-rewatch.C:
			touched = w.watchFolders()
		case <-report:
			changed(slices.Sorted(maps.Keys(w.pending)))
			clear(w.pending)
			report = nil
		}
		if touched {
			if report == nil {
				deadline = time.Now().Add(longestDelay)
			}
			report = time.After(min(quietTime, time.Until(deadline)))
		}
	}
}

// mark notes a change at each place, and reports whether any is of interest.
func (w *watcher) mark(places ...string) (marked bool) {
	for _, place := range places {
		for _, path := range w.owners[foldCase(place)] {
			w.pending[path] = true
			marked = true
		}
	}
	return marked
}

// watchFolders watches the folder around each place, since a watch on a file
// ends when it is replaced by a rename, and the place itself if it is a folder.
// A folder that has newly appeared counts as a change.
func (w *watcher) watchFolders() (marked bool) {
	watched := w.events.WatchList()
	for _, place := range w.places {
		for _, dir := range []string{filepath.Dir(place), place} {
			if slices.Contains(watched, dir) {
				continue
			}
			info, err := os.Lstat(dir)
			if err != nil || !info.IsDir() {
				continue
			}
			if err := w.events.Add(dir); err != nil {
				continue
			}
			if w.mark(place) {
				marked = true
			}
		}
	}
	return marked
}
