package editor

import (
	"context"
	"slices"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
)

// lastWrite is what the latest write of an open save did, for its reports.
type lastWrite struct {
	before, after doc.Document
	revisions     []revision // as sinceSaved gave them
}

// sinceSaved returns the unsaved revisions, after one that only holds the document they start from.
func (st *state) sinceSaved() []revision {
	start := min(st.saved, st.current)
	return append([]revision{{document: st.history[start].document}}, st.history[start+1:st.current+1]...)
}

// written gathers the steps and effects of the last write.
func (st *state) written() (steps []migrate.Ran, effects []migrate.Effect) {
	if st.wrote != nil {
		for _, r := range st.wrote.revisions {
			steps, effects = append(steps, r.steps...), append(effects, r.effects...)
		}
	}
	return steps, effects
}

// beforeLastWrite is the view as if that write were still unsaved. Masking it covers the old file's private values
// too, and follows them through the steps that were written.
func (v *View) beforeLastWrite(ctx context.Context) *View {
	st := v.state
	if st.wrote == nil {
		return v
	}
	st.history = slices.Concat(st.wrote.revisions, st.sinceSaved())
	st.onDisk, st.saved, st.current = st.wrote.before, 0, len(st.history)-1
	return newView(ctx, st)
}

// versions returns each document of which a report may quote a value.
func (v *View) versions(real *Preview) []doc.Document {
	documents := []doc.Document{v.OnDisk, v.Document, real.After}
	if v.state.wrote != nil {
		documents = append(documents, v.state.wrote.after)
	}
	return documents
}

// recordWrite notes a write for the save's reports. It is called before the state takes the written document.
func (st *state) recordWrite(written doc.Document) {
	st.wrote = &lastWrite{before: st.onDisk, after: written, revisions: st.sinceSaved()}
}
