package rounds

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/series"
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
			path, exists = series.PlaceIn(ctx, earlier.Root, d.Root, path)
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

// HistoryToLatest is History up to the latest round, if that still has the value.
func (r *Recorder) HistoryToLatest(ctx context.Context, number int, path doc.Path) (*History, error) {
	own, err := r.Document(ctx, number)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	latest := r.latest
	latestNumber := r.rounds[len(r.rounds)-1].Number
	r.mu.Unlock()
	if now, exists := series.PlaceIn(ctx, latest.Root, own.Root, path); exists {
		return r.History(ctx, latestNumber, now)
	}
	return r.History(ctx, number, path)
}
