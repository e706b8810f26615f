package editor

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/savewright/savewright/assets"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// bench is a workspace and a folder of saves, both empty.
type bench struct {
	*testing.T
	*Workspace
	folder string
}

func newBench(t *testing.T) bench {
	return bench{t, WorkspaceAt(disk.Home(t.TempDir())), t.TempDir()}
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) file(name, content string) string {
	b.Helper()
	path := filepath.Join(b.folder, name)
	b.must(os.MkdirAll(filepath.Dir(path), 0o755))
	b.must(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (b bench) sample(name string) string {
	b.Helper()
	data, err := fs.ReadFile(assets.Samples(), "coin-quest-"+name+".save")
	b.must(err)
	return b.file(name+".save", string(data))
}

func (b bench) content(path string) string {
	b.Helper()
	data, err := os.ReadFile(path)
	b.must(err)
	return string(data)
}

func (b bench) open(path string) *Save {
	b.Helper()
	s, err := b.Open(b.Context(), path, Options{})
	b.must(err)
	return s
}

func (b bench) set(s *Save, path, value string) {
	b.Helper()
	v, err := ParseInput(value, doc.Missing, nil)
	b.must(err)
	b.must(s.Apply(b.Context(), Set(doc.MustPath(path), v)))
}

func (b bench) write(s *Save, options WriteOptions) (Written, error) {
	p, err := s.View().Prepare(b.Context(), options)
	if err != nil {
		return Written{}, err
	}
	return s.Commit(b.Context(), p, false)
}

func (b bench) wantValue(s *Save, path, want string) {
	b.Helper()
	if got := s.View().Document.Get(doc.MustPath(path)).Raw(); got != want {
		b.Errorf("%s is %s, want %s", path, got, want)
	}
}
