package batch

import (
	"context"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/model/doc"
)

// HistoryOptions say which value to follow through the snapshots.
type HistoryOptions struct {
	// The value is at Path in Anchor, which is either side of any snapshot. Elsewhere it is followed through its lists.
	Anchor doc.Document
	Path   doc.Path
	// Show, if set, decides whether the value at a path of a snapshot may be shown.
	Show func(d doc.Document, path doc.Path) bool
}

// History returns what one value is in each snapshot of run A, and of run B. It holds one pair at a time.
func (t *Timeline) History(ctx context.Context, options HistoryOptions) ([]series.Series, error) {
	runs := []series.Series{{Name: "A"}, {Name: "B"}}
	for _, s := range t.Snapshots {
		var sides [2]doc.Document
		if c, err := t.Compare(ctx, s); err == nil { // one that does not open is a gap
			sides = [2]doc.Document{c.Before, c.After}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for i, d := range sides {
			runs[i].Points = append(runs[i].Points, series.NewPoint(s.Name, options.valueIn(ctx, d)))
		}
	}
	return runs, nil
}

func (o HistoryOptions) valueIn(ctx context.Context, d doc.Document) doc.Value {
	path, exists := series.PlaceIn(ctx, d.Root, o.Anchor.Root, o.Path)
	if !exists || !d.Root.Exists() || o.Show != nil && !o.Show(d, path) {
		return doc.Value{}
	}
	return d.Get(path)
}

// View returns a snapshot as one save, in which run A is what is on disk and run B its unsaved edits.
func (t *Timeline) View(ctx context.Context, s *Snapshot) (*editor.View, error) {
	c, err := t.Compare(ctx, s)
	if err != nil {
		return nil, err
	}
	save, err := t.workspace.Open(ctx, s.a.Path, t.options.Options)
	if err != nil {
		return nil, err
	}
	return save.View().WithDocuments(ctx, c.Before, c.After), nil
}

// Ignored returns the paths that the comparison leaves out.
func (t *Timeline) Ignored() []doc.Path { return t.options.Ignore }
