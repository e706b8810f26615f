package editor_test

import (
	"errors"
	"os"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
)

func TestThePreviewRefusesWhatTheDatabaseWould(t *testing.T) {
	b := editortest.NewDesk(t)
	s := b.MustOpen(b.NewDatabase(
		"game.db", "CREATE TABLE hero (hp INTEGER CHECK (hp > 0)); INSERT INTO hero VALUES (5)",
	))
	b.Set(s, "tables.hero.0.hp", "-1")
	if _, err := s.View().Prepare(t.Context(), editor.WriteOptions{}); !errors.Is(err, sqlite.ErrRefused) {
		t.Errorf("got %v, want ErrRefused", err)
	}
}

func TestAWritePreparedBeforeAnEditIsStale(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.File("slot.save", `{"day":1}`)
	s := b.MustOpen(path)
	b.Set(s, "day", "2")
	pending, err := s.View().Prepare(t.Context(), editor.WriteOptions{})
	b.Must(err)
	b.Set(s, "day", "3")
	if _, err := s.Commit(t.Context(), pending, true); !errors.Is(err, failure.ErrStale) {
		t.Errorf("got %v, want ErrStale", err)
	}
	b.WantContent(path, `{"day":1}`)
	b.WantValue(s, "day", "3")
}

func TestAFileThatTheGameWroteMeanwhileIsKept(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.File("slot.save", `{"day":1}`)
	opened, err := os.Stat(path)
	b.Must(err)
	s := b.MustOpen(path)
	b.Set(s, "day", "2")
	pending, err := s.View().Prepare(t.Context(), editor.WriteOptions{})
	b.Must(err)
	b.File("slot.save", `{"day":9}`)
	b.Must(os.Chtimes(path, opened.ModTime(), opened.ModTime()))
	if _, err := s.Commit(t.Context(), pending, true); !errors.Is(err, disk.ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	b.WantContent(path, `{"day":9}`)
}

func TestADatabaseThatTheGameWroteMeanwhileIsKept(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.NewDatabase("game.db", "CREATE TABLE hero (hp INTEGER); INSERT INTO hero VALUES (5)")
	s := b.MustOpen(path)
	b.Set(s, "tables.hero.0.hp", "6")
	b.NewDatabase("game.db", "UPDATE hero SET hp = 9")
	if _, err := b.Write(s, editor.WriteOptions{}); !errors.Is(err, disk.ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	b.WantValue(b.MustOpen(path), "tables.hero.0.hp", "9")
}
