package migrate

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
)

// What a script may use: a base allowance, and more for each byte of the save.
const (
	baseSteps, stepsPerByte   = 50_000_000, 100
	baseMemory, memoryPerByte = 256 << 20, 24
	baseItems                 = 8 << 20 // in one range, list or string; plus one for each byte
)

const sandboxKey = "sandbox"

// sandbox runs a profile's code, and stops it when it is cancelled, endless or too hungry.
type sandbox struct {
	ctx          context.Context
	saveSize     int
	main         *starlark.Thread
	target       func(domain string) (starlark.Value, error)
	origin       func() starlark.Value
	sawNonFinite atomic.Bool // only a save that holds NaN or Infinity may be given more
	sawOddText   atomic.Bool // the same for text that is not UTF-8

	mu       sync.Mutex
	workers  map[int]*starlark.Thread
	watch    *time.Timer
	baseline uint64
	closed   bool
}

const watchEvery = 10 * time.Millisecond

func newSandbox(ctx context.Context, saveSize int) *sandbox {
	s := &sandbox{ctx: ctx, saveSize: saveSize, workers: map[int]*starlark.Thread{}}
	s.main = s.worker(-1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watch = time.AfterFunc(watchEvery, s.inspect)
	return s
}

func (s *sandbox) worker(n int) *starlark.Thread {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.workers[n] == nil {
		thread := &starlark.Thread{
			Print:      func(*starlark.Thread, string) {},
			OnMaxSteps: func(t *starlark.Thread) { t.Cancel("stopped: it ran too long, and may be an endless loop") },
		}
		thread.SetMaxExecutionSteps(baseSteps + stepsPerByte*uint64(s.saveSize))
		thread.SetLocal(sandboxKey, s)
		s.workers[n] = thread
	}
	return s.workers[n]
}

func sandboxOf(thread *starlark.Thread) *sandbox { return thread.Local(sandboxKey).(*sandbox) }

func (s *sandbox) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.watch.Stop()
}

func heapInUse() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func (s *sandbox) inspect() {
	if s.baseline == 0 {
		s.baseline = heapInUse()
	}
	allowed, reason := baseMemory+memoryPerByte*uint64(s.saveSize), ""
	if s.ctx.Err() != nil {
		reason = s.ctx.Err().Error()
	} else if heapInUse() > s.baseline+allowed {
		if heapInUse() < s.baseline+2*allowed {
			runtime.GC() // garbage does not count
		}
		if heapInUse() > s.baseline+allowed {
			reason = fmt.Sprintf("stopped: it used more than %d MB of memory", allowed>>20)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if reason != "" {
		for _, thread := range s.workers {
			thread.Cancel(reason)
		}
	}
	if !s.closed {
		s.watch.Reset(watchEvery)
	}
}

// allow refuses an allocation of many items at once, which the watch could only notice afterwards.
func (s *sandbox) allow(items float64) error {
	if limit := baseItems + s.saveSize; items > float64(limit) {
		return fmt.Errorf("stopped: this would make %.0f items at once, and the limit is %d", items, limit)
	}
	return nil
}

// call runs a function of the profile. A cancelled context is reported as itself.
func (s *sandbox) call(fn starlark.Callable, args ...starlark.Value) (starlark.Value, error) {
	result, err := starlark.Call(s.main, fn, args, nil)
	if s.ctx.Err() != nil {
		return nil, s.ctx.Err()
	}
	return result, err
}
