package editor

import (
	"context"
	"slices"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// PastWrite is what a write of an open save did, for its reports.
type PastWrite struct {
	before, After doc.Document
	revisions     []Revision // as sinceSaved gave them
	previous      *PastWrite // nil for the first since the file was read
}

// recordWrite notes a write for the save's reports. It is called before the state takes the written document.
func (st *state) recordWrite(written doc.Document) {
	st.wrote = &PastWrite{before: st.onDisk, After: written, revisions: st.sinceSaved(), previous: st.wrote}
}

// Writes returns every write since the file was read, oldest first.
func (v *View) Writes() (writes []*PastWrite) {
	for w := v.state.wrote; w != nil; w = w.previous {
		writes = append(writes, w)
	}
	slices.Reverse(writes)
	return writes
}

// sinceSaved returns the unsaved revisions, after one that only holds the document they start from.
func (st *state) sinceSaved() []Revision {
	start := min(st.saved, st.current)
	return append([]Revision{{Document: st.history[start].Document}}, st.history[start+1:st.current+1]...)
}

// Effects returns those of the migrations and fixes that the write made.
func (w *PastWrite) Effects() (Effects []note.Note) {
	for _, r := range w.revisions {
		Effects = append(Effects, r.Effects...)
	}
	return Effects
}

// Written gathers the steps and effects of all writes.
func (v *View) Written() (steps []migrate.StepResult, effects []note.Note) {
	for _, w := range v.Writes() {
		effects = append(effects, w.Effects()...)
		for _, r := range w.revisions {
			steps = append(steps, r.Steps...)
		}
	}
	return steps, effects
}

// BeforeWrites is the view as if its writes were still unsaved. Masking it covers the old files' private values
// too, and follows them through the steps that were written.
func (v *View) BeforeWrites(ctx context.Context) *View {
	st := v.state
	writes := v.Writes()
	if len(writes) == 0 {
		return v
	}
	var history []Revision
	for _, w := range writes {
		history = append(history, w.revisions...)
	}
	st.history = append(history, st.sinceSaved()...)
	st.onDisk = writes[0].before
	st.saved = 0
	st.current = len(st.history) - 1
	return newView(ctx, st)
}

// Unsaved gathers what the revisions since the last write did.
func (v *View) Unsaved() Revision { return v.state.unsaved() }

// Revisions returns each unsaved revision, after one that only holds the document they start from.
func (v *View) Revisions() []Revision { return v.state.sinceSaved() }

// BeforeEdits is the document before the latest run of edits by hand, saved or not.
func (v *View) BeforeEdits() doc.Document {
	i := v.state.current
	for i > 0 && v.state.history[i].Steps == nil && v.state.history[i].edit.run != nil {
		i--
	}
	return v.state.history[i].Document
}

// HasEdits reports whether there are edits for StepFromEdits and FixFromEdits.
func (v *View) HasEdits() bool { return !v.BeforeEdits().SameBytes(v.Document) }
