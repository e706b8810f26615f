package batch

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/savewright/savewright/model/parallel"
)

const (
	// TextBudget is how much save text a batch holds at once. A larger save is worked on alone.
	TextBudget = 32 << 20
	// waitersPerCore keeps the cores busy while writes wait for the drive.
	waitersPerCore = 4
)

// inParallel runs work for each of n items, as many at once as the cores and the budget allow, until ctx ends.
func inParallel(
	ctx context.Context, n int, writes bool, progress func(done, total int), weight func(int) int64, work func(int),
) {
	workers := runtime.GOMAXPROCS(0)
	if writes {
		workers *= waitersPerCore
	}
	budget := semaphore.NewWeighted(TextBudget)
	var done atomic.Int64
	parallel.Each(workers, n, func(_, i int) bool {
		share := min(weight(i), TextBudget)
		if budget.Acquire(ctx, share) != nil {
			return false
		}
		defer budget.Release(share)
		work(i)
		if share == TextBudget {
			runtime.GC() // so that the next large save reuses this one's memory
		}
		if progress != nil {
			progress(int(done.Add(1)), n)
		}
		return true
	})
}
