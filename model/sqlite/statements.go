package sqlite

import (
	"context"
	"fmt"
	"strings"
)

func (t *table) whereIdentity() string {
	return " WHERE " + strings.Join(t.identity(), " IS ? AND ") + " IS ?"
}

func (t *table) delete(ctx context.Context, c *conn, identities ...row) error {
	return c.execEach(ctx, "DELETE FROM "+quote(t.name)+t.whereIdentity(), identities)
}

func (t *table) insert(ctx context.Context, c *conn, rows ...row) error {
	stored := t.stored()
	query := fmt.Sprintf("INSERT %s INTO %s (%s) VALUES (?%s)",
		t.conflictClause(), quote(t.name), strings.Join(stored, ", "), strings.Repeat(", ?", len(stored)-1))
	return c.execEach(ctx, query, rows)
}

// update names only the columns that change, since a trigger may be for some columns alone.
func (t *table) update(ctx context.Context, c *conn, e edit) error {
	var assignments []string
	var arguments row
	for _, column := range e.columns() {
		assignments = append(assignments, quote(t.columns[column])+" = ?")
		arguments = append(arguments, e.after[column])
	}
	query := fmt.Sprintf("UPDATE %s %s SET %s%s",
		t.conflictClause(), quote(t.name), strings.Join(assignments, ", "), t.whereIdentity())
	return c.execEach(ctx, query, []row{append(arguments, e.identity...)})
}

// conflictClause overrides a table's own ON CONFLICT REPLACE or IGNORE, which would lose a row. It is left out
// where there is none, since it would also override the INSERT OR REPLACE in a trigger.
func (t *table) conflictClause() string {
	if t.resolvesConflicts {
		return "OR ABORT"
	}
	return ""
}
