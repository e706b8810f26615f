package sqlite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/savewright/savewright/model/lazy"
)

// audit looks at what the document does not show, in the transaction that loaded it.
type audit func(ctx context.Context, c *conn, loaded *contents) error

// harmless matches the findings of integrity_check that are no damage: wasted space, and rows that break a rule of
// their table, which can be read and corrected.
var harmless = lazy.Regexp(`^ok$|^\*\*\* in database|never used$|^\S+ value in |^CHECK constraint|^unable to validate`)

// checkIntegrity finds damage that reading the rows does not meet, above all in an index.
func checkIntegrity(ctx context.Context, c *conn, _ *contents) error {
	findings, err := c.strings(ctx, "PRAGMA integrity_check(100000)")
	for line := range strings.SplitSeq(strings.Join(findings, "\n"), "\n") {
		if line != "" && !harmless().MatchString(line) {
			return fmt.Errorf("%w: %s", ErrDamaged, line)
		}
	}
	if errors.Is(translateError(err), ErrDamaged) {
		return err
	}
	// Any other failure is an index that needs a collation or function of the game's own. That is no sign of damage.
	return ctx.Err()
}

// sumHidden sets loaded.hiddenSum.
func sumHidden(ctx context.Context, c *conn, loaded *contents) error {
	names, err := c.strings(ctx, `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 ORDER BY name`)
	if err != nil {
		return err
	}
	sum := xxhash.New()
	for _, name := range names {
		if slices.ContainsFunc(loaded.tables, func(t *table) bool { return t.name == name }) {
			continue
		}
		hidden, err := readTable(ctx, c, name)
		if err != nil {
			return err
		}
		text, err := hidden.appendRows(ctx, c, nil)
		if err != nil {
			return fmt.Errorf("table %q: %w", name, err)
		}
		_, _ = sum.Write(text) // a hash never fails
	}
	loaded.hiddenSum = sum.Sum64()
	return nil
}
