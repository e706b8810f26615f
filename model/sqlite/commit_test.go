package sqlite

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/disk"
)

var smallEdit = []string{"tables.player.0.state.gold", "99", "user_version", "2"}

func TestCommitChangesOnlyWhatWasEdited(t *testing.T) {
	inEach(t, writable, func(s save) {
		opened := s.open()
		result, err := s.commit(opened, smallEdit...)
		s.must(err)
		s.want(s.edited(opened.Document, smallEdit...))
		s.must(result.Backup.Check(s.Context()))
		s.at(result.Backup.File).want(opened.Document)
		if result.Database.Changed(s.Context()) || !opened.Changed(s.Context()) {
			s.Fatal("the new state, and only that, should match the file")
		}

		// To an outside reader the schema, row ids and all other cells are as they were.
		dump := []string{"PRAGMA integrity_check", "SELECT rowid, * FROM sqlite_master", ".dump --preserve-rowids"}
		before := s.at(result.Backup.File).ask(dump...)
		after := s.ask(dump...)
		if after != strings.Replace(before, `"gold": 5`, `"gold": 99`, 1) || !strings.HasPrefix(after, "ok") {
			s.Fatalf("sqlite3 read\n%s\nand now reads\n%s", before, after)
		}
		if version := s.ask("PRAGMA user_version"); version != "2" {
			s.Fatalf("sqlite3 reads user_version %s", version)
		}
	})
}

func TestLockedDatabaseIsLeftAlone(t *testing.T) {
	states := maps.Clone(locked)
	states["plain, mid-read"] = running(gameSchema + "BEGIN; SELECT * FROM player")
	inEach(t, states, func(s save) {
		opened, other := s.open(), newSave(s, "CREATE TABLE other (a)")
		_, commitErr := s.commit(opened, smallEdit...)
		_, replaceErr := Replace(s.Context(), s.home, disk.Record{}, other.path, s.path, Guard{})
		if !errors.Is(commitErr, disk.ErrLocked) || !errors.Is(replaceErr, disk.ErrLocked) {
			s.Fatalf("got %v and %v, want ErrLocked", commitErr, replaceErr)
		}
		s.want(opened.Document)
		s.wantBackups(0)
	})
}

func TestGameInAnotherProcess(t *testing.T) {
	for _, mode := range []string{"", walMode} {
		s := emptySave(t)
		game := s.shell()
		in, _ := game.StdinPipe()
		out, _ := game.StdoutPipe()
		s.must(game.Start())
		answers := bufio.NewScanner(out)
		say := func(script string) (last string) {
			fmt.Fprintln(in, script+";\nSELECT 'done';")
			for answers.Scan() && answers.Text() != "done" {
				last = answers.Text()
			}
			return last
		}
		say(mode + gameSchema + "BEGIN EXCLUSIVE")
		opened := s.open()
		if _, err := s.commit(opened, smallEdit...); !errors.Is(err, disk.ErrLocked) {
			t.Fatalf("got %v, want ErrLocked", err)
		}
		say("COMMIT")
		result, err := s.commit(opened, smallEdit...)
		s.must(err)
		edited := say("SELECT state FROM player WHERE id = 1")
		_, err = s.restore(*result.Backup)
		s.must(err)
		restored := say("SELECT state FROM player WHERE id = 1")
		if edited != `{"gold": 99}` || restored != `{"gold": 5}` {
			t.Fatalf("the game read %s, then %s", edited, restored)
		}
		s.must(errors.Join(in.Close(), game.Wait()))
	}
}

func TestGamesCommitIsNeverOverwritten(t *testing.T) {
	inEach(t, writable, func(s save) {
		opened := s.open()
		s.play("UPDATE item SET count = 9")
		theirs := s.open()
		if _, err := s.commit(opened, smallEdit...); !errors.Is(err, disk.ErrChanged) {
			s.Fatalf("got %v, want ErrChanged", err)
		}
		s.want(theirs.Document)
		s.wantBackups(0)
	})
}

func TestCheckpointIsNotAChange(t *testing.T) {
	s := emptySave(t)
	game := s.play(walMode + gameSchema)
	opened := s.open()
	game.close()
	_, err := s.commit(opened, smallEdit...)
	s.must(err)
	s.want(s.edited(opened.Document, smallEdit...))
}

func TestRefusals(t *testing.T) {
	for message, edits := range map[string][]string{
		`gains "extra". A database`:    {"extra", "1"},
		`gains "pets". Tables cannot`:  {"tables.pets", "[]"},
		`lacks "audit". Tables cannot`: {"tables.audit", ""},
		`gains "age". Columns cannot`:  {"tables.player.#.age", "1"},
		`lacks "hp". Columns cannot`:   {"tables.player.#.hp", ""},
		"fits 32 bits":                 {"user_version", "4294967296"},
		"64-bit":                       {"tables.item.0.count", "9223372036854775808"},
		"cannot hold NaN":              {"tables.player.0.hp", "NaN"},
		"use 1 or 0":                   {"tables.item.0.count", "true"},
		"inside a string":              {"tables.player.1.state", `{"a":1}`},
		"hex digits":                   {"tables.player.0.face.blob_hex", `"f"`},
		`would hold 5, not "5"`:        {"tables.item.1.count", `"5"`},
		"NOT NULL":                     {"tables.player.0.name", "null"},
		"UNIQUE":                       {"tables.player.0.name", `"Bo"`},
		"mismatch":                     {"tables.player.0.id", `"one"`},
		`"item" pointing at nothing`:   {"tables.player.0", ""},
		"only changes place": {"tables.item", `[{"owner":2,"kind":"map","count":3},
			{"owner":1,"kind":"axe","count":1},{"owner":1,"kind":"rope","count":2}]`},
	} {
		t.Run(message, func(t *testing.T) {
			s := newSave(t, gameSchema)
			before, opened := s.files(), s.open()
			_, err := s.commit(opened, edits...)
			for _, err := range []error{err, opened.Rehearse(t.Context(), s.edited(opened.Document, edits...))} {
				if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), message) {
					t.Fatalf("got %v", err)
				}
			}
			s.wantBackups(0)
			if !maps.Equal(before, s.files()) {
				t.Fatal("the game's folder changed")
			}
		})
	}
}

func TestReadOnlyDatabase(t *testing.T) {
	s := newSave(t, gameSchema)
	s.must(os.Chmod(s.path, 0o444))
	if _, err := s.commit(s.open(), smallEdit...); !errors.Is(err, disk.ErrReadOnly) {
		t.Fatalf("got %v, want ErrReadOnly", err)
	}
}

func TestRowsSwapAUniqueValue(t *testing.T) {
	s := newSave(t, gameSchema)
	s.edit("tables.player.0.name", `"Bo"`, "tables.player.1.name", `"Ada"`, "tables.player.0.hp", "3")
	if got := s.query("SELECT name || hp FROM player ORDER BY id"); got != "Bo3.0 Ada7.5" {
		t.Fatalf("got %s", got)
	}
}

func TestSearchIndexStaysInStep(t *testing.T) {
	s := newSave(t, `CREATE TABLE note (id INTEGER PRIMARY KEY, body);
		CREATE VIRTUAL TABLE lookup USING fts5 (body, content = note, content_rowid = id);
		CREATE TRIGGER i AFTER INSERT ON note BEGIN INSERT INTO lookup (rowid, body) VALUES (new.id, new.body); END;
		CREATE TRIGGER d AFTER DELETE ON note BEGIN INSERT INTO lookup (lookup, rowid, body)
			VALUES ('delete', old.id, old.body); END;
		INSERT INTO note VALUES (7, 'dragon')`)
	s.edit("tables.note.0.body", `"wyvern"`)
	if got := s.query("SELECT rowid FROM lookup('wyvern NOT dragon')"); got != "7" {
		t.Fatalf("the index finds %q", got)
	}
}

func BenchmarkRows100k(b *testing.B) {
	s := newSave(b, `CREATE TABLE unit (id INTEGER PRIMARY KEY, name TEXT, hp REAL, state TEXT);
		WITH n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 100000)
		INSERT INTO unit SELECT i, 'unit ' || i, i / 7.0, '{"x":' || i || ',"tags":["a","b"]}' FROM n`)
	opened := s.open()
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s.open()
		}
	})
	count := 0
	for name, path := range map[string]string{"edit one": "tables.unit.5.hp", "edit all": "tables.unit.#.hp"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				count++
				result, err := s.commit(opened, path, fmt.Sprint(count, ".5"))
				if err != nil {
					b.Fatal(err)
				}
				opened = result.Database
			}
		})
	}
}
