// Package editortest sets up saves and a workspace for the tests of the editor packages.
package editortest

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/savewright/savewright/assets"
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// Desk is a workspace and a folder of saves, both empty.
type Desk struct {
	*testing.T
	*editor.Workspace
	Folder string
}

func NewDesk(t *testing.T) Desk {
	return Desk{T: t, Workspace: editor.WorkspaceAt(disk.Home(t.TempDir())), Folder: t.TempDir()}
}

func (b Desk) Must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b Desk) File(name, content string) string {
	b.Helper()
	path := filepath.Join(b.Folder, name)
	b.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	b.Must(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (b Desk) Sample(name string) string {
	b.Helper()
	data, err := fs.ReadFile(assets.Samples(), "coin-quest-"+name+".save")
	b.Must(err)
	return b.File(name+".save", string(data))
}

func (b Desk) Content(path string) string {
	b.Helper()
	data, err := os.ReadFile(path)
	b.Must(err)
	return string(data)
}

func (b Desk) MustOpen(path string) *editor.Save {
	b.Helper()
	s, err := b.Open(b.Context(), path, store.Options{})
	b.Must(err)
	return s
}

func (b Desk) Set(s *editor.Save, path, value string) {
	b.Helper()
	v, err := input.Parse(value, doc.Missing, nil)
	b.Must(err)
	b.Must(s.Apply(b.Context(), editor.Set(doc.MustPath(path), v)))
}

func (b Desk) Write(s *editor.Save, options editor.WriteOptions) (store.Written, error) {
	p, err := s.View().Prepare(b.Context(), options)
	if err != nil {
		return store.Written{}, err
	}
	return s.Commit(b.Context(), p, false)
}

func (b Desk) WantValue(s *editor.Save, path, want string) {
	b.Helper()
	if got := s.View().Document.Get(doc.MustPath(path)).Raw(); got != want {
		b.Errorf("%s is %s, want %s", path, got, want)
	}
}

func (b Desk) WantContent(path, want string) {
	b.Helper()
	if got := b.Content(path); got != want {
		b.Errorf("%s holds %.60q, want %.60q", filepath.Base(path), got, want)
	}
}

func (b Desk) NewDatabase(name, script string) string {
	b.Helper()
	path := filepath.Join(b.Folder, name)
	game, err := sql.Open("sqlite", path)
	b.Must(err)
	defer game.Close()
	_, err = game.Exec(script)
	b.Must(err)
	return path
}

// OldQuest is a small save of Coin Quest at its first generation.
func OldQuest(coins int) string {
	return fmt.Sprintf(`{"game": "Coin Quest", "version": 1, "coins": %d}`, coins)
}
