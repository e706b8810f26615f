package rounds

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// History is what one value was in each round, up to the round in which it is at Path.
type History struct {
	series.Series
	Path  doc.Path `json:"-"`
	Round int      `json:"-"`
}

// History follows the value at a path of one round back through the earlier ones, wherever its lists had it then.
func (r *Recorder) History(ctx context.Context, number int, path doc.Path) (*History, error) {
	if path.HasWildcard() {
		return nil, failure.Inputf("a history is of one value, and %s may match many", path)
	}
	r.mu.Lock()
	known := r.history
	kept := len(r.rounds)
	r.mu.Unlock()
	h := &History{Series: series.Series{Name: path.String()}, Path: path, Round: number}
	d, err := r.Document(ctx, number)
	if err != nil {
		return nil, err
	}
	for exists := true; ; number-- {
		// As a watch goes on, the same history is asked for with one more round, and the rest need not be read again.
		if exists && known != nil && known.Round == number && slices.Equal(known.Path, path) {
			h.Points = append(slices.Clone(known.Points), h.Points...)
			break
		}
		var value doc.Value
		if exists {
			value = d.Get(path)
		}
		h.Points = slices.Insert(h.Points, 0, series.NewPoint(strconv.Itoa(number), value))
		earlier, err := r.Document(ctx, number-1)
		if errors.Is(err, errDropped) {
			break
		}
		if err != nil {
			return nil, err
		}
		if exists {
			path, exists = PlaceIn(ctx, earlier.Root, d.Root, path)
		}
		d = earlier
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	h.Points = h.Points[max(len(h.Points)-kept, 0):]
	r.mu.Lock()
	defer r.mu.Unlock()
	r.history = h
	return h, nil
}

// PlaceIn returns the path in other of the value that is at path in own. It is false for an item that other lacks.
func PlaceIn(ctx context.Context, other, own doc.Value, path doc.Path) (doc.Path, bool) {
	path = slices.Clone(path)
	for i, segment := range path {
		other, own = other.Opened(), own.Opened()
		entry, matches := own.Find(segment)
		if matches > 0 && own.Kind() == doc.Array && other.Kind() == doc.Array {
			position := partners(ctx, other, own)(entry.Position)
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

// partners is diff.Partners, except that a list of numbers that keeps its length is a row of slots. There, a diff
// would take a slot that got its neighbour's old value for one that had moved. The caller looks for a cancel.
func partners(ctx context.Context, before, after doc.Value) func(position int) int {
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
