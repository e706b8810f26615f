package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/savewright/savewright/model/disk"
)

// contents is all of a database that we read, as of one moment.
type contents struct {
	schema      []string // every CREATE statement
	userVersion int32
	tables      []*table
	text        string // the document
	// hiddenSum stands for the rows of virtual tables and SQLite's own. Only sumHidden sets it, and equal ignores it.
	hiddenSum uint64
}

func (c *contents) equal(other *contents) bool {
	return c.text == other.text && slices.Equal(c.schema, other.schema) &&
		slices.EqualFunc(c.tables, other.tables, func(a, b *table) bool { return slices.Equal(a.rowids, b.rowids) })
}

// sum goes by the document, since a checkpoint changes a database's bytes and not its data.
func (c *contents) sum() string { return disk.FormatSum(xxhash.Sum64String(c.text)) }

// loadFile reads a database in one transaction.
func loadFile(ctx context.Context, path, mode string, audits ...audit) (loaded *contents, err error) {
	err = withConn(ctx, path, mode, func(c *conn) error {
		if err := c.exec(ctx, "BEGIN"); err != nil {
			return err
		}
		loaded, err = load(ctx, c)
		if err != nil {
			return err
		}
		for _, audit := range audits {
			if err := audit(ctx, c, loaded); err != nil {
				return err
			}
		}
		return nil
	})
	return loaded, translateError(err)
}

// load reads what the connection's open transaction sees.
func load(ctx context.Context, c *conn) (*contents, error) {
	var loaded contents
	err := c.QueryRowContext(ctx, "PRAGMA user_version").Scan(&loaded.userVersion)
	if err != nil {
		return nil, err
	}
	loaded.schema, err = c.strings(ctx, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY sql")
	if err != nil {
		return nil, err
	}
	loaded.tables, err = readTables(ctx, c)
	if err != nil {
		return nil, err
	}

	text := fmt.Appendf(nil, `{"user_version":%d,"tables":{`, loaded.userVersion)
	spans := make([][2]int, len(loaded.tables))
	for i, t := range loaded.tables {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendString(text, t.name)
		text = append(text, ':')
		start := len(text)
		text, err = t.appendRows(ctx, c, text)
		if err != nil {
			return nil, fmt.Errorf("table %q: %w", t.name, err)
		}
		spans[i] = [2]int{start, len(text)}
	}
	loaded.text = string(append(text, "}}"...))
	for i, t := range loaded.tables {
		t.text = loaded.text[spans[i][0]:spans[i][1]]
	}
	return &loaded, nil
}

func (t *table) appendRows(ctx context.Context, c *conn, out []byte) ([]byte, error) {
	// The plus hides a column's declared type, for which the driver would rewrite dates.
	query := "SELECT +" + strings.Join(t.stored(), ", +") + " FROM " + quote(t.name)
	if identity := t.identity(); len(identity) > 0 {
		query += " ORDER BY " + strings.Join(identity, ", ")
	}
	cells := make([]cell, len(t.stored()))
	dest := make([]any, len(cells))
	for i := range cells {
		dest[i] = &cells[i]
	}
	labels := make([][]byte, len(t.columns))
	for i, column := range t.columns {
		labels[i] = fmt.Appendf(nil, ",%s:", strict.String(column).Raw())
	}
	labels[0][0] = '{'

	out = append(out, '[')
	start := len(out)
	err := c.each(ctx, query, dest, func() error {
		if cap(out)-len(out) < 4096 {
			// Doubling: append's own steps would copy a large text five times over; see BenchmarkRows100k.
			out = slices.Grow(out, len(out))
		}
		if len(out) > start {
			out = append(out, ',')
		}
		for i, label := range labels {
			out = append(out, label...)
			out = cells[i].appendJSON(out)
		}
		out = append(out, '}')
		if len(out) > disk.MaxSize {
			return disk.ErrTooLarge
		}
		if t.rowid != "" {
			t.rowids = append(t.rowids, cells[len(labels)].integer)
		}
		return nil
	})
	return append(out, ']'), err
}
