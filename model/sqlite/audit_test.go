package sqlite

import (
	"bytes"
	"errors"
	"os"
	"testing"
)

func TestDamagedIndexIsFoundAndRestored(t *testing.T) {
	const pageSize = 4096
	for name, damage := range map[string]func(page []byte){
		"zeroed":      func(page []byte) { clear(page) },
		"wrong entry": func(page []byte) { page[bytes.Index(page, []byte("Ada"))] = 'B' },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSave(t, `CREATE TABLE p (id INTEGER PRIMARY KEY, n TEXT); CREATE INDEX i ON p (n);
				INSERT INTO p VALUES (1, 'Ada'), (2, 'Cy')`)
			backup := *s.edit("tables.p.0.n", `"z"`).Backup
			s.edit("tables.p.0.n", `"Ada"`)
			data, err := os.ReadFile(s.path)
			s.must(err)
			damage(data[2*pageSize : 3*pageSize])
			s.must(os.WriteFile(s.path, data, 0o644))

			if _, err := Open(t.Context(), s.path); !errors.Is(err, ErrDamaged) {
				t.Errorf("opening gave %v, want ErrDamaged", err)
			}
			_, err = s.restore(backup)
			s.must(err)
			if got := s.query("SELECT id FROM p INDEXED BY i WHERE n = 'Ada'"); got != "1" {
				t.Errorf("the index finds %q", got)
			}
		})
	}
}

func TestARowThatBreaksARuleIsNotDamage(t *testing.T) {
	s := newSave(
		t, `CREATE TABLE p (hp CHECK (hp > 0)); PRAGMA ignore_check_constraints = ON; INSERT INTO p VALUES (-1)`,
	)
	s.edit("tables.p.0.hp", "1")
	if got := s.query("SELECT hp FROM p"); got != "1" {
		t.Errorf("hp is %s", got)
	}
}

func TestRestoreBringsBackVirtualTables(t *testing.T) {
	s := newSave(t, units)
	backup := *s.edit("tables.unit.0.hp", "1").Backup
	s.play("UPDATE unit SET hp = 10 WHERE id = 1; DELETE FROM pos").close()
	_, err := s.restore(backup)
	s.must(err)
	if got := s.query(hiddenRows); got != "1 2 Ada Bo" {
		t.Errorf("the hidden rows are %q", got)
	}
}

func TestSaveAsOntoAHardLinkIsRefused(t *testing.T) {
	s := newSave(t, gameSchema)
	link := s.at(s.path + ".link")
	s.must(os.Link(s.path, link.path))
	opened := s.open()
	if err := link.saveAs(opened, s.edited(opened.Document, smallEdit...), Guard{}); !errors.Is(err, errHardLink) {
		t.Errorf("got %v", err)
	}
	s.want(opened.Document)
}
