package editor

import (
	"context"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// mostMarks bounds the changes that Marks remembers one by one.
const mostMarks = 5000

// Marks tells which values differ from the file on disk.
type Marks struct {
	paths  map[string]bool
	onDisk doc.Value // set only if there were too many to remember
}

// UnsavedEffects returns those of the migrations and fixes that are applied and not yet written.
func (v *View) UnsavedEffects() []note.Note { return v.Unsaved().Effects }

// Marks compares the view with the file. Items are matched as in any diff, so deleting one does not mark those after
// it.
func (v *View) Marks(ctx context.Context) (*Marks, error) {
	m := &Marks{paths: map[string]bool{}}
	if !v.Dirty {
		return m, nil
	}
	err := Diff(v.OnDisk, v.Document, nil).Walk(ctx, func(n *diff.Node) bool {
		if n.After.Exists() {
			m.paths[n.AfterPath().String()] = true
		}
		return len(m.paths) < mostMarks
	})
	if len(m.paths) == mostMarks {
		m.onDisk = v.OnDisk.Root
	}
	return m, err
}

// Edited reports whether the value at a path, or anything in it, is not as the file has it.
func (m *Marks) Edited(path doc.Path, value doc.Value) bool {
	if m.onDisk.Exists() {
		return !doc.SameBytes(m.onDisk.Get(path), value)
	}
	return len(m.paths) > 0 && m.paths[path.String()]
}
