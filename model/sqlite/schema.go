package sqlite

import (
	"context"
	"slices"
	"strings"
)

// table is an ordinary table and, once loaded, its rows.
type table struct {
	name    string
	columns []string // without the generated ones
	// rowid is a name for the row id when no column shows it. Such a table's
	// rows have an identity and an order that the document does not spell out.
	rowid string
	key   []int // the columns of the primary key, which finds a row unless rowid is set
	// resolvesConflicts is set if the table's definition may have an ON CONFLICT clause.
	resolvesConflicts bool

	text   string  // the rows, as the document's array
	rowids []int64 // one for each row, if rowid is set
}

// readTables lists the tables that hold the game's data. Views, virtual tables
// and SQLite's own tables are left out, as their content derives from elsewhere.
func readTables(ctx context.Context, c *conn) ([]*table, error) {
	names, err := c.strings(
		ctx,
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
		AND name IN (SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table') ORDER BY rowid`,
	)
	if err != nil {
		return nil, err
	}
	tables := make([]*table, len(names))
	for i, name := range names {
		tables[i], err = readTable(ctx, c, name)
		if err != nil {
			return nil, err
		}
	}
	return tables, nil
}

func readTable(ctx context.Context, c *conn, name string) (*table, error) {
	t := &table{name: name}
	rowidNames := []string{"rowid", "_rowid_", "oid"}
	var column string
	var hidden int
	err := c.each(
		ctx,
		`SELECT name, hidden FROM pragma_table_xinfo(?) ORDER BY cid`,
		[]any{&column, &hidden},
		func() error {
			rowidNames = slices.DeleteFunc(rowidNames, func(name string) bool {
				return strings.EqualFold(name, column)
			})
			if hidden == 0 {
				t.columns = append(t.columns, column)
			}
			return nil
		}, name,
	)
	if err != nil {
		return nil, err
	}
	const mentionsConflict = `SELECT sql LIKE '%conflict%' FROM sqlite_schema WHERE type = 'table' AND name = ?`
	if err := c.QueryRowContext(ctx, mentionsConflict, name).Scan(&t.resolvesConflicts); err != nil {
		return nil, err
	}
	key, err := c.strings(ctx, `SELECT name FROM pragma_table_xinfo(?) WHERE pk ORDER BY pk`, name)
	if err != nil {
		return nil, err
	}
	// A key's index points at row ids, unless the key is the row id or the table has none.
	var keyIsSeparate bool
	err = c.QueryRowContext(ctx, `SELECT count(*) FROM pragma_index_list(?) AS i, pragma_index_xinfo(i.name) AS c
		WHERE i.origin = 'pk' AND c.cid = -1`, name).Scan(&keyIsSeparate)
	if (len(key) == 0 || keyIsSeparate) && len(rowidNames) > 0 {
		t.rowid = rowidNames[0]
	}
	for _, column := range key {
		t.key = append(t.key, slices.Index(t.columns, column))
	}
	return t, err
}

// identity returns the quoted names of what finds one row. It is empty only for
// a table with no key whose columns take all three names of the row id.
func (t *table) identity() []string {
	if t.rowid != "" {
		return []string{t.rowid}
	}
	names := make([]string, len(t.key))
	for i, column := range t.key {
		names[i] = quote(t.columns[column])
	}
	return names
}

// stored returns the quoted names of all that makes up a row, the row id last.
func (t *table) stored() []string {
	names := make([]string, len(t.columns), len(t.columns)+1)
	for i, column := range t.columns {
		names[i] = quote(column)
	}
	if t.rowid != "" {
		names = append(names, t.rowid)
	}
	return names
}
