package sqlite

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func TestMain(m *testing.M) {
	readWait, writeWait = 10*time.Millisecond, 50*time.Millisecond
	os.Exit(m.Run())
}

const gameSchema = `
	PRAGMA user_version = 1;
	CREATE TABLE player (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE ON CONFLICT REPLACE,
	hp REAL, state TEXT, face BLOB);
	CREATE TABLE item (owner INTEGER REFERENCES player ON DELETE CASCADE, kind TEXT, count INTEGER);
	CREATE TABLE audit (what TEXT);
	CREATE TRIGGER changed AFTER UPDATE ON player BEGIN INSERT INTO audit VALUES ('changed'); END;
	CREATE TRIGGER gone AFTER DELETE ON player BEGIN INSERT INTO audit VALUES ('gone'); END;
	CREATE INDEX by_kind ON item (kind);
	CREATE VIEW names AS SELECT name FROM player;
	INSERT INTO player VALUES (1, 'Ada', 10, '{"gold": 5}', x'00ff'), (2, 'Bo', 7.5, NULL, NULL);
	INSERT INTO item (rowid, owner, kind, count) VALUES (10, 1, 'axe', 1), (20, 1, 'rope', 2), (30, 2, 'map', 3);`

const walMode = "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;"

// save is a database in a game's folder, and a Savewright folder.
type save struct {
	testing.TB
	home disk.Home
	path string
}

func emptySave(t testing.TB) save {
	return save{t, disk.Home(t.TempDir()), filepath.Join(disk.Resolve(t.TempDir()), "slot #1 100%.db")}
}

func newSave(t testing.TB, script string) save {
	s := emptySave(t)
	s.play(script).close()
	return s
}

func (s save) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// play runs a script as the game, which keeps the database open.
func (s save) play(script string) *conn {
	s.Helper()
	game, err := connect(context.Background(), s.path, created)
	s.must(err)
	s.Cleanup(game.close)
	s.must(game.exec(s.Context(), script))
	return game
}

// crashed is a save whose files are as a game left them when it died after the script.
func crashed(t testing.TB, script string) save {
	live, s := emptySave(t), emptySave(t)
	live.play(script)
	for name, content := range live.files() {
		s.must(os.WriteFile(filepath.Join(filepath.Dir(s.path), name), []byte(content), 0o644))
	}
	return s
}

// files returns what is in the game's folder, but for the log's index, which is only a cache.
func (s save) files() map[string]string {
	entries, err := os.ReadDir(filepath.Dir(s.path))
	s.must(err)
	files := map[string]string{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "-shm") {
			data, err := os.ReadFile(filepath.Join(filepath.Dir(s.path), entry.Name()))
			s.must(err)
			files[entry.Name()] = string(data)
		}
	}
	return files
}

func (s save) open() *Database {
	s.Helper()
	database, err := Open(s.Context(), s.path)
	s.must(err)
	return database
}

func (s save) at(path string) save { return save{s.TB, s.home, path} }

// edited applies pairs of path and JSON. Empty JSON deletes.
func (s save) edited(document doc.Document, edits ...string) doc.Document {
	s.Helper()
	for ; len(edits) > 0; edits = edits[2:] {
		var err error
		if edits[1] == "" {
			document, err = document.Delete(doc.MustPath(edits[0]))
		} else {
			value, parseErr := doc.ParseJSON(edits[1])
			s.must(parseErr)
			document, err = document.Set(doc.MustPath(edits[0]), value)
		}
		s.must(err)
	}
	return document
}

func (s save) commit(database *Database, edits ...string) (Result, error) {
	return database.Commit(s.Context(), s.home, disk.Record{Action: "edit"}, s.edited(database.Document, edits...))
}

func (s save) edit(edits ...string) Result {
	s.Helper()
	result, err := s.commit(s.open(), edits...)
	s.must(err)
	return result
}

func (s save) want(document doc.Document) {
	s.Helper()
	if got := s.open().Document.Text(); got != document.Text() {
		s.Fatalf("%s holds\n%.2000s, want\n%.2000s", s.path, got, document.Text())
	}
}

func (s save) wantBackups(n int) {
	s.Helper()
	backups, err := s.home.Backups(s.path)
	if err != nil || len(backups) != n {
		s.Fatalf("%d backups, want %d (%v)", len(backups), n, err)
	}
}

// query asks the game's side for one column, joined by spaces.
func (s save) query(query string) string {
	s.Helper()
	game := s.play("")
	defer game.close()
	rows, err := game.strings(s.Context(), query)
	s.must(err)
	return strings.Join(rows, " ")
}

// shell is the sqlite3 program, an outside reader and writer.
func (s save) shell(args ...string) *exec.Cmd {
	if _, err := exec.LookPath("sqlite3"); err != nil {
		s.Skip("the sqlite3 program is not installed")
	}
	return exec.CommandContext(s.Context(), "sqlite3", append([]string{"-batch", s.path}, args...)...)
}

func (s save) ask(commands ...string) string {
	s.Helper()
	out, err := s.shell(commands...).CombinedOutput()
	if err != nil {
		s.Fatalf("sqlite3: %v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}
