package migrate

import (
	"fmt"
	"sync"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/note"
)

// maxPrinted bounds the lines that one run of a script keeps.
const maxPrinted = 50

// printed collects what a script prints. The lines are shown as warnings, which every front end and report handles.
type printed struct {
	mu    sync.Mutex // convert's function may print from several goroutines
	lines []note.Problem
}

func (p *printed) add(thread *starlark.Thread, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.lines) == maxPrinted {
		return
	}
	where := "the profile"
	for _, frame := range thread.CallStack() {
		if frame.Pos.Line > 0 {
			where = fmt.Sprintf("%s:%d", frame.Pos.Filename(), frame.Pos.Line)
		}
	}
	p.lines = append(p.lines, note.Problem{
		Severity: note.Warning,
		Message:  fmt.Sprintf("%s printed: %.1000s", where, text),
		Rule:     where,
	})
}
