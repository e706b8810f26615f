package editor

import (
	"testing"
)

func TestUndoingABatchOfDatabases(t *testing.T) {
	b := newBench(t)
	const script = "PRAGMA user_version = 1; CREATE TABLE hero (hp REAL); INSERT INTO hero VALUES (1.5)"
	resting := b.newDatabase("a.db", script)
	played := b.newDatabase("b.db", script)
	options := Options{Profile: b.file("game.star", `profile(name = "game")
domain("Save", "user_version", 2, [step(1, 2, lambda s: s.convert("tables.hero.#.hp", lambda hp: int(hp * 2)))])`)}
	batch := Batch{Options: options, Depth: Write, AcceptLoss: true}
	_, err := b.RunBatch(t.Context(), []string{resting, played}, batch)
	b.must(err)

	undo, err := b.PrepareUndo(t.Context(), b.folder, options)
	b.must(err)
	b.newDatabase("b.db", "UPDATE hero SET hp = 9")
	b.must(undo.Commit(t.Context(), false, nil))
	if len(undo.Rows) != 2 || undo.Rows[0].State != UndoRestored || undo.Rows[1].State != UndoChanged {
		t.Errorf("the rows are %+v and %+v", undo.Rows[0], undo.Rows[1])
	}
	b.wantValue(b.open(resting), "tables.hero.0.hp", "1.5")
	b.wantValue(b.open(played), "tables.hero.0.hp", "9.0")
}
