package editor

import (
	"context"
	"fmt"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// ReportChanges is the first changes of a diff, and the count of all.
type ReportChanges struct {
	Counts diff.Counts    `json:"counts"`
	Listed []ReportChange `json:"changes"`
}

// ReportChange is one change. Its values are spelled as in the save, and cut short if long.
type ReportChange struct {
	Write  int          `json:"write,omitempty"` // from 1, if the save was written more than once
	Kind   string       `json:"kind"`
	Path   string       `json:"path"`
	Item   string       `json:"item,omitempty"` // the name of the list item that it is in
	From   string       `json:"from,omitempty"`
	Before string       `json:"before,omitempty"`
	After  string       `json:"after,omitempty"`
	Effect migrate.Kind `json:"effect,omitempty"`
}

func (r *Report) listChanges(ctx context.Context, real *Preview) error {
	twin, migrated := r.redaction.twin, r.redaction.preview
	onDisk, err := r.listWrites(ctx)
	if err != nil {
		return err
	}
	if r.Edits, err = r.changes(ctx, "unsaved edits", onDisk, twin.Document, r.view.Unsaved().effects); err != nil {
		return err
	}
	after := migrated.After
	if len(migrated.Steps) < len(real.Steps) {
		r.LeftOut = append(r.LeftOut, fmt.Sprintf("The changes of the last %d steps are not listed: they do not run on the masked values.", len(real.Steps)-len(migrated.Steps)))
	}
	if r.redaction.Learn(after) { // a step may have put a new value at a private path
		if after, err = r.redaction.Mask(after); err != nil {
			return err
		}
	}
	r.Changes, err = r.changes(ctx, "changes of the migration", twin.Document, after, migrated.Effects)
	return err
}

// listWrites lists the changes of each write in turn, and returns the masked document that is on disk after them.
func (r *Report) listWrites(ctx context.Context) (doc.Document, error) {
	onDisk := r.redaction.twin.OnDisk // the file before the first write
	writes := r.view.Writes()
	if len(writes) > 0 {
		r.Written = &ReportChanges{Listed: []ReportChange{}}
	}
	for i, w := range writes {
		after, err := r.redaction.Mask(w.after)
		if err != nil {
			return onDisk, err
		}
		found, err := r.changes(ctx, fmt.Sprintf("changes of write %d", i+1), onDisk, after, w.effects())
		if err != nil {
			return onDisk, err
		}
		for _, change := range found.Listed {
			if len(writes) > 1 {
				change.Write = i + 1
			}
			r.Written.Listed = append(r.Written.Listed, change)
		}
		r.Written.Counts.Added += found.Counts.Added
		r.Written.Counts.Removed += found.Counts.Removed
		r.Written.Counts.Changed += found.Counts.Changed
		r.Written.Counts.Moved += found.Counts.Moved
		r.Written.Counts.Respelled += found.Counts.Respelled
		r.Written.Counts.Reordered += found.Counts.Reordered
		onDisk = after
	}
	return onDisk, nil
}

func (r *Report) changes(ctx context.Context, what string, before, after doc.Document, effects []migrate.Effect) (ReportChanges, error) {
	found, alike, total := ReportChanges{Listed: []ReportChange{}}, map[uint64]int{}, 0
	if c := (Comparison{Before: before, After: after}); c.HeaderDiffers() {
		found.Counts.Changed, total = 1, 1
		found.Listed = append(found.Listed, ReportChange{Kind: diff.Changed.String(), Path: "(header)", Before: r.text(before.Lead), After: r.text(after.Lead)})
	}
	err := Diff(before, after, effects).Changes(ctx, func(n *diff.Node) bool {
		found.Counts.Add(n)
		if total++; len(found.Listed) < reportRows {
			field := n.Field()
			if alike[field]++; alike[field] <= reportAlike {
				found.Listed = append(found.Listed, r.change(n, effects))
			}
		}
		return true
	})
	if total > len(found.Listed) {
		r.LeftOut = append(r.LeftOut, fmt.Sprintf("%d of %d %s are not listed: a report lists up to %d, and up to %d for one field of a list. The counts cover all.",
			total-len(found.Listed), total, what, reportRows, reportAlike))
	}
	return found, err
}

func (r *Report) change(n *diff.Node, effects []migrate.Effect) ReportChange {
	c := ReportChange{Kind: n.Kind.String(), Path: r.path(n.Path()), From: r.path(n.MovedFrom()), Before: r.value(n.Before), After: r.value(n.After)}
	if e := Explain(n, effects); e != nil {
		c.Effect = e.Kind
	}
	for item := n; item.Parent != nil && c.Item == "" && r.lost == nil; item = item.Parent {
		if item.Segment().IsIndex() {
			c.Item = r.clip(diff.Label(item.Value()), reportValue)
		}
	}
	return c
}

func (r *Report) value(v doc.Value) string {
	if r.lost != nil && v.Exists() {
		return withheld
	}
	text := r.clip(display.Brief(v, reportText), reportValue)
	if v.Kind() == doc.String {
		return `"` + text + `"`
	}
	return text
}
