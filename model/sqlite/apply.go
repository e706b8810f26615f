package sqlite

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/savewright/savewright/model/disk"
)

// beginWrite takes the database's write lock. Foreign keys are checked by
// apply instead of enforced, since a cascade would change rows unseen.
const beginWrite = "PRAGMA foreign_keys = OFF; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; BEGIN IMMEDIATE"

// apply makes the changes in the open transaction, and returns what the
// database then holds, having checked that this is what the document says.
func (p *plan) apply(ctx context.Context, c *conn) (*contents, error) {
	if err := c.stopTriggers(); err != nil {
		return nil, err
	}
	indexes, err := matchingIndexes(ctx, c)
	if err != nil {
		return nil, err
	}
	orphansBefore := orphans(ctx, c)
	for _, change := range p.changes {
		if err := change.apply(ctx, c); err != nil {
			return nil, fmt.Errorf("table %q: %w", change.table.name, err)
		}
	}
	if err := rebuildStale(ctx, c, indexes); err != nil {
		return nil, err
	}
	if err := c.exec(ctx, fmt.Sprintf("PRAGMA user_version = %d", p.userVersion)); err != nil {
		return nil, err
	}
	orphansAfter := orphans(ctx, c)
	for _, link := range slices.Sorted(maps.Keys(orphansAfter)) {
		if more := orphansAfter[link] - orphansBefore[link]; more > 0 {
			return nil, refuse("it would leave %d of the rows %s. Change or remove those rows too", more, link)
		}
	}
	result, err := load(ctx, c)
	if err != nil {
		return nil, err
	}
	return result, p.check(result)
}

// orphans counts the broken foreign keys from each table to each other one. A
// key that SQLite cannot check, it cannot enforce for the game either, so errors count as none.
func orphans(ctx context.Context, c *conn) map[string]int {
	counts := map[string]int{}
	children, _ := c.strings(ctx, `SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%references%'`)
	for _, child := range children {
		parents, _ := c.strings(ctx, `SELECT parent FROM pragma_foreign_key_check(?)`, child)
		for _, parent := range parents {
			counts[fmt.Sprintf("in table %q pointing at nothing in table %q", child, parent)]++
		}
	}
	return counts
}

func (c *conn) execEach(ctx context.Context, query string, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer statement.Close()
	var args []any
	for _, cells := range rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		args = args[:0]
		for _, value := range cells {
			args = append(args, value.argument())
		}
		// Given ctx, the driver would start a goroutine for every row.
		if _, err := statement.Exec(args...); err != nil {
			return err
		}
	}
	return nil
}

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
	stored := slices.MaxFunc(got, func(a, b row) int { return likeness(a, want[missing]) - likeness(b, want[missing]) })
	if slices.ContainsFunc(want, func(r row) bool { return slices.Equal(r, stored) }) {
		stored = got[extra]
	}
	for i, column := range t.columns {
		if shown := want[missing][i]; shown.byValue() != stored[i].byValue() {
			return refuse(
				"column %q in row %d of table %q would hold %.60s, not %.60s, because of its type or a trigger. "+
					"Give the value that it would hold", column, missing, t.name, stored[i].appendJSON(
					nil,
				), shown.appendJSON(nil),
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
