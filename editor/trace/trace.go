// Package trace explains one value of a migration: each step that added, moved, changed or removed it.
package trace

import (
	"context"
	"slices"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Event is what one step did to a value.
type Event struct {
	Step   string    `json:"step"`
	Title  string    `json:"title"`
	Kind   diff.Kind `json:"kind"`           // Added, Removed, Changed or Moved
	Path   doc.Path  `json:"path"`           // after the step; of a removed value, before it
	From   doc.Path  `json:"from,omitempty"` // if the step moved it, which it may have changed as well
	Before doc.Value `json:"before,omitzero"`
	After  doc.Value `json:"after,omitzero"`
	// Note is the step's note on the value, the lossy one if there are several. It is nil for a new generation.
	Note *note.Note `json:"note,omitempty"`

	Index int `json:"-"` // of the step
}

// Tracer follows values through the steps of a preview. It is safe for use from several goroutines.
type Tracer struct {
	steps []migrate.StepResult
	lists listDiffs
}

// New takes steps that have their documents, as those of View.Preview do.
func New(steps []migrate.StepResult) *Tracer { return &Tracer{steps: steps} }

// document returns the save after so many steps.
func (t *Tracer) document(done int) doc.Document {
	if done == 0 {
		return t.steps[0].Before
	}
	return t.steps[done-1].After
}

// Path returns the history of the value at a path of the migrated save. If that has none, it is the path as it last
// was before that, so a value can also be asked for by its old name. It is false if the save never had the path.
func (t *Tracer) Path(ctx context.Context, path doc.Path) (events []Event, found bool, err error) {
	for done := len(t.steps); done >= 0 && len(t.steps) > 0; done-- {
		if t.document(done).Get(path).Exists() {
			events, err = t.from(ctx, done, path)
			return events, true, err
		}
	}
	return nil, false, nil
}

// Row returns the history of a row of the diff across the steps from first up to end.
func (t *Tracer) Row(ctx context.Context, row *diff.Node, first, end int) ([]Event, error) {
	switch {
	case len(t.steps) == 0:
		return nil, nil
	case row.After.Exists():
		return t.from(ctx, end, row.AfterPath())
	}
	return t.from(ctx, first, row.BeforePath())
}

// from follows the value that is at a path after so many steps, back to the first and on to the last.
func (t *Tracer) from(ctx context.Context, done int, start doc.Path) ([]Event, error) {
	var events []Event
	path := start
	for i := done - 1; i >= 0 && path != nil; i-- {
		origin, err := t.cross(ctx, i, path, backward)
		if err != nil {
			return nil, err
		}
		events = t.appendEvent(events, i, origin, path)
		path = origin
	}
	slices.Reverse(events)
	path = start
	for i := done; i < len(t.steps) && path != nil; i++ {
		destination, err := t.cross(ctx, i, path, forward)
		if err != nil {
			return nil, err
		}
		events = t.appendEvent(events, i, path, destination)
		path = destination
	}
	return events, ctx.Err()
}

// appendEvent adds what a step did to the value that went from one path to another, if it did anything.
// A nil path is an item that its list lacks on that side.
func (t *Tracer) appendEvent(events []Event, i int, from, to doc.Path) []Event {
	step := t.steps[i]
	e := Event{Step: step.String(), Title: step.Title, Path: to, Index: i}
	if from != nil {
		e.Before = step.Before.Get(from)
	}
	if to != nil {
		e.After = step.After.Get(to)
	}
	// An item that only shifted in its list was not moved.
	if e.Before.Exists() && e.After.Exists() && !note.Destination(step.Effects, from).Matches(from) {
		e.From = from
	}
	switch {
	case !e.Before.Exists() && !e.After.Exists():
		return events
	case !e.Before.Exists():
		e.Kind = diff.Added
	case !e.After.Exists():
		e.Kind = diff.Removed
		e.Path = from
	case diff.Compare(e.Before, e.After, diff.Options{}).Differs():
		e.Kind = diff.Changed
	case e.From != nil:
		e.Kind = diff.Moved
	default:
		return events
	}
	e.Note = noteOn(step.Effects, from, to)
	return append(events, e)
}

// noteOn returns the note that says most about a value with these paths.
func noteOn(notes []note.Note, paths ...doc.Path) *note.Note {
	var best *note.Note
	bestRank := 0
	for i, n := range notes {
		rank := rankOf(n, paths)
		if rank > bestRank {
			best = &notes[i]
			bestRank = rank
		}
	}
	return best
}

// rankOf is higher for a note that names the value than for one on a part of it or on the defaults around it, and
// higher still for a lossy one. It is 0 for a note on something else.
func rankOf(n note.Note, paths []doc.Path) int {
	rank := 0
	for _, path := range paths {
		switch {
		case path == nil:
		case n.Path.Contains(path) && (n.Kind != note.Defaulted || len(n.Path) == len(path)):
			rank = 2
		case n.Path.Contains(path), len(n.Path) > len(path) && n.Path[:len(path)].Matches(path):
			rank = max(rank, 1)
		}
	}
	if rank > 0 && n.Kind.Lossy() {
		rank += 2
	}
	return rank
}
