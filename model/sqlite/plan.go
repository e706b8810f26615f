package sqlite

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// row is a table's cells in column order.
type row []cell

// plan is what turns a database's contents into an edited document.
type plan struct {
	from        *contents
	userVersion int32
	changes     []*change // only for the tables that differ
}

func (p *plan) empty() bool { return len(p.changes) == 0 && p.userVersion == p.from.userVersion }

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, args...))
}

func makePlan(from *contents, edited doc.Document) (*plan, error) {
	root := make([]doc.Value, 2)
	if err := members(edited.Root, positions([]string{"user_version", "tables"}), root); err != nil {
		return nil, refuse("the top level %v. A database has just user_version and tables", err)
	}
	version, ok := root[0].Int()
	if !ok || int64(int32(version)) != version {
		return nil, refuse("user_version must be an integer that fits 32 bits, not %.40s", root[0].Raw())
	}
	names := make([]string, len(from.tables))
	for i, t := range from.tables {
		names[i] = t.name
	}
	arrays := make([]doc.Value, len(names))
	if err := members(root[1], positions(names), arrays); err != nil {
		return nil, refuse("the list of tables %v. Tables cannot be added, removed or renamed", err)
	}

	p := &plan{from: from, userVersion: int32(version)}
	for i, t := range from.tables {
		if arrays[i].Size() == len(t.text) && arrays[i].Raw() == t.text {
			continue
		}
		change, err := planTable(t, arrays[i])
		if err != nil {
			return nil, err
		}
		if !change.empty() {
			p.changes = append(p.changes, change)
		}
	}
	return p, nil
}

func positions(names []string) map[string]int {
	at := make(map[string]int, len(names))
	for i, name := range names {
		at[name] = i
	}
	return at
}

// members puts an object's values at their keys' positions. It must have each key once, and no other.
func members(object doc.Value, at map[string]int, values []doc.Value) error {
	if object.Kind() != doc.Object {
		return errors.New("is not an object")
	}
	clear(values)
	for entry := range object.Entries {
		i, known := at[entry.Key()]
		if !known {
			return fmt.Errorf("gains %q", entry.Key())
		}
		if values[i].Exists() {
			return fmt.Errorf("has %q twice", entry.Key())
		}
		values[i] = entry.Value
	}
	if missing := slices.IndexFunc(values, func(value doc.Value) bool { return !value.Exists() }); missing >= 0 {
		for name, i := range at {
			if i == missing {
				return fmt.Errorf("lacks %q", name)
			}
		}
	}
	return nil
}

func (t *table) parseRows(array doc.Value) (rows []row, err error) {
	if array.Kind() != doc.Array {
		return nil, refuse("table %q must be an array of rows", t.name)
	}
	at := positions(t.columns)
	values := make([]doc.Value, len(t.columns))
	for entry := range array.Entries {
		if err := members(entry.Value, at, values); err != nil {
			return nil, refuse("row %d of table %q %v. Columns cannot be added, removed or renamed, "+
				"and a new row needs a value or null for each", len(rows), t.name, err)
		}
		cells := make(row, len(values))
		for i, value := range values {
			cells[i], err = parseCell(value)
			if err != nil {
				return nil, refuse("column %q in row %d of table %q: %v", t.columns[i], len(rows), t.name, err)
			}
		}
		rows = append(rows, cells)
	}
	return rows, nil
}

// rows returns the cells that the table was loaded with.
func (t *table) rows() ([]row, error) {
	array, err := doc.Parse(t.text)
	if err != nil {
		return nil, err
	}
	return t.parseRows(array.Root)
}

func planTable(t *table, edited doc.Value) (*change, error) {
	if len(t.identity()) == 0 {
		return nil, refuse(
			"table %q has no key, and its columns hide the row id, so its rows cannot be told apart", t.name,
		)
	}
	old, err := t.rows()
	if err != nil {
		return nil, err
	}
	c := &change{table: t}
	c.want, err = t.parseRows(edited)
	if err != nil {
		return nil, err
	}
	origins, err := t.pairRows(old, c.want)
	if err != nil {
		return nil, err
	}
	if moved := movedRow(old, c.want, origins, t.rowid != ""); moved >= 0 {
		return nil, refuse("row %d of table %q only changes place, and a table has no order to edit", moved, t.name)
	}

	kept := make([]bool, len(old))
	for i, origin := range origins {
		if origin == isNew {
			c.insert = append(c.insert, t.withRowid(c.want[i], cell{}))
			continue
		}
		kept[origin] = true
		if !slices.Equal(old[origin], c.want[i]) {
			identity := t.identify(old, origin)
			c.edits = append(c.edits, edit{
				identity: identity,
				before:   t.withRowid(old[origin], identity[0]),
				after:    t.withRowid(c.want[i], identity[0]),
			})
		}
	}
	for i := range old {
		if !kept[i] {
			c.remove = append(c.remove, t.identify(old, i))
		}
	}
	t.numberRows(c.insert)
	return c, nil
}

// identify returns the values of t.identity for one of the table's rows.
func (t *table) identify(rows []row, i int) row {
	if t.rowid != "" {
		return row{{class: classInteger, integer: t.rowids[i]}}
	}
	return t.keyOf(rows[i])
}

func (t *table) keyOf(cells row) row {
	key := make(row, len(t.key))
	for k, column := range t.key {
		key[k] = cells[column]
	}
	return key
}

func (t *table) withRowid(cells row, rowid cell) row {
	if t.rowid == "" {
		return cells
	}
	return append(slices.Clip(cells), rowid)
}

// numberRows gives new rows ids past every old one, so that none takes over
// what still refers to a removed row. With no ids left, SQLite finds free ones.
func (t *table) numberRows(added []row) {
	if len(t.rowids) == 0 {
		return
	}
	last := t.rowids[len(t.rowids)-1]
	for _, cells := range added {
		if last == math.MaxInt64 {
			return
		}
		last++
		cells[len(cells)-1] = cell{class: classInteger, integer: last}
	}
}
