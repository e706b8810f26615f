package disk

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// world is a game's folder and a Savewright folder.
type world struct {
	testing.TB
	home Home
	dir  string
}

func newWorld(t testing.TB) world {
	return world{t, Home(filepath.Join(t.TempDir(), "home")), Resolve(t.TempDir())}
}

func (w world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// put writes a file as the game would, and opens it.
func (w world) put(name, content string) *Snapshot {
	w.Helper()
	path := filepath.Join(w.dir, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o755))
	w.must(os.WriteFile(path, []byte(content), 0o644))
	snapshot, err := Read(w.Context(), path)
	w.must(err)
	return snapshot
}

func edit(opened *Snapshot, content string) File {
	return File{Path: opened.Path, Expected: opened, Content: Bytes([]byte(content))}
}

func (w world) try(files ...File) error {
	_, err := w.home.Write(w.Context(), Record{Action: "edit"}, files...)
	return err
}

func (w world) write(file File) Result {
	w.Helper()
	results, err := w.home.Write(w.Context(), Record{Action: "edit"}, file)
	w.must(err)
	return results[0]
}

func (w world) text(path string) string {
	w.Helper()
	data, err := os.ReadFile(path)
	w.must(err)
	return string(data)
}

func (w world) wantText(path, want string) {
	w.Helper()
	if got := w.text(path); got != want {
		w.Fatalf("%s holds %.40q, want %.40q", path, got, want)
	}
}

// wantBackups checks that a save's backups are healthy and hold these texts, newest first.
func (w world) wantBackups(path string, want ...string) {
	w.Helper()
	backups, err := w.home.Backups(path)
	w.must(err)
	var got []string
	for _, backup := range backups {
		w.must(backup.Check(w.Context()))
		got = append(got, w.text(backup.File))
	}
	if !slices.Equal(got, want) {
		w.Fatalf("backups of %s hold %.40q, want %.40q", path, got, want)
	}
}

func (w world) leftovers() []string {
	var found []string
	for _, pattern := range []string{
		filepath.Join(w.dir, ".*"), filepath.Join(w.home.BackupsDir(), ".*"), filepath.Join(w.home.LocksDir(), "*"),
	} {
		matches, _ := filepath.Glob(pattern)
		found = append(found, matches...)
	}
	return found
}

func (w world) wantTidy() {
	w.Helper()
	if left := w.leftovers(); len(left) > 0 {
		w.Fatalf("left behind: %q", left)
	}
}
