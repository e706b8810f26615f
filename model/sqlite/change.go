package sqlite

import (
	"context"
	"errors"
	"slices"
)

// change is the plan for one table.
type change struct {
	table  *table
	remove []row // identities
	edits  []edit
	insert []row // cells, then the row id if the table has a hidden one
	want   []row // the whole table afterwards
}

// edit is a row that stays, with other cells. Both its states end in the row id if the table has a hidden one.
type edit struct {
	identity      row
	before, after row
}

func (ch *change) empty() bool { return len(ch.remove)+len(ch.edits)+len(ch.insert) == 0 }

func (ch *change) apply(ctx context.Context, c *conn) error {
	triggers, err := feedingTriggers(ctx, c, ch.table)
	if err != nil {
		return err
	}
	if len(triggers) > 0 {
		return ch.applyWithTriggers(ctx, c, triggers)
	}
	// With no trigger to see it, edited rows are taken out and put back, which lets two swap a unique value.
	identities, edited := split(ch.edits)
	if err := ch.table.delete(ctx, c, slices.Concat(ch.remove, identities)...); err != nil {
		return err
	}
	return ch.table.insert(ctx, c, slices.Concat(edited, ch.insert)...)
}

func split(edits []edit) (identities, edited []row) {
	for _, e := range edits {
		identities = append(identities, e.identity)
		edited = append(edited, e.after)
	}
	return identities, edited
}

// applyWithTriggers shows the triggers each change as what it is: a delete, an update of some columns, or an insert.
func (ch *change) applyWithTriggers(ctx context.Context, c *conn, triggers []trigger) error {
	if err := ch.checkKeys(); err != nil {
		return err
	}
	t := ch.table
	var blocked []edit
	err := c.withTriggers(ctx, triggers, func() error {
		if err := t.delete(ctx, c, ch.remove...); err != nil {
			return err
		}
		for _, e := range ch.edits {
			err := t.update(ctx, c, e)
			if errors.Is(translateError(err), ErrRefused) && c.inTransaction(ctx) {
				blocked = append(blocked, e)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := t.updateApart(ctx, c, triggers, blocked); err != nil {
		return err
	}
	return c.withTriggers(ctx, triggers, func() error { return t.insert(ctx, c, ch.insert...) })
}

// inTransaction is false once a trigger's RAISE(ROLLBACK) has ended the transaction.
// SQLite refuses to begin one within another.
func (c *conn) inTransaction(ctx context.Context) bool { return c.exec(ctx, "BEGIN") != nil }

// checkKeys refuses a row with a new key that may as well be a new row. The triggers would act on a guess.
func (ch *change) checkKeys() error {
	t := ch.table
	if t.rowid != "" {
		return nil // the row id stays, whatever else changes
	}
	removed := map[uint64]bool{}
	for _, identity := range ch.remove {
		removed[identity.hash()] = true
	}
	for _, e := range ch.edits {
		key := t.keyOf(e.after)
		if slices.Equal(key, e.identity) {
			continue
		}
		onlyKey := !slices.ContainsFunc(e.columns(), func(column int) bool { return !slices.Contains(t.key, column) })
		if !onlyKey || removed[key.hash()] {
			return refuse("the row with the key %.60s may be an edited row or a new one, and the table's triggers "+
				"treat those differently. Save changes of keys, removals and other edits one after the other",
				key[0].appendJSON(nil))
		}
	}
	return nil
}

// columns returns the positions of the cells that change.
func (e edit) columns() []int {
	var changed []int
	for i := range e.before {
		if e.before[i] != e.after[i] {
			changed = append(changed, i)
		}
	}
	return changed
}

// updateApart updates rows that stand in each other's way, as when two swap a unique value. Unseen by the triggers,
// all are taken out, and each is put back alone for its update.
func (t *table) updateApart(ctx context.Context, c *conn, triggers []trigger, edits []edit) error {
	identities, edited := split(edits)
	if err := t.delete(ctx, c, identities...); err != nil {
		return err
	}
	for _, e := range edits {
		if err := t.insert(ctx, c, e.before); err != nil {
			return err
		}
		if err := c.withTriggers(ctx, triggers, func() error { return t.update(ctx, c, e) }); err != nil {
			return err
		}
		identity := e.identity
		if t.rowid == "" {
			identity = t.keyOf(e.after)
		}
		if err := t.delete(ctx, c, identity); err != nil {
			return err
		}
	}
	return t.insert(ctx, c, edited...)
}
