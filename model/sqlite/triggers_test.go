package sqlite

import (
	"errors"
	"strings"
	"testing"
)

const (
	units = `CREATE TABLE unit (id INTEGER PRIMARY KEY, name TEXT UNIQUE, hp INTEGER); CREATE TABLE log (what);
		INSERT INTO unit VALUES (1, 'Ada', 10), (2, 'Bo', 20);
		CREATE VIRTUAL TABLE pos USING rtree (id, x0, x1); INSERT INTO pos VALUES (1, 5, 6), (2, 7, 8);
		CREATE VIRTUAL TABLE words USING fts5 (name); INSERT INTO words (rowid, name) VALUES (1, 'Ada'), (2, 'Bo');`
	onDelete = `CREATE TRIGGER d AFTER DELETE ON unit BEGIN DELETE FROM pos WHERE id = old.id; END;`
	onInsert = `CREATE TRIGGER i AFTER INSERT ON unit BEGIN INSERT INTO words (rowid, name) VALUES (new.id, ` +
		`new.name); END;`
	onUpdate = `CREATE TRIGGER u AFTER UPDATE ON unit BEGIN UPDATE words SET name = new.name WHERE rowid = new.id; END;`

	hiddenRows = `SELECT id FROM pos UNION ALL SELECT name FROM words UNION ALL SELECT what FROM log`
)

func TestTriggersSeeEachChangeAsWhatItIs(t *testing.T) {
	rename := []string{"tables.unit.0.name", `"Cy"`}
	for name, test := range map[string]struct {
		triggers string
		edits    []string
		want     string
	}{
		"an edit is no delete": {onDelete, rename, "1 2 Ada Bo"},
		"an edit is an update": {onUpdate, rename, "1 2 Cy Bo"},
		"an edit is no insert": {onInsert + onUpdate, rename, "1 2 Cy Bo"},
		"a removal":            {onDelete + onUpdate, []string{"tables.unit.0", ""}, "2 Ada Bo"},
		"a new row": {
			onInsert + onUpdate,
			[]string{
				"tables.unit",
				`[{"id":1,"name":"Ada","hp":10},{"id":2,"name":"Bo","hp":20},{"id":3,"name":"Cy","hp":1}]`,
			},
			"1 2 Ada Bo Cy",
		},
		"a swap of unique values": {
			onDelete + onInsert + onUpdate,
			[]string{"tables.unit.0.name", `"Bo"`, "tables.unit.1.name", `"Ada"`},
			"1 2 Bo Ada",
		},
		"a new key": {
			onDelete +
				`CREATE TRIGGER k AFTER UPDATE OF id ON unit BEGIN UPDATE pos SET id = new.id WHERE id = old.id; END`,
			[]string{"tables.unit.1.id", "9"},
			"1 9 Ada Bo",
		},
		"a trigger on another column": {
			`CREATE TRIGGER k AFTER UPDATE OF hp ON unit BEGIN DELETE FROM pos; END`, rename, "1 2 Ada Bo",
		},
		"a trigger that only mentions a virtual table stays paused": {
			onUpdate + `CREATE TRIGGER count_words AFTER UPDATE ON unit BEGIN INSERT INTO log VALUES ('pos'); END`,
			rename, "1 2 Cy Bo",
		},
		"through a view": {
			`CREATE VIEW v AS SELECT 1 AS id;
			CREATE TRIGGER w INSTEAD OF INSERT ON v BEGIN DELETE FROM pos WHERE id = new.id; END;
			CREATE TRIGGER k AFTER UPDATE ON unit BEGIN INSERT INTO v VALUES (new.id); END`,
			rename, "2 Ada Bo",
		},
		"a trigger's own OR REPLACE": {
			`CREATE TRIGGER k AFTER UPDATE ON unit BEGIN
				INSERT OR REPLACE INTO words (rowid, name) VALUES (new.id, new.name); END`,
			rename, "1 2 Cy Bo",
		},
		"the newest trigger fires first": {
			`CREATE TRIGGER a AFTER UPDATE ON unit BEGIN INSERT INTO words (rowid, name) VALUES (new.id, new.name); END;
			CREATE TRIGGER b AFTER UPDATE ON unit BEGIN DELETE FROM words WHERE rowid = old.id; END`,
			rename, "1 2 Cy Bo",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSave(t, units+test.triggers)
			want := s.edited(s.open().Document, test.edits...)
			s.edit(test.edits...)
			s.want(want)
			if got := s.query(hiddenRows); got != test.want {
				t.Errorf("the hidden rows are %q, want %q", got, test.want)
			}
		})
	}
}

func TestRefusalsWithTriggers(t *testing.T) {
	for message, test := range map[string]struct {
		triggers string
		edits    []string
	}{
		"an edited row or a new one": {onDelete, []string{"tables.unit.1", `{"id":3,"name":"Cy","hp":1}`}},
		"UNIQUE":                     {onUpdate, []string{"tables.unit.0.name", `"Bo"`}},
		`also change table "log"`: {
			`CREATE TRIGGER k AFTER UPDATE ON unit BEGIN DELETE FROM pos; INSERT INTO log VALUES (1); END`,
			[]string{"tables.unit.0.hp", "1"},
		},
		"no cheating": {
			`CREATE TRIGGER k AFTER UPDATE ON unit BEGIN DELETE FROM pos; SELECT RAISE(ROLLBACK, 'no cheating'); END`,
			[]string{"tables.unit.0.hp", "1"},
		},
	} {
		t.Run(message, func(t *testing.T) {
			s := newSave(t, units+test.triggers)
			opened := s.open()
			_, err := s.commit(opened, test.edits...)
			if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), message) {
				t.Fatalf("got %v", err)
			}
			s.want(opened.Document)
			if got := s.query(hiddenRows); got != "1 2 Ada Bo" {
				t.Errorf("the hidden rows are %q", got)
			}
		})
	}
}
