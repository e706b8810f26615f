package editor

import (
	"errors"
	"os"
	"testing"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
)

func TestThePreviewRefusesWhatTheDatabaseWould(t *testing.T) {
	b := newBench(t)
	s := b.open(b.newDatabase("game.db", "CREATE TABLE hero (hp INTEGER CHECK (hp > 0)); INSERT INTO hero VALUES (5)"))
	b.set(s, "tables.hero.0.hp", "-1")
	if _, err := s.View().Prepare(t.Context(), WriteOptions{}); !errors.Is(err, sqlite.ErrRefused) {
		t.Errorf("got %v, want ErrRefused", err)
	}
}

func TestAWritePreparedBeforeAnEditIsStale(t *testing.T) {
	b := newBench(t)
	path := b.file("slot.save", `{"day":1}`)
	s := b.open(path)
	b.set(s, "day", "2")
	pending, err := s.View().Prepare(t.Context(), WriteOptions{})
	b.must(err)
	b.set(s, "day", "3")
	if _, err := s.Commit(t.Context(), pending, true); !errors.Is(err, ErrStale) {
		t.Errorf("got %v, want ErrStale", err)
	}
	b.wantContent(path, `{"day":1}`)
	b.wantValue(s, "day", "3")
}

func TestAFileThatTheGameWroteMeanwhileIsKept(t *testing.T) {
	b := newBench(t)
	path := b.file("slot.save", `{"day":1}`)
	opened, err := os.Stat(path)
	b.must(err)
	s := b.open(path)
	b.set(s, "day", "2")
	pending, err := s.View().Prepare(t.Context(), WriteOptions{})
	b.must(err)
	b.file("slot.save", `{"day":9}`)
	b.must(os.Chtimes(path, opened.ModTime(), opened.ModTime()))
	if _, err := s.Commit(t.Context(), pending, true); !errors.Is(err, disk.ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	b.wantContent(path, `{"day":9}`)
}

func TestADatabaseThatTheGameWroteMeanwhileIsKept(t *testing.T) {
	b := newBench(t)
	path := b.newDatabase("game.db", "CREATE TABLE hero (hp INTEGER); INSERT INTO hero VALUES (5)")
	s := b.open(path)
	b.set(s, "tables.hero.0.hp", "6")
	b.newDatabase("game.db", "UPDATE hero SET hp = 9")
	if _, err := b.write(s, WriteOptions{}); !errors.Is(err, disk.ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	b.wantValue(b.open(path), "tables.hero.0.hp", "9")
}
