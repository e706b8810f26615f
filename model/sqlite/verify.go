package sqlite

import (
	"slices"

	"github.com/savewright/savewright/model/disk"
)

// check compares what the database holds with what the user saw.
func (p *plan) check(result *contents) error {
	if result.userVersion != p.userVersion || !slices.Equal(result.schema, p.from.schema) {
		return disk.ErrVerify
	}
	for i, before := range p.from.tables {
		after := result.tables[i]
		at := slices.IndexFunc(p.changes, func(c *change) bool { return c.table == before })
		if at >= 0 {
			if err := after.holds(p.changes[at].want); err != nil {
				return err
			}
		} else if before.text != after.text {
			return refuse("a trigger would also change table %q, which the preview does not show", before.name)
		}
	}
	return nil
}

// holds checks that the table has exactly these rows. Their order is the database's affair.
func (t *table) holds(want []row) error {
	got, err := t.rows()
	if err != nil {
		return err
	}
	missing, extra := firstNotIn(want, got), firstNotIn(got, want)
	switch {
	case missing < 0 && extra < 0:
		return nil
	case missing < 0 || extra < 0:
		return refuse("a trigger would add or remove rows of table %q, which the preview does not show", t.name)
	}
	stored := slices.MaxFunc(got, func(a, b row) int {
		return similarity(a, want[missing]) - similarity(b, want[missing])
	})
	if slices.ContainsFunc(want, func(r row) bool { return slices.Equal(r, stored) }) {
		stored = got[extra]
	}
	for i, column := range t.columns {
		if shown := want[missing][i]; shown.byValue() != stored[i].byValue() {
			return refuse(
				"column %q in row %d of table %q would hold %.60s, not %.60s, because of its type or a trigger. "+
					"Give the value that it would hold",
				column, missing, t.name, stored[i].appendJSON(nil), shown.appendJSON(nil),
			)
		}
	}
	return refuse("row %d of table %q would not be stored as it is shown", missing, t.name)
}

// firstNotIn returns the first of rows that others has too few of, or -1.
func firstNotIn(rows, others []row) int {
	left := make(map[uint64]int, len(others))
	for _, r := range others {
		left[r.hash()]++
	}
	return slices.IndexFunc(rows, func(r row) bool {
		hash := r.hash()
		left[hash]--
		return left[hash] < 0
	})
}
