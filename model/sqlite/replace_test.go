package sqlite

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func (s save) saveAs(database *Database, document doc.Document, guard Guard) error {
	_, err := database.SaveAs(s.Context(), s.home, disk.Record{}, document, s.path, guard)
	return err
}

func TestSaveAsLeavesTheSourceAlone(t *testing.T) {
	for _, states := range []map[string]func(testing.TB) save{writable, locked} {
		inEach(t, states, func(s save) {
			before := s.files()
			opened := s.open()
			out := emptySave(s)
			edited := s.edited(opened.Document, smallEdit...)
			s.must(out.saveAs(opened, edited, Guard{}))
			out.want(edited)
			if !maps.Equal(before, s.files()) || len(out.files()) != 1 {
				s.Fatal("the source changed, or the copy is not one file")
			}
		})
	}
}

func TestSaveAsUneditedGivesTheSameBytes(t *testing.T) {
	for _, mode := range []string{"", walMode} {
		s, out := newSave(t, mode+gameSchema), emptySave(t)
		opened := s.open()
		s.must(out.saveAs(opened, opened.Document, Guard{}))
		if !maps.Equal(s.files(), out.files()) {
			t.Fatal("the copy differs")
		}
	}
}

func TestEditsCanBeSavedElsewhereAfterTheGameWrites(t *testing.T) {
	s, out := newSave(t, gameSchema), emptySave(t)
	opened := s.open()
	s.play("DELETE FROM item WHERE kind = 'map'; UPDATE player SET hp = 1")
	edited := s.edited(opened.Document, smallEdit...)
	s.must(out.saveAs(opened, edited, Guard{}))
	out.want(edited)
}

func TestGuardRefusesTheDestination(t *testing.T) {
	tooNew := errors.New("too new")
	guard := Guard{Database: func(doc.Document) error { return tooNew }, File: func([]byte) error { return tooNew }}
	source := newSave(t, "CREATE TABLE other (a)").open()
	inEach(t, writable, func(s save) {
		before := s.open()
		plain := s.at(filepath.Join(s.TempDir(), "save.json"))
		s.must(os.WriteFile(plain.path, []byte("{}"), 0o644))
		for _, destination := range []save{s, plain} {
			if err := destination.saveAs(source, source.Document, guard); !errors.Is(err, tooNew) {
				s.Fatalf("got %v, want the guard's refusal", err)
			}
			destination.wantBackups(0)
		}
		s.want(before.Document)
	})
}

func TestRestoreBacksUpWhatItReplaces(t *testing.T) {
	inEach(t, writable, func(s save) {
		original := s.open()
		backup := *s.edit(smallEdit...).Backup
		game := s.play("UPDATE item SET count = 9")
		played := s.open()
		result, err := s.restore(backup)
		s.must(err)
		s.at(result.Backup.File).want(played.Document)
		game.close()
		s.want(original.Document)
		if again, err := s.restore(backup); err != nil || !again.Unchanged {
			s.Fatalf("restoring twice gave %+v, %v", again, err)
		}
		if got := s.ask("PRAGMA integrity_check"); got != "ok" {
			s.Fatal(got)
		}
	})
}

func TestGameCannotCommitBetweenBackupAndRestore(t *testing.T) {
	source := newSave(t, "CREATE TABLE other (a)").open()
	inEach(t, writable, func(s save) {
		var gameErr error
		s.must(s.saveAs(source, source.Document, Guard{Database: func(doc.Document) error {
			gameErr = withConn(s.Context(), s.path, readWrite, func(c *conn) error {
				return c.exec(s.Context(), "DELETE FROM item")
			})
			return nil
		}}))
		if !errors.Is(translateError(gameErr), disk.ErrLocked) {
			s.Fatalf("the game's write gave %v", gameErr)
		}
		s.want(source.Document)
	})
}

func TestRestoreOverAWreckAndItsLog(t *testing.T) {
	source := newSave(t, walMode+gameSchema)
	for name, wreck := range map[string]func(string) error{
		"deleted": os.Remove,
		"zeroed":  func(path string) error { return os.WriteFile(path, make([]byte, 4096), 0o644) },
	} {
		t.Run(name, func(t *testing.T) {
			s := crashed(t, walMode+gameSchema+"DELETE FROM item")
			s.must(wreck(s.path))
			_, err := Replace(t.Context(), s.home, disk.Record{}, source.path, s.path, Guard{})
			s.must(err)
			if got := s.query("SELECT count(*) FROM item"); got != "3" {
				t.Fatalf("%s items: the stale log was applied", got)
			}
			s.at(s.path + "-wal").wantBackups(1)
		})
	}
}

func (s save) restore(b disk.Backup) (Result, error) {
	return Replace(s.Context(), s.home, disk.Record{Action: "restore"}, b.File, b.Save, Guard{})
}
