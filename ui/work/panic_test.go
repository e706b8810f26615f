package work

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestAPanicInAJobsWorkerBecomesAnError(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	large, _ := doc.ParseJSON("[" + strings.Repeat("1234567,", 100_000) + "0]")
	update := doc.Update{
		Path:     doc.Path{doc.EveryElement},
		Parallel: true,
		Visit:    func(*doc.Match) (doc.Action, error) { panic("boom") },
	}
	runner := NewManualRunner()
	var got error
	job := func(context.Context) (doc.Outcome, error) { return update.Apply(large) }
	Start(runner.Lane(), "", job, func(_ doc.Outcome, err error) { got = err })
	runner.Settle()
	if !strings.Contains(fmt.Sprint(got), "internal error (boom)") {
		t.Errorf("got %v", got)
	}
}
