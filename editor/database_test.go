package editor

import (
	"database/sql"
	"path/filepath"
	"testing"
)

func TestADatabaseMigratesAndIsRestoredWhileTheGameHasItOpen(t *testing.T) {
	b := newBench(t)
	path := filepath.Join(b.folder, "game.db")
	game, err := sql.Open("sqlite", path)
	b.must(err)
	defer game.Close()
	_, err = game.Exec(`PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
		CREATE TABLE hero (id INTEGER PRIMARY KEY, state TEXT); INSERT INTO hero VALUES (1, '{"coins": 5}')`)
	b.must(err)
	want := func(version int, state string) {
		t.Helper()
		var gotVersion int
		var gotState string
		b.must(game.QueryRow("SELECT user_version, state FROM hero, pragma_user_version").Scan(&gotVersion, &gotState))
		if gotVersion != version || gotState != state {
			t.Errorf("the game reads %d, %s; want %d, %s", gotVersion, gotState, version, state)
		}
	}
	options := Options{Profile: b.file("game.star", `profile(name = "game")
domain("Save", "user_version", 2, [step(1, 2, lambda s: s.move("tables.hero.#.state.coins", "tables.hero.#.state.gold"))])`)}
	s, err := b.Open(t.Context(), path, options)
	b.must(err)
	_, err = b.write(s, WriteOptions{Migrate: true})
	b.must(err)
	want(2, `{"gold": 5}`)

	backup, err := b.FindBackup(t.Context(), path, "", options)
	b.must(err)
	_, err = b.Restore(t.Context(), backup, options)
	b.must(err)
	want(1, `{"coins": 5}`)
}
