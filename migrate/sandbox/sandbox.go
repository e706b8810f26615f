// Package sandbox compiles and runs a profile's Starlark, and stops code that is cancelled, endless or too hungry.
package sandbox

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.starlark.net/starlark"
)

// What a script may use: a base allowance, and more for each byte of the save.
const (
	baseSteps     = 50_000_000
	stepsPerByte  = 100
	baseMemory    = 256 << 20
	memoryPerByte = 24
	baseItems     = 8 << 20 // in one range, list or string; plus one for each byte
)

const (
	sandboxKey = "sandbox"
	mainWorker = -1
)

// Sandbox is the threads and the limits of one run of a profile's code.
type Sandbox struct {
	// Print, if set, gets what the code prints, from any of its threads.
	Print func(*starlark.Thread, string)

	ctx      context.Context
	saveSize int
	main     *starlark.Thread

	mu       sync.Mutex
	threads  map[int]*starlark.Thread // nil once closed
	locals   map[string]any
	watch    *time.Timer
	baseline uint64 // the heap when the watch first looked
	stopHeap uint64 // the live heap when the watch stopped the script for memory, or 0
}

func open(ctx context.Context, saveSize int) *Sandbox {
	s := &Sandbox{ctx: ctx, saveSize: saveSize, threads: map[int]*starlark.Thread{}}
	s.locals = map[string]any{sandboxKey: s}
	s.main = s.Worker(mainWorker)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watch = time.AfterFunc(watchEvery, s.inspect)
	return s
}

// close lets go of all that the script holds, since the runtime may keep a stopped timer, and so the sandbox.
func (s *Sandbox) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watch.Stop()
	s.main = nil
	s.threads = nil
	s.locals = nil
	s.Print = nil
}

// Of returns the sandbox that a thread belongs to.
func Of(thread *starlark.Thread) *Sandbox { return thread.Local(sandboxKey).(*Sandbox) }

// Context returns the context that cancels the run.
func (s *Sandbox) Context() context.Context { return s.ctx }

// Main returns the thread that Call uses.
func (s *Sandbox) Main() *starlark.Thread { return s.main }

// SetLocal is starlark.Thread.SetLocal for all the sandbox's threads. Call it before any code runs.
func (s *Sandbox) SetLocal(key string, value any) {
	s.locals[key] = value
	s.main.SetLocal(key, value)
}

// Worker returns the thread of one of several goroutines that run a function at once.
func (s *Sandbox) Worker(n int) *starlark.Thread {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.threads[n] != nil {
		return s.threads[n]
	}
	s.threads[n] = s.newThread(baseSteps+stepsPerByte*uint64(s.saveSize), s.print)
	return s.threads[n]
}

// Trial returns a thread for trying a function on a made-up value. It prints nothing and gives up soon, and its
// failure is not the script's.
func (s *Sandbox) Trial() *starlark.Thread {
	const trialSteps = 10_000
	return s.newThread(trialSteps, func(*starlark.Thread, string) {})
}

func (s *Sandbox) newThread(steps uint64, show func(*starlark.Thread, string)) *starlark.Thread {
	thread := &starlark.Thread{
		Print:      show,
		OnMaxSteps: func(t *starlark.Thread) { t.Cancel("stopped: it ran too long, and may be an endless loop") },
	}
	thread.SetMaxExecutionSteps(steps)
	for key, value := range s.locals {
		thread.SetLocal(key, value)
	}
	return thread
}

func (s *Sandbox) print(thread *starlark.Thread, text string) {
	if s.Print != nil {
		s.Print(thread, text)
	}
}

// Allow refuses an allocation of many items at once, which the watch could only notice afterwards.
func (s *Sandbox) Allow(items float64) error {
	if limit := baseItems + s.saveSize; items > float64(limit) {
		return fmt.Errorf("stopped: this would make %.0f items at once, and the limit is %d", items, limit)
	}
	return nil
}

// Call runs a function of the profile. A cancelled context is reported as itself.
func (s *Sandbox) Call(fn starlark.Callable, args ...starlark.Value) (starlark.Value, error) {
	result, err := starlark.Call(s.main, fn, args, nil)
	if s.ctx.Err() != nil {
		return nil, s.ctx.Err()
	}
	return result, err
}
