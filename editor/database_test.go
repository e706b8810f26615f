package editor_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
)

func TestADatabaseMigratesAndIsRestoredWhileTheGameHasItOpen(t *testing.T) {
	b := editortest.NewDesk(t)
	path := filepath.Join(b.Folder, "game.db")
	game, err := sql.Open("sqlite", path)
	b.Must(err)
	defer game.Close()
	_, err = game.Exec(`PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
		CREATE TABLE hero (id INTEGER PRIMARY KEY, state TEXT); INSERT INTO hero VALUES (1, '{"coins": 5}')`)
	b.Must(err)
	want := func(version int, state string) {
		t.Helper()
		var gotVersion int
		var gotState string
		b.Must(game.QueryRow("SELECT user_version, state FROM hero, pragma_user_version").Scan(&gotVersion, &gotState))
		if gotVersion != version || gotState != state {
			t.Errorf("the game reads %d, %s; want %d, %s", gotVersion, gotState, version, state)
		}
	}
	options := store.Options{Profile: b.File("game.star", `profile(name = "game")
domain("Save", "user_version", 2, [step(1, 2, lambda s: s.move("tables.hero.#.state.coins",
	"tables.hero.#.state.gold"))])`)}
	s, err := b.Open(t.Context(), path, options)
	b.Must(err)
	_, err = b.Write(s, editor.WriteOptions{Migrate: true})
	b.Must(err)
	want(2, `{"gold": 5}`)

	found, err := backup.Find(t.Context(), b.Workspace, path, "", options)
	b.Must(err)
	_, err = backup.Restore(t.Context(), b.Workspace, found, options)
	b.Must(err)
	want(1, `{"coins": 5}`)
}
