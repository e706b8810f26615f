package library

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// foundList is the saves in the folders that profiles declare.
type foundList struct {
	*Library
	list      *tree.View
	box       *fyne.Container
	lane      *work.Lane
	onResized func()
}

// FoundSaves returns a list for the welcome view, which is hidden until saves are found. resized is told when it
// changes.
func (l *Library) FoundSaves(resized func()) fyne.CanvasObject {
	f := &foundList{Library: l, lane: l.Runner.Lane(), onResized: resized}
	f.list = tree.NewList(
		l.Runner,
		tree.Column{Title: "FOUND ON THIS COMPUTER", Width: 250},
		tree.Column{Weight: 1},
		tree.Column{Width: 110},
	)
	f.list.FitRows = 5
	f.list.Links = true
	f.list.OnActivate = func(n tree.Node, _ int) { l.host.Open(n.Key(), store.Options{}) }
	l.found = f
	f.box = look.Framed(f.list)
	f.box.Hide()
	f.load()
	return f.box
}

// LookForSaves fills the list of FoundSaves again.
func (l *Library) LookForSaves() {
	if l.found != nil {
		l.found.load()
	}
}

func (f *foundList) load() {
	find := func(ctx context.Context) ([]*batch.Row, error) { return batch.FoundSaves(ctx, f.workspace) }
	work.Start(f.lane, "", find, func(saves []*batch.Row, _ error) {
		rows := make([]tree.Node, len(saves))
		for i, r := range saves {
			about := tree.Cell{look.Text(r.Game), look.Faint(look.Date(r.Modified))}
			rows[i] = &tree.Item[struct{}]{
				ID: r.Path,
				Shown: tree.Row{
					Cells: []tree.Cell{{look.Text(filepath.Base(r.Path)).In(look.Accent)}, about, stateCell(r)},
				},
			}
		}
		f.list.SetRows(rows...)
		look.Show(f.box, len(rows) > 0)
		f.onResized()
	})
}
