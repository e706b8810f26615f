package series

import (
	"context"
	"slices"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// PlaceIn returns the path in other of the value that is at path in own. It is false for an item that other lacks.
func PlaceIn(ctx context.Context, other, own doc.Value, path doc.Path) (doc.Path, bool) {
	path = slices.Clone(path)
	for i, segment := range path {
		other, own = other.Opened(), own.Opened()
		entry, matches := own.Find(segment)
		if matches > 0 && own.Kind() == doc.Array && other.Kind() == doc.Array {
			position := Partners(ctx, other, own)(entry.Position)
			if position < 0 {
				return nil, false
			}
			if position != entry.Position {
				path[i] = doc.Index(position)
			}
		}
		own = entry.Value
		other = other.Get(path[i : i+1])
	}
	return path, true
}

// Partners is diff.Partners, except that a list of numbers that keeps its length is a row of slots. There, a diff
// would take a slot that got its neighbour's old value for one that had moved. The caller looks for a cancel.
func Partners(ctx context.Context, before, after doc.Value) func(position int) int {
	if before == after || isRowOfSlots(before, after) {
		return func(position int) int { return position }
	}
	partner, err := diff.Partners(ctx, before, after)
	if err != nil {
		return func(int) int { return -1 }
	}
	return partner
}

func isRowOfSlots(before, after doc.Value) bool {
	return after.Kind() == doc.Array && after.At(0).Value.Kind() == doc.Number && before.Len() == after.Len()
}
