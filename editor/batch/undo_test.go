package batch

import (
	"testing"

	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
)

func TestUndoingABatchOfDatabases(t *testing.T) {
	b := editortest.NewDesk(t)
	const script = "PRAGMA user_version = 1; CREATE TABLE hero (hp REAL); INSERT INTO hero VALUES (1.5)"
	resting := b.NewDatabase("a.db", script)
	played := b.NewDatabase("b.db", script)
	options := store.Options{Profile: b.File("game.star", `profile(name = "game")
domain("Save", "user_version", 2, [step(1, 2, lambda s: s.convert("tables.hero.#.hp", lambda hp: int(hp * 2)))])`)}
	batch := Job{Options: options, Depth: Write, AcceptLoss: true}
	_, err := Run(t.Context(), b.Workspace, []string{resting, played}, batch)
	b.Must(err)

	undo, err := PrepareUndo(t.Context(), b.Workspace, b.Folder, options)
	b.Must(err)
	b.NewDatabase("b.db", "UPDATE hero SET hp = 9")
	b.Must(undo.Commit(t.Context(), false, nil))
	if len(undo.Rows) != 2 || undo.Rows[0].State != UndoRestored || undo.Rows[1].State != UndoChanged {
		t.Errorf("the rows are %+v and %+v", undo.Rows[0], undo.Rows[1])
	}
	b.WantValue(b.MustOpen(resting), "tables.hero.0.hp", "1.5")
	b.WantValue(b.MustOpen(played), "tables.hero.0.hp", "9.0")
}
