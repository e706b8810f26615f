// Package work is the one place where background work meets widgets.
//
// Everything here is called on the UI thread, apart from Post and Report. Jobs run off it, and their results come back
// on it.
package work

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/model/parallel"
)

const (
	// patience is how long Quick holds the UI thread for a result, well within a frame.
	patience = 3 * time.Millisecond
	// quiet is how long a job runs before it is shown, so that short ones do not flicker.
	quiet = 150 * time.Millisecond
)

// Runner runs jobs and knows which are in progress.
type Runner struct {
	// OnStatus is called when Status may have changed.
	OnStatus func()
	// OnDelivered is told how long each result of a manual runner held the UI thread.
	OnDelivered func(time.Duration)

	post    func(func())
	posted  chan func() // only in a manual runner
	running []*task
}

// NewRunner returns the runner of a real window.
func NewRunner() *Runner { return &Runner{post: fyne.Do} }

// NewManualRunner returns a runner for tests, whose results arrive only during Settle and Await.
func NewManualRunner() *Runner {
	r := &Runner{posted: make(chan func(), 4096)}
	r.post = func(f func()) { r.posted <- f }
	return r
}

// Settle delivers a manual runner's results until no job is left.
func (r *Runner) Settle() {
	for len(r.running) > 0 || len(r.posted) > 0 {
		r.deliver(<-r.posted)
	}
}

// Await delivers a manual runner's results until done holds, and reports whether it did in time.
func (r *Runner) Await(limit time.Duration, done func() bool) bool {
	deadline := time.After(limit)
	for !done() {
		select {
		case f := <-r.posted:
			r.deliver(f)
		case <-deadline:
			return false
		}
	}
	return true
}

func (r *Runner) deliver(f func()) {
	start := time.Now()
	f()
	if r.OnDelivered != nil {
		r.OnDelivered(time.Since(start))
	}
}

// Post runs f on the UI thread. It is for callbacks that come from other goroutines.
func (r *Runner) Post(f func()) { r.post(f) }

// Status is a job that is taking long enough to show.
type Status struct {
	Label    string
	Fraction float64 // 0 if unknown
	Cancel   func()
}

// Status returns the newest job worth showing.
func (r *Runner) Status() (Status, bool) {
	for _, t := range slices.Backward(r.running) {
		if t.shown && t.ctx.Err() == nil {
			status := *t.status.Load()
			status.Cancel = t.cancel
			return status, true
		}
	}
	return Status{}, false
}

func (r *Runner) changed() {
	if r.OnStatus != nil {
		r.OnStatus()
	}
}

type task struct {
	runner   *Runner
	ctx      context.Context
	cancel   context.CancelFunc
	status   atomic.Pointer[Status]
	reported atomic.Bool // a report is on its way to the UI thread
	finished chan struct{}
	deliver  func()
	shown    bool
	stale    bool
}

type taskKey struct{}

// Report tells the user how far the job that owns ctx has got. It may be called often, from any goroutine.
func Report(ctx context.Context, label string, fraction float64) {
	t, ok := ctx.Value(taskKey{}).(*task)
	if !ok {
		return
	}
	t.status.Store(&Status{Label: label, Fraction: fraction})
	if !t.reported.Swap(true) {
		t.runner.post(func() {
			t.reported.Store(false)
			if t.shown {
				t.runner.changed()
			}
		})
	}
}

// Lane is a series of jobs for one purpose, such as one pane's search.
type Lane struct {
	runner *Runner
	tasks  []*task
}

// Lane returns a new lane.
func (r *Runner) Lane() *Lane { return &Lane{runner: r} }

// Busy reports whether a result is still to come.
func (l *Lane) Busy() bool { return len(l.tasks) > 0 }

// Stop cancels the lane's jobs and drops their results.
func (l *Lane) Stop() {
	for _, t := range l.tasks {
		t.stale = true
		t.cancel()
	}
	l.tasks = nil
}

// Cancel asks the lane's jobs to stop. Unlike with Stop, their results still come.
func (l *Lane) Cancel() {
	for _, t := range l.tasks {
		t.cancel()
	}
}

// Job is work for another goroutine. It must not touch widgets.
type Job[T any] func(ctx context.Context) (T, error)

// Start runs job in place of whatever the lane was doing, whose result is dropped.
// The label, such as "Searching", is shown with Cancel if the job takes long; an empty one is never shown.
// If the user cancels, done still gets what the job returns.
func Start[T any](l *Lane, label string, job Job[T], done func(T, error)) {
	l.Stop()
	launch(l, label, job, done)
}

// Queue runs job after the lane's earlier jobs, and drops none. It is for changes, whose order matters.
// Like Quick, it may call done before it returns.
func Queue[T any](l *Lane, label string, job Job[T], done func(T, error)) {
	first := !l.Busy()
	t := launch(l, label, job, done)
	if first {
		t.awaitBriefly()
	}
}

// Run is Queue for a job with no result.
func Run(l *Lane, label string, job func(context.Context) error, done func(error)) {
	Queue(
		l,
		label,
		func(ctx context.Context) (struct{}, error) { return struct{}{}, job(ctx) },
		func(_ struct{}, err error) { done(err) },
	)
}

// Quick is Start for a job that is nearly always instant. It waits a moment for the result,
// so that the next key press already sees it.
func Quick[T any](l *Lane, label string, job Job[T], done func(T, error)) {
	l.Stop()
	launch(l, label, job, done).awaitBriefly()
}

func (t *task) awaitBriefly() {
	select {
	case <-t.finished:
		t.deliver()
	case <-time.After(patience):
	}
}

func launch[T any](l *Lane, label string, job Job[T], done func(T, error)) *task {
	r := l.runner
	t := &task{runner: r, finished: make(chan struct{})}
	t.ctx, t.cancel = context.WithCancel(context.WithValue(context.Background(), taskKey{}, t))
	t.status.Store(&Status{Label: label})
	var earlier chan struct{}
	if l.Busy() {
		earlier = l.tasks[len(l.tasks)-1].finished
	}
	l.tasks = append(l.tasks, t)
	r.running = append(r.running, t)

	show := time.AfterFunc(quiet, func() {
		r.post(func() {
			t.shown = label != ""
			r.changed()
		})
	})
	var result T
	var err error
	t.deliver = func() {
		if !slices.Contains(r.running, t) {
			return
		}
		isThis := func(other *task) bool { return other == t }
		l.tasks = slices.DeleteFunc(l.tasks, isThis)
		r.running = slices.DeleteFunc(r.running, isThis)
		show.Stop()
		t.cancel()
		if t.shown {
			r.changed()
		}
		if !t.stale {
			done(result, err)
		}
	}
	go func() {
		if earlier != nil {
			<-earlier
		}
		result, err = guarded(t.ctx, job)
		r.post(t.deliver)
		close(t.finished)
	}()
	return t
}

// guarded turns a fault in a job into an error, so that the window and its unsaved work live on.
func guarded[T any](ctx context.Context, job Job[T]) (result T, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			fault, stack := parallel.Cause(recovered)
			// The fault's own text may quote the save, so only its type is logged.
			log.Printf("internal error (%T)\n%s", fault, stack)
			err = fmt.Errorf(
				"Savewright hit an internal error (%v). Help › Show log leads to a log that you can attach to a "+
					"bug report",
				fault,
			)
		}
	}()
	return job(ctx)
}

// Cancelled reports whether a job failed only because it was cancelled.
func Cancelled(err error) bool { return errors.Is(err, context.Canceled) }
