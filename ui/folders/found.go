package folders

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
	Host
	list      *tree.View
	box       *fyne.Container
	lane      *work.Lane
	onResized func()
}

// FoundSaves returns a list for the welcome view, which is hidden until saves are found. resized is told when it
// changes.
func (f *Folders) FoundSaves(resized func()) fyne.CanvasObject {
	saves := &foundList{Host: f.host, lane: f.host.Runner.Lane(), onResized: resized}
	saves.list = tree.NewList(
		f.host.Runner,
		tree.Column{Title: "FOUND ON THIS COMPUTER", Width: 250},
		tree.Column{Weight: 1},
		tree.Column{Width: 110},
	)
	saves.list.FitRows = 5
	saves.list.Links = true
	saves.list.OnActivate = func(n tree.Node, _ int) { f.host.OpenSave(n.Key(), store.Options{}) }
	f.found = saves
	saves.box = look.Framed(saves.list)
	saves.box.Hide()
	saves.load()
	return saves.box
}

// LookForSaves fills the list of FoundSaves again.
func (f *Folders) LookForSaves() {
	if f.found != nil {
		f.found.load()
	}
}

func (saves *foundList) load() {
	find := func(ctx context.Context) ([]*batch.Row, error) { return batch.FoundSaves(ctx, saves.Workspace) }
	work.Start(saves.lane, "", find, func(found []*batch.Row, _ error) {
		rows := make([]tree.Node, len(found))
		for i, r := range found {
			about := tree.Cell{look.Text(r.Game), look.Faint(look.Date(r.Modified))}
			rows[i] = &tree.Item[struct{}]{
				ID: r.Path,
				Shown: tree.Row{
					Cells: []tree.Cell{{look.Text(filepath.Base(r.Path)).In(look.Accent)}, about, stateCell(r)},
				},
			}
		}
		saves.list.SetRows(rows...)
		look.Show(saves.box, len(rows) > 0)
		saves.onResized()
	})
}
