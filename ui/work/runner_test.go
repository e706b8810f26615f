package work

import (
	"context"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func untilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 0, ctx.Err()
}

func TestStartDropsTheStaleResult(t *testing.T) {
	r := NewManualRunner()
	lane := r.Lane()
	var got []int
	keep := func(n int, _ error) { got = append(got, n) }
	Start(lane, "", untilCancelled, keep)
	Start(lane, "", func(context.Context) (int, error) { return 1, nil }, keep)
	Quick(lane, "", func(context.Context) (int, error) { return 2, nil }, keep)
	r.Settle()
	if !slices.Equal(got, []int{2}) || lane.Busy() {
		t.Errorf("got %v, want only the last, once", got)
	}
}

func TestQueueKeepsTheOrder(t *testing.T) {
	r := NewManualRunner()
	lane := r.Lane()
	var ran, got []int
	for i := range 50 {
		Queue(lane, "", func(context.Context) (int, error) {
			ran = append(ran, i)
			return i, nil
		}, func(n int, _ error) { got = append(got, n) })
	}
	r.Settle()
	if len(got) != 50 || !slices.IsSorted(ran) || !slices.IsSorted(got) {
		t.Errorf("ran %v, delivered %v", ran, got)
	}
}

func TestALongJobShowsProgressAndCanBeCancelled(t *testing.T) {
	r := NewManualRunner()
	var got error
	Start(r.Lane(), "Opening", func(ctx context.Context) (int, error) {
		Report(ctx, "Step 2 of 4", 0.5)
		return untilCancelled(ctx)
	}, func(_ int, err error) { got = err })
	var status Status
	if !r.Await(time.Minute, func() bool {
		status, _ = r.Status()
		return status.Fraction == 0.5
	}) || status.Label != "Step 2 of 4" {
		t.Fatalf("status: %+v", status)
	}
	status.Cancel()
	r.Settle()
	if !Cancelled(got) {
		t.Errorf("got %v", got)
	}
}

func TestAFaultBecomesAnErrorAndItsTextIsNotLogged(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	r := NewManualRunner()
	var got error
	Start(r.Lane(), "", func(context.Context) (int, error) { panic("hunter2") }, func(_ int, err error) { got = err })
	r.Settle()
	if got == nil || !strings.Contains(logged.String(), "runner_test.go") ||
		strings.Contains(logged.String(), "hunter2") {
		t.Errorf("error %v, log %s", got, &logged)
	}
}
