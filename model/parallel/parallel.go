// Package parallel runs work on other goroutines, and raises their panics again in the goroutine that waits.
// A panic in a bare goroutine cannot be recovered by its caller, and would end the window with its unsaved edits.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Task is a function that is running on its own goroutine.
type Task[T any] struct {
	done     chan struct{}
	result   T
	panicked *workerPanic
}

// Start runs fn on a new goroutine. If nobody waits for it, its result or panic is dropped.
func Start[T any](fn func() T) *Task[T] {
	t := &Task[T]{done: make(chan struct{})}
	go func() {
		defer close(t.done)
		defer func() {
			if recovered := recover(); recovered != nil {
				value, stack := Cause(recovered)
				t.panicked = &workerPanic{value: value, stack: stack}
			}
		}()
		t.result = fn()
	}()
	return t
}

// Wait returns the function's result, or panics if the function did. It may be called many times.
func (t *Task[T]) Wait() T {
	<-t.done
	if t.panicked != nil {
		panic(t.panicked)
	}
	return t.result
}

// Each calls work for items 0 to count-1, on at most that many workers. Calls with the same worker never overlap.
// Items start in rising order, and none starts once a call has returned false or panicked.
// Each returns, or panics, only after every call has ended.
func Each(workers, count int, work func(worker, item int) (more bool)) {
	var next atomic.Int64
	run := func(worker int) struct{} {
		defer next.Store(int64(count)) // however this worker ends, the others start nothing more
		for {
			item := int(next.Add(1)) - 1
			if item >= count || !work(worker, item) {
				return struct{}{}
			}
		}
	}
	tasks := make([]*Task[struct{}], min(workers, count))
	for worker := range tasks {
		tasks[worker] = Start(func() struct{} { return run(worker) })
	}
	for _, t := range tasks {
		<-t.done
	}
	for _, t := range tasks {
		t.Wait()
	}
}

// workerPanic keeps the stack of the goroutine that panicked, which raising it again would lose.
type workerPanic struct {
	value any
	stack []byte
}

func (p *workerPanic) Error() string { return fmt.Sprintf("%v\n%s", p.value, p.stack) }

// Cause returns the value and the stack of a panic where it first arose. Call it in the function that recovered.
func Cause(recovered any) (value any, stack []byte) {
	if p, ok := recovered.(*workerPanic); ok {
		return p.value, p.stack
	}
	return recovered, debug.Stack()
}
