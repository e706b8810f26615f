package editor

import (
	"context"

	"github.com/savewright/savewright/model/doc"
)

// Revisions returns each revision that the write saved, after one that only holds the document they start from.
func (w *PastWrite) Revisions() []Revision { return w.revisions }

// WrittenSince returns the view as if its writes had begun at an earlier document, such as a backup's. What led from
// there to the file that was opened counts as one more write.
func (v *View) WrittenSince(ctx context.Context, earlier doc.Document) *View {
	writes := v.Writes()
	opened := v.OnDisk
	if len(writes) > 0 {
		opened = writes[0].before
	}
	for _, w := range writes {
		if w.before.SameBytes(earlier) {
			return v
		}
	}
	if opened.SameBytes(earlier) {
		return v
	}
	st := v.state
	st.wrote = &PastWrite{
		before:    earlier,
		After:     opened,
		revisions: []Revision{{Document: earlier}, {Document: opened}},
	}
	for _, w := range writes {
		later := *w
		later.previous = st.wrote
		st.wrote = &later
	}
	return newView(ctx, st)
}
