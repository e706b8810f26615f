package sqlite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Whatever mix of edits, removals and additions is made at once, every kind of
// table ends up with the document's rows, and old rows keep their row ids.
func TestRowsKeepTheirIdentity(t *testing.T) {
	for kind, definition := range map[string]string{
		"keyless":       "(k, name, tag, n)",
		"text key":      "(k TEXT PRIMARY KEY, name, tag, n)",
		"integer key":   "(k INTEGER PRIMARY KEY, name, tag, n)",
		"without rowid": "(k, name, tag, n, PRIMARY KEY (tag, k DESC)) WITHOUT ROWID",
	} {
		t.Run(kind, func(t *testing.T) {
			s := newSave(t, "CREATE TABLE t "+definition)
			spell := func(k, n int) string {
				key := fmt.Sprint(k)
				if kind == "text key" {
					key = `"` + key + `"`
				}
				return fmt.Sprintf(`{"k":%s,"name":"row %d","tag":"t%d","n":%d}`, key, k, k, n)
			}
			rapid.Check(t, func(r *rapid.T) {
				script, rows := "PRAGMA synchronous = OFF; DELETE FROM t;", []string{}
				for k := 10; k < 10+rapid.IntRange(0, 8).Draw(r, "rows"); k++ {
					script += fmt.Sprintf("INSERT INTO t VALUES (%d, 'row %d', 't%d', 0);", k, k, k)
					if n := rapid.IntRange(-1, 1).Draw(r, "remove, keep or edit"); n >= 0 {
						rows = append(rows, spell(k, n))
					}
				}
				for k := range rapid.IntRange(0, 3).Draw(r, "added") {
					rows = append(rows, spell(50+k, 2))
				}
				s.play(script).close()
				identities := func() []string {
					if kind == "without rowid" {
						return nil
					}
					return strings.Fields(s.query("SELECT rowid || ':' || k FROM t WHERE n < 2"))
				}
				before, opened := identities(), s.open()
				edits := []string{"tables.t", "[" + strings.Join(rows, ",") + "]"}
				result, err := s.commit(opened, edits...)
				if err != nil || result.Database.Document.Text() != s.edited(opened.Document, edits...).Text() {
					r.Fatalf("%v: stored %+v", err, result.Database)
				}
				for _, identity := range identities() {
					if !slices.Contains(before, identity) {
						r.Fatalf("row id and key %s, not among %s", identity, before)
					}
				}
			})
		})
	}
}

func numbered(values ...int) []row {
	rows := make([]row, len(values))
	for i, value := range values {
		rows[i] = row{{class: classInteger, integer: int64(value)}}
	}
	return rows
}

func TestAlign(t *testing.T) {
	for _, test := range []struct{ old, edited, want []int }{
		{[]int{1, 1, 1}, []int{1, 1}, []int{0, 1}},
		{[]int{1, 1}, []int{1, 1, 1}, []int{0, 1, isNew}},
		{[]int{1, 1, 1}, []int{1, 2, 1}, []int{0, 1, 2}},
		{[]int{1, 2, 3}, []int{4, 5, 6}, []int{0, 1, 2}},
		{[]int{1, 2, 3}, []int{1, 9, 2}, []int{0, isNew, 1}},
		{[]int{1, 2, 2, 3}, []int{2, 2, 3}, []int{1, 2, 3}},
	} {
		if got, _ := alignRows(numbered(test.old...), numbered(test.edited...)); !slices.Equal(got, test.want) {
			t.Errorf("%v to %v: got %v, want %v", test.old, test.edited, got, test.want)
		}
	}
}

func TestAlignUsesEachOldRowOnceAndInOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		values := rapid.SliceOfN(rapid.IntRange(0, 20), rapid.IntRange(0, 80).Draw(r, "least"), 120)
		old, last := numbered(values.Draw(r, "old")...), -1
		edited := numbered(rapid.SliceOfN(
			rapid.IntRange(0, 20), rapid.IntRange(0, 80).Draw(r, "least"), 120,
		).Draw(r, "edited")...)
		origins, _ := alignRows(old, edited)
		for _, origin := range origins {
			if origin != isNew && (origin <= last || origin >= len(old)) {
				r.Fatalf("row %d after row %d", origin, last)
			}
			last = max(last, origin)
		}
	})
}

func TestRowIDsDoNotMoveWhenThereAreTooManyRowsToWeigh(t *testing.T) {
	const fill = `WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
		INSERT INTO t SELECT 'k' || i, 0 FROM n`
	var rows []string
	for i := 5001; i <= 10000; i++ {
		rows = append(rows, fmt.Sprintf(`{"k":"k%d","n":1}`, i))
	}
	edits := []string{"tables.t", "[" + strings.Join(rows, ",") + "]"}

	keyed := newSave(t, "CREATE TABLE t (k TEXT PRIMARY KEY, n);"+fill)
	keyed.edit(edits...)
	if kept := keyed.query("SELECT count(*) FROM t WHERE k = 'k' || rowid"); kept != "5000" {
		t.Errorf("%s rows kept their ids, want 5000", kept)
	}
	keyless := newSave(t, "CREATE TABLE t (k TEXT, n);"+fill)
	if _, err := keyless.commit(keyless.open(), edits...); !errors.Is(err, ErrRefused) {
		t.Errorf("got %v, want ErrRefused", err)
	}
}
