package sqlite

import (
	"errors"
	"maps"
	"os"
	"testing"
)

const gameDocument = `{"user_version":1,"tables":{` +
	`"player":[{"id":1,"name":"Ada","hp":10.0,"state":"{\"gold\": 5}","face":{"blob_hex":"00ff"}},` +
	`{"id":2,"name":"Bo","hp":7.5,"state":null,"face":null}],` +
	`"item":[{"owner":1,"kind":"axe","count":1},{"owner":1,"kind":"rope","count":2},{"owner":2,"kind":"map",` +
	`"count":3}],` +
	`"audit":[]}}`

// unfinished spills an uncommitted change into the database's files.
const unfinished = `PRAGMA cache_size = 1; BEGIN; DELETE FROM item;
	WITH n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 200)
		INSERT INTO audit SELECT hex(zeroblob(2000)) FROM n;`

func running(script string) func(testing.TB) save {
	return func(t testing.TB) save {
		s := emptySave(t)
		s.play(script)
		return s
	}
}

// writable are the states that a database can be both read and written in.
var writable = map[string]func(testing.TB) save{
	"plain":              func(t testing.TB) save { return newSave(t, gameSchema) },
	"UTF-16":             func(t testing.TB) save { return newSave(t, "PRAGMA encoding = 'UTF-16';"+gameSchema) },
	"plain, game open":   running(gameSchema),
	"plain, after crash": func(t testing.TB) save { return crashed(t, gameSchema+unfinished) },
	"WAL at rest":        func(t testing.TB) save { return newSave(t, walMode+gameSchema) },
	"WAL, game open":     running(walMode + gameSchema),
	"WAL, after crash":   func(t testing.TB) save { return crashed(t, walMode+gameSchema+unfinished) },
}

var locked = map[string]func(testing.TB) save{
	"plain, reserved":  running(gameSchema + "BEGIN IMMEDIATE"),
	"plain, mid-write": running(gameSchema + unfinished),
	"WAL, mid-write":   running(walMode + gameSchema + unfinished),
	"WAL, exclusive":   running("PRAGMA locking_mode = EXCLUSIVE;" + walMode + gameSchema),
}

func inEach(t *testing.T, states map[string]func(testing.TB) save, test func(save)) {
	for name, state := range states {
		t.Run(name, func(t *testing.T) { test(state(t)) })
	}
}

func TestOpenSeesTheLastCommitAndChangesNothing(t *testing.T) {
	for _, states := range []map[string]func(testing.TB) save{writable, locked} {
		inEach(t, states, func(s save) {
			before := s.files()
			database := s.open()
			if got := database.Document.Text(); got != gameDocument {
				s.Fatalf("got %.1000s", got)
			}
			if result, err := s.commit(database); err != nil || !result.Unchanged {
				s.Fatalf("saving it unedited gave %+v, %v", result, err)
			}
			if !maps.Equal(before, s.files()) {
				s.Fatal("the game's folder changed")
			}
		})
	}
}

func TestEveryKindOfValueSurvivesAnEditOfItsRow(t *testing.T) {
	for _, value := range [][2]string{
		{"9223372036854775807", "9223372036854775807"},
		{"-9223372036854775808", "-9223372036854775808"},
		{"1.0", "1.0"},
		{"0.1 + 0.2", "0.30000000000000004"},
		{"1e300", "1e+300"},
		{"-9e999", "-9e999"},
		{"''", `""`},
		{"'<セーブ>' || char(0, 10)", `"<セーブ>\u0000\n"`},
		{"'2020-01-02 03:04:05.600'", `"2020-01-02 03:04:05.600"`},
		{"CAST(x'e9' AS TEXT)", `{"text_hex":"e9"}`},
		{"x''", `{"blob":""}`},
		{`CAST('{"a":1}' AS BLOB)`, `{"blob":"{\"a\":1}"}`},
	} {
		s := newSave(t, `CREATE TABLE "t""; --" (n, "v""", day DATETIME, twice AS (n * 2));
			INSERT INTO "t""; --" VALUES (1, `+value[0]+`, '2020-01-02 03:04')`)
		s.edit("tables.*.0.n", "2")
		want := `{"user_version":0,"tables":{"t\"; --":[{"n":2,"v\"":` + value[1] + `,"day":"2020-01-02 03:04"}]}}`
		same := s.query(`SELECT "v""" IS (` + value[0] + `) AND typeof("v""") = typeof(` + value[0] +
			`) AND twice = 4 FROM "t""; --"`)
		if got := s.open().Document.Text(); got != want || same != "1" {
			t.Errorf("%s: got %s, still the same value: %s", value[0], got, same)
		}
	}
}

func TestDamagedDatabase(t *testing.T) {
	s := newSave(t, gameSchema)
	whole, err := os.ReadFile(s.path)
	s.must(err)
	for _, size := range []int{0, 16, 100, 4096, len(whole) / 2, len(whole) - 4096, len(whole) - 10} {
		s.must(os.WriteFile(s.path, whole[:size], 0o644))
		if _, err := Open(t.Context(), s.path); !errors.Is(err, ErrDamaged) {
			t.Errorf("cut to %d bytes: got %v, want ErrDamaged", size, err)
		}
	}
}
