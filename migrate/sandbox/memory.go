package sandbox

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	watchEvery = 10 * time.Millisecond
	// maxAttempts ends the retries in a process whose heap never stops growing.
	maxAttempts = 8
)

// lastAttempts run one at a time, so that a hungry script cannot take an innocent one down with it again.
var lastAttempts sync.Mutex

// Run calls run with a new sandbox, and may start it over, so run must have no effect but its result.
//
// Go can measure only the whole process's memory, which also grows when another tab opens a large save. So a script
// that is stopped for memory is let go, and the heap is measured again. If that frees little, the memory was not the
// script's, and it runs again. If it frees much, the script gets one last attempt, whose result stands.
func Run[T any](ctx context.Context, saveSize int, run func(*Sandbox) (T, error)) (T, error) {
	attempt := func() (result T, stopHeap uint64, err error) {
		s := open(ctx, saveSize)
		defer func() {
			s.close()
			stopHeap = s.stopHeap
		}()
		result, err = run(s)
		return result, 0, err
	}
	for range maxAttempts - 1 {
		result, stopHeap, err := attempt()
		if stopHeap == 0 || ctx.Err() != nil {
			return result, err
		}
		if liveHeap()+allowedMemory(saveSize)/2 < stopHeap {
			break
		}
	}
	lastAttempts.Lock()
	defer lastAttempts.Unlock()
	result, _, err := attempt()
	return result, err
}

func allowedMemory(saveSize int) uint64 { return baseMemory + memoryPerByte*uint64(saveSize) }

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// heapInUse is quick, but counts garbage.
func heapInUse() uint64 { return readMetric("/memory/classes/heap/objects:bytes") }

func liveHeap() uint64 {
	runtime.GC()
	return readMetric("/gc/heap/live:bytes")
}

// inspect is the watch: it stops a script that is cancelled, or during which the heap has grown too much.
func (s *Sandbox) inspect() {
	allowed := allowedMemory(s.saveSize)
	var live uint64
	if s.baseline > 0 && heapInUse() > s.baseline+allowed {
		live = liveHeap()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.threads == nil:
		return
	case s.ctx.Err() != nil:
		s.cancel(s.ctx.Err().Error())
	case s.baseline == 0:
		s.baseline = heapInUse()
	case live > s.baseline+allowed:
		s.stopHeap = live
		s.cancel(fmt.Sprintf("stopped: it used more than %d MB of memory", allowed>>20))
	}
	s.watch.Reset(watchEvery)
}

func (s *Sandbox) cancel(reason string) {
	for _, thread := range s.threads {
		thread.Cancel(reason)
	}
}
