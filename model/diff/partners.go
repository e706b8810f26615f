package diff

import (
	"context"

	"github.com/savewright/savewright/model/doc"
)

// Partners matches the entries of two containers of one kind as Compare does, but makes no nodes. The function that
// it returns takes a position after, and gives the position that the entry had before, or -1 if it is new.
func Partners(ctx context.Context, before, after doc.Value) (func(position int) int, error) {
	l, err := Compare(before, after, Options{}).level(ctx)
	return l.partner, err
}
