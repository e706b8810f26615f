package editor

import (
	"context"
	"slices"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
)

// lastWrite is what a write of an open save did, for its reports.
type lastWrite struct {
	before, after doc.Document
	revisions     []revision // as sinceSaved gave them
	previous      *lastWrite // nil for the first since the file was read
}

// recordWrite notes a write for the save's reports. It is called before the state takes the written document.
func (st *state) recordWrite(written doc.Document) {
	st.wrote = &lastWrite{before: st.onDisk, after: written, revisions: st.sinceSaved(), previous: st.wrote}
}

// writes returns every write since the file was read, oldest first.
func (st *state) writes() (writes []*lastWrite) {
	for w := st.wrote; w != nil; w = w.previous {
		writes = append(writes, w)
	}
	slices.Reverse(writes)
	return writes
}

// sinceSaved returns the unsaved revisions, after one that only holds the document they start from.
func (st *state) sinceSaved() []revision {
	start := min(st.saved, st.current)
	return append([]revision{{document: st.history[start].document}}, st.history[start+1:st.current+1]...)
}

func (w *lastWrite) effects() (effects []migrate.Effect) {
	for _, r := range w.revisions {
		effects = append(effects, r.effects...)
	}
	return effects
}

// written gathers the steps and effects of all writes.
func (st *state) written() (steps []migrate.Ran, effects []migrate.Effect) {
	for _, w := range st.writes() {
		effects = append(effects, w.effects()...)
		for _, r := range w.revisions {
			steps = append(steps, r.steps...)
		}
	}
	return steps, effects
}

// beforeWrites is the view as if its writes were still unsaved. Masking it covers the old files' private values
// too, and follows them through the steps that were written.
func (v *View) beforeWrites(ctx context.Context) *View {
	st := v.state
	writes := st.writes()
	if len(writes) == 0 {
		return v
	}
	var history []revision
	for _, w := range writes {
		history = append(history, w.revisions...)
	}
	st.history = append(history, st.sinceSaved()...)
	st.onDisk = writes[0].before
	st.saved = 0
	st.current = len(st.history) - 1
	return newView(ctx, st)
}

// versions returns each document of which a report may quote a value.
func (v *View) versions(real *Preview) []doc.Document {
	documents := []doc.Document{v.OnDisk, v.Document, real.After}
	for _, w := range v.state.writes() {
		documents = append(documents, w.after)
	}
	return slices.CompactFunc(documents, doc.Document.Identical)
}
