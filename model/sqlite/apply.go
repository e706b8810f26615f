package sqlite

import (
	"context"
	"fmt"
	"maps"
	"slices"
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
