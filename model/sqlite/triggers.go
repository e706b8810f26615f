package sqlite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A connection that writes has the database's triggers paused, since they would change rows that the preview shows
// unchanged. But a virtual table, such as a search index or an R*Tree, is not in the document, and only its triggers
// keep it in step. Those are copied as temporary triggers, which SQLite fires even then.

type trigger struct {
	name   string
	sql    string
	onView bool // it fires only when another trigger writes to that view
}

// feedingTriggers returns what must fire when a table changes: those of its triggers that write to a virtual table,
// with those of the views that they may write through.
func feedingTriggers(ctx context.Context, c *conn, t *table) ([]trigger, error) {
	virtual, err := c.strings(ctx, `SELECT lower(name) FROM sqlite_schema WHERE type = 'table' AND rootpage = 0`)
	if err != nil || len(virtual) == 0 {
		return nil, err
	}
	own, onViews, err := readTriggers(ctx, c, t)
	if err != nil {
		return nil, err
	}
	var feeding []trigger
	for _, candidate := range own {
		var feeds bool
		err := c.withTriggers(ctx, append(slices.Clone(onViews), candidate), func() error {
			var compileErr error
			feeds, compileErr = writesToVirtualTable(ctx, c, t)
			if compileErr != nil {
				// It needs a function of the game's own. If it may matter, it stays, and the write fails naming that.
				text := strings.ToLower(candidate.sql)
				feeds = slices.ContainsFunc(virtual, func(name string) bool { return strings.Contains(text, name) })
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if feeds {
			feeding = append(feeding, candidate)
		}
	}
	if len(feeding) == 0 {
		return nil, nil
	}
	return append(feeding, onViews...), nil
}

// readTriggers lists the newest first. Copied in that order, they fire in the order of the originals.
func readTriggers(ctx context.Context, c *conn, t *table) (own, onViews []trigger, err error) {
	const query = `SELECT t.name, t.sql, owner.type = 'view' FROM sqlite_schema AS t, sqlite_schema AS owner
		WHERE t.type = 'trigger' AND owner.name = t.tbl_name COLLATE NOCASE
		AND (owner.type = 'view' OR owner.type = 'table' AND owner.name = ?) ORDER BY t.rowid DESC`
	var one trigger
	err = c.each(ctx, query, []any{&one.name, &one.sql, &one.onView}, func() error {
		if one.onView {
			onViews = append(onViews, one)
		} else {
			own = append(own, one)
		}
		return nil
	}, t.name)
	return own, onViews, err
}

// writesToVirtualTable has SQLite compile each kind of change to a table, with its triggers, and reads the programs.
func writesToVirtualTable(ctx context.Context, c *conn, t *table) (bool, error) {
	var assignments []string
	for _, column := range t.columns {
		assignments = append(assignments, quote(column)+" = NULL")
	}
	var opcode string
	var unused cell
	columns := []any{&unused, &opcode, &unused, &unused, &unused, &unused, &unused, &unused}
	writes := false
	for _, statement := range []string{
		"INSERT INTO " + quote(t.name) + " DEFAULT VALUES",
		"UPDATE " + quote(t.name) + " SET " + strings.Join(assignments, ", "),
		"DELETE FROM " + quote(t.name),
	} {
		err := c.each(ctx, "EXPLAIN "+statement, columns, func() error {
			if opcode == "VUpdate" {
				writes = true
			}
			return nil
		})
		if err != nil {
			return false, err
		}
	}
	return writes, nil
}

// withTriggers has triggers fire while use runs.
func (c *conn) withTriggers(ctx context.Context, triggers []trigger, use func() error) error {
	for _, t := range triggers {
		// SQLite stores every trigger with just this beginning.
		definition, ok := strings.CutPrefix(t.sql, "CREATE TRIGGER ")
		if !ok {
			return fmt.Errorf("the trigger %q is not stored as SQLite stores one", t.name)
		}
		if err := c.exec(ctx, "CREATE TEMP TRIGGER "+definition); err != nil {
			return err
		}
	}
	err := use()
	for _, t := range triggers {
		err = errors.Join(err, c.exec(ctx, "DROP TRIGGER IF EXISTS temp."+quote(t.name)))
	}
	return err
}

// matchingIndexes names the search indexes that read their text from a table, and now agree with it.
func matchingIndexes(ctx context.Context, c *conn) ([]string, error) {
	names, err := c.strings(ctx, `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage = 0
		AND replace(sql, ' ', '') LIKE '%usingfts5%content=%'`)
	return slices.DeleteFunc(names, func(name string) bool { return !indexMatches(ctx, c, name) }), err
}

func indexMatches(ctx context.Context, c *conn, name string) bool {
	return c.exec(ctx, fmt.Sprintf("INSERT INTO %[1]s(%[1]s, rank) VALUES ('integrity-check', 1)", quote(name))) == nil
}

// rebuildStale rebuilds those of the indexes that no trigger kept in step, as when the game has its own code for that.
func rebuildStale(ctx context.Context, c *conn, indexes []string) error {
	for _, name := range indexes {
		if indexMatches(ctx, c, name) {
			continue
		}
		if err := c.exec(ctx, fmt.Sprintf("INSERT INTO %[1]s(%[1]s) VALUES ('rebuild')", quote(name))); err != nil {
			return fmt.Errorf("the search index %q: %w", name, err)
		}
	}
	return nil
}
