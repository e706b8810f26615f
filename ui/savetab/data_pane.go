package savetab

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// dataPane is the save as a tree that can be searched and edited.
type dataPane struct {
	host   *pane.Host
	box    *fyne.Container
	tree   *tree.View
	search *searchBar
	path   *look.Label

	maskInReports func(doc.Path)

	migrationNotice   *fyne.Container // says that a migration is pending
	edit, add, remove *look.Button

	shown             *editor.View
	marks             *editor.Marks
	marked            map[*tree.Data]bool // what marks said, since rows are drawn far more often than they change
	marking, checking *work.Lane
}

func newDataPane(host *pane.Host, maskInReports func(doc.Path)) *dataPane {
	runner := host.Runner
	d := &dataPane{
		host:          host,
		tree:          tree.New(runner, tree.DataColumns()...),
		path:          look.Line(),
		maskInReports: maskInReports,
		marking:       runner.Lane(),
		checking:      runner.Lane(),
	}
	d.tree.Decorate = d.mark
	d.tree.Gutter = true
	d.tree.Placeholder = "There is nothing in this save."
	d.tree.Unfold = wrapsTheSave
	d.tree.OnSelect = func(tree.Node) {
		d.showSelection()
		host.Update()
	}
	d.tree.OnActivate = d.activate
	d.tree.OnKey = d.key
	d.tree.OnMenu = func(tree.Node) []*fyne.MenuItem { return host.Items(d.commands()...) }
	target := searchTarget{content: d.tree, rows: d.tree, finder: d.finder, reveal: d.revealHit}
	d.search = newSearchBar(host.Shell, target)

	d.edit = look.Tool("Edit", nil, d.editValue)
	d.add = look.Tool("Add…", nil, d.askAdd)
	d.remove = look.Tool("Delete", nil, d.delete)
	var more *look.Button
	more = look.Tool("More…", nil, func() { host.DropDown(more, d.commands()...) })
	footer := look.Column(0, look.Rule(), look.Pad(10, 1, look.Lead(2, d.path, d.edit, d.add, d.remove, more)))
	d.migrationNotice = look.Strip(look.Lead(
		8,
		look.Line(look.Faint("This is the save before migration.")),
		look.Tool("Edit the migrated save instead", nil, func() { migrateInMemory(host) }),
	))
	d.box = look.Grow(look.Column(0, d.migrationNotice, d.search.box, footer), d.search.box)
	return d
}

// wrapsTheSave reports whether a row is a top-level object that holds nearly all of the save. Such a row starts open.
func wrapsTheSave(n tree.Node) bool {
	data, ok := n.(*tree.Data)
	if !ok || data.Parent.Parent != nil {
		return false
	}
	return data.Value.Size() > data.Parent.Value.Size()*9/10 && data.Value.Kind() == doc.Object
}

func (d *dataPane) Content() fyne.CanvasObject { return d.box }

func (d *dataPane) Focus() {
	if d.tree.Len() == 0 && !d.tree.Loading() { // reading it may have been cancelled
		d.shown = nil
		d.Update()
	}
	look.Focus(d.tree)
}

func (d *dataPane) Update() {
	view := d.host.View
	pending := view.CanMigrate() && d.host.MigrationErr() == nil
	if pending != d.migrationNotice.Visible() {
		look.Show(d.migrationNotice, pending)
		look.Arrange(d.box)
	}
	if d.shown == view {
		return
	}
	d.shown = view
	d.tree.SetRoot(tree.NewData(view.Document.Root))
	d.search.run(false)
	d.showSelection()
	work.Start(d.marking, "", view.Marks, func(marks *editor.Marks, _ error) {
		d.marks = marks
		d.marked = map[*tree.Data]bool{}
		d.tree.Refresh()
		d.showSelection()
	})
}

func (d *dataPane) mark(n tree.Node, row tree.Row) tree.Row {
	if data, ok := n.(*tree.Data); ok && d.isEdited(data) {
		row.Sign = look.Dot
		if !data.Value.IsContainer() {
			row.Tint = look.Accent
			row.Cells = append(slices.Clip(row.Cells[:2]), tree.Cell{look.Text("edited").In(look.Accent)})
		}
	}
	return row
}

func (d *dataPane) isEdited(data *tree.Data) bool {
	if d.marks == nil || !d.shown.Dirty {
		return false
	}
	edited, known := d.marked[data]
	if !known {
		edited = d.marks.Edited(data.Path(), data.Value)
		d.marked[data] = edited
	}
	return edited
}

func (d *dataPane) finder() finder {
	root := d.host.View.Document.Root
	return func(ctx context.Context, s editor.Search) (editor.Hits, error) { return s.Run(ctx, root) }
}

func (d *dataPane) revealHit(hit editor.Hit) { d.reveal(hit.Path) }

func (d *dataPane) reveal(path doc.Path) { d.tree.Reveal(tree.To(path)) }

// selected returns the selected value, or nil if there is none or a range is selected.
func (d *dataPane) selected() *tree.Data {
	data, _ := d.tree.Selected().(*tree.Data)
	return data
}

func (d *dataPane) showSelection() {
	data := d.selected()
	if data == nil {
		d.path.Set(look.Faint("Select a row to see its path."))
	} else {
		d.path.Set(look.Place(data.Path().String()).In(look.Muted))
	}
	look.Enable(d.edit, data != nil && d.host.View.CanEdit())
	look.Enable(d.remove, data != nil && d.host.View.CanEdit())
	look.Enable(d.add, d.host.View.CanEdit())
}

// target returns the row for an edit to act on, or nil after saying why there is none.
func (d *dataPane) target() *tree.Data {
	d.tree.LeaveEdit()
	host := d.host
	switch {
	case !host.View.CanEdit():
		host.Say("This save is read-only.")
	case host.Changing.Busy() || d.tree.Loading(): // the rows on screen may have moved
		host.Say("The last change is still being made. Try again in a moment.")
	default:
		return d.selected()
	}
	return nil
}

func (d *dataPane) activate(n tree.Node, column int) {
	data, _ := n.(*tree.Data)
	switch {
	case n.Branch():
		d.tree.Toggle()
	case column == 0 && data.IsMember():
		d.rename()
	case data.Value.IsContainer():
		d.askAdd()
	default:
		d.editValue()
	}
}

func (d *dataPane) key(key fyne.KeyName, shift bool) bool {
	switch key {
	case fyne.KeyF2:
		d.rename()
	case fyne.KeyDelete:
		d.delete()
	case fyne.KeyInsert:
		d.askAdd()
	case fyne.KeyF3:
		if shift {
			d.search.step(-1)
		} else {
			d.search.step(1)
		}
	default:
		return false
	}
	return true
}

func migrateInMemory(host *pane.Host) {
	host.Apply(editor.Migrate("Migrate to "+host.View.Target.Title), func() {
		host.Say("Migrated in memory only. Nothing is written until you save.")
	})
}

func (d *dataPane) IsEditing() bool { return d.tree.Editing() != nil }
func (d *dataPane) KeepEdit()       { d.tree.LeaveEdit() }
func (d *dataPane) DropEdit()       { d.tree.EndEdit() }

func (d *dataPane) searchBar() *searchBar { return d.search }

func (d *dataPane) Close() {
	d.marking.Stop()
	d.checking.Stop()
	d.search.release()
	d.shown = nil
	d.marks = nil
	clear(d.marked)
	d.tree.Clear()
}
