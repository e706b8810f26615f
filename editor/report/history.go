package report

import (
	"context"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/trace"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/note"
)

// largestTraced is the largest save whose values get a history, which takes a copy of the save after every step.
const largestTraced = 32 << 20

// Event is what one step did to a value.
type Event struct {
	Step   string    `json:"step"`
	Kind   string    `json:"kind"`
	Path   string    `json:"path"`
	From   string    `json:"from,omitempty"`
	Before string    `json:"before,omitempty"`
	After  string    `json:"after,omitempty"`
	Effect note.Kind `json:"effect,omitempty"`
	Why    string    `json:"why,omitempty"`
}

// preview migrates a view, keeping the document of each step if the save is small enough to be traced.
func preview(ctx context.Context, v *editor.View) (*editor.Preview, error) {
	if v.Document.Size() > largestTraced {
		return v.PreviewResult(ctx)
	}
	return v.Preview(ctx, nil)
}

// addHistories names the steps of each change of the migration, and says what each did. The rows are those of its diff.
func (r *Report) addHistories(ctx context.Context, rows []*diff.Node) error {
	steps := r.redaction.preview.Steps
	if len(steps) == 0 {
		return nil
	}
	if !steps[0].Before.Root.Exists() {
		r.LeftOut = append(r.LeftOut, "The history of each value is not listed for a save over 32 MiB.")
		return nil
	}
	tracer := trace.New(steps)
	changes := r.Changes.Listed[len(r.Changes.Listed)-len(rows):] // a changed header comes first, and has no row
	for i, row := range rows {
		events, err := tracer.Row(ctx, row, 0, len(steps))
		if err != nil {
			return err
		}
		var names []string
		for _, e := range events {
			changes[i].History = append(changes[i].History, r.event(e))
			names = append(names, r.clip(e.Step, reportValue))
		}
		if len(names) > 3 {
			names = []string{names[0], "…", names[len(names)-1]}
		}
		changes[i].Step = strings.Join(names, ", ")
	}
	return nil
}

func (r *Report) event(e trace.Event) Event {
	listed := Event{
		Step:   r.clip(e.Step, reportValue),
		Kind:   e.Kind.String(),
		Path:   r.path(e.Path),
		From:   r.path(e.From),
		Before: r.text(r.value(e.Before)),
		After:  r.text(r.value(e.After)),
	}
	if e.Note != nil {
		listed.Effect = e.Note.Kind
		listed.Why = r.message(e.Note.Why, e.Note.Why)
	}
	return listed
}
