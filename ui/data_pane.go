package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// dataPane is the save as a tree that can be searched and edited.
type dataPane struct {
	tab    *saveTab
	box    *fyne.Container
	tree   *tree.View
	search *searchBar
	path   *look.Label

	before            *fyne.Container // says that a migration is pending
	edit, add, remove *look.Button

	shown             *editor.View
	marks             *editor.Marks
	marked            map[*tree.Data]bool // what marks said, since rows are drawn far more often than they change
	marking, checking *work.Lane
}

func newDataPane(t *saveTab) *dataPane {
	runner := t.app.Runner
	d := &dataPane{tab: t, tree: tree.New(runner, tree.DataColumns()...), path: look.Line(), marking: runner.Lane(), checking: runner.Lane()}
	d.tree.Gutter, d.tree.Decorate, d.tree.Placeholder = true, d.mark, "There is nothing in this save."
	d.tree.Unfold = func(n tree.Node) bool { // a lone wrapper around everything hides nothing worth a click
		data, ok := n.(*tree.Data)
		return ok && data.Parent.Parent == nil && data.Value.Size() > data.Parent.Value.Size()*9/10 && data.Value.Kind() == doc.Object
	}
	d.tree.OnSelect = func(tree.Node) {
		d.showSelection()
		t.app.Update()
	}
	d.tree.OnActivate, d.tree.OnKey = d.activate, d.key
	d.tree.OnMenu = func(tree.Node) []*fyne.MenuItem { return t.app.Items(t.app.rowCommands()...) }
	d.search = newSearchBar(d)

	d.edit, d.add, d.remove = look.Tool("Edit", nil, d.editValue), look.Tool("Add…", nil, d.askAdd), look.Tool("Delete", nil, d.delete)
	var more *look.Button
	more = look.Tool("More…", nil, func() { look.DropDown(more, t.app.Items(t.app.rowCommands()...)...) })
	footer := look.Column(0, look.Rule(), look.Pad(10, 1, look.Lead(2, d.path, d.edit, d.add, d.remove, more)))
	d.before = look.Strip(look.Lead(8, look.Line(look.Faint("This is the save before migration.")), look.Tool("Edit the migrated save instead", nil, t.migrateInMemory)))
	results := 0.68
	d.search.split = look.Split(true, &results, d.tree, d.search.results)
	d.box = look.Grow(look.Column(0, d.before, d.search.box, d.search.split, footer), d.search.split)
	return d
}

func (t *saveTab) migrateInMemory() {
	t.apply(editor.Migrate("Migrate to "+t.view.Target.Title), func() { t.app.Say("Migrated in memory only. Nothing is written until you save.") })
}

func (d *dataPane) content() fyne.CanvasObject { return d.box }

func (d *dataPane) focus() {
	if d.tree.Len() == 0 && !d.tree.Loading() { // reading it may have been cancelled
		d.shown = nil
		d.update()
	}
	look.Focus(d.tree)
}

func (d *dataPane) update() {
	view := d.tab.view
	if pending := d.tab.canMigrate() && d.tab.failure() == nil; pending != d.before.Visible() {
		look.Show(d.before, pending)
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
		d.marks, d.marked = marks, map[*tree.Data]bool{}
		d.tree.Refresh()
		d.showSelection()
	})
}

func (d *dataPane) mark(n tree.Node, row tree.Row) tree.Row {
	if data, ok := n.(*tree.Data); ok && d.isEdited(data) {
		row.Sign = look.Dot
		if !data.Value.IsContainer() {
			row.Tint, row.Cells = look.Accent, append(slices.Clip(row.Cells[:2]), tree.Cell{look.Text("edited").In(look.Accent)})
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
		d.path.Set(pathSpan(data.Path()).In(look.Muted))
	}
	look.Enable(d.edit, data != nil && d.tab.canEdit())
	look.Enable(d.remove, data != nil && d.tab.canEdit())
	look.Enable(d.add, d.tab.canEdit())
}

// target returns the row for an edit to act on, or nil after saying why there is none.
func (d *dataPane) target() *tree.Data {
	d.tree.LeaveEdit()
	switch t := d.tab; {
	case !t.canEdit():
		t.app.Say("This save is read-only.")
	case t.changing.Busy() || d.tree.Loading(): // the rows on screen may have moved
		t.app.Say("The last change is still being made. Try again in a moment.")
	default:
		return d.selected()
	}
	return nil
}

func (d *dataPane) activate(n tree.Node, column int) {
	switch data, _ := n.(*tree.Data); {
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

func (d *dataPane) delete() {
	if data := d.target(); data != nil {
		d.tab.apply(editor.Delete(data.Path()), func() { d.tab.app.Say("Deleted " + data.Path().String() + ". Undo brings it back.") })
	}
}

func (d *dataPane) duplicate() {
	if data := d.target(); data != nil {
		d.tab.apply(editor.Duplicate(data.Path()), func() { d.revealSibling(data, 1) })
	}
}

func (d *dataPane) move(by int) {
	if data := d.target(); data != nil && data.Position+by >= 0 {
		d.tab.apply(editor.Reorder(data.Path(), by), func() { d.revealSibling(data, by) })
	}
}

func (d *dataPane) revealSibling(data *tree.Data, offset int) {
	d.revealChild(data.Parent.Path(), data.Position+offset)
}

func (d *dataPane) revealChild(parent doc.Path, position int) {
	d.tree.Reveal(tree.ToEntry(parent, position))
}

func (d *dataPane) copyPath() {
	if data := d.selected(); data != nil {
		d.tab.app.Copy("Copied the path.", data.Path().String())
	}
}

func (d *dataPane) copyValue(then func()) {
	data := d.selected()
	if data == nil {
		return
	}
	work.Quick(d.checking, "Copying", func(context.Context) (string, error) { return data.Value.Pretty(), nil }, func(text string, _ error) {
		d.tab.app.Copy("Copied as JSON.", text)
		if then != nil && d.selected() == data {
			then()
		}
	})
}

// paste replaces the selected value. Onto text, what is not JSON text is taken as it is.
func (d *dataPane) paste() {
	data := d.target()
	if data == nil {
		return
	}
	text, view := fyne.CurrentApp().Clipboard().Content(), d.tab.view
	work.Quick(d.checking, "Pasting", func(ctx context.Context) (input, error) {
		in, err := readInput(ctx, view, data.Path(), text, doc.Missing)
		if data.Value.Kind() == doc.String && in.value.Kind() != doc.String {
			return readInput(ctx, view, data.Path(), text, doc.String)
		}
		return in, err
	}, func(in input, err error) {
		if !d.tab.app.Fail("The clipboard cannot be pasted here", err) {
			d.tab.apply(editor.Set(data.Path(), in.value), func() { d.tab.app.Say("Pasted. " + in.caution) })
		}
	})
}

// rowCommands act on the selected row of the Data pane in front. They are in the Edit menu and the row's own.
func (a *App) rowCommands() []shell.Command {
	row := func(label string, shortcut fyne.Shortcut, edits bool, do func(*dataPane)) shell.Command {
		return shell.Command{Label: label, Shortcut: shortcut, Do: func() { do(a.current().data) }, Enabled: func() bool {
			t := a.current()
			return t != nil && t.pane() == t.data && t.data.selected() != nil && (!edits || t.canEdit())
		}}
	}
	return []shell.Command{
		row("Edit value", shell.Bare(fyne.KeyReturn), true, (*dataPane).editValue),
		row("Edit as JSON…", shell.Key(fyne.KeyE), true, (*dataPane).editAsJSON),
		row("Rename", shell.Bare(fyne.KeyF2), true, (*dataPane).rename),
		row("Set every match…", shell.ShiftKey(fyne.KeyE), true, (*dataPane).askSetAll),
		{},
		row("Cut", &fyne.ShortcutCut{}, true, func(d *dataPane) { d.copyValue(d.delete) }),
		row("Copy", &fyne.ShortcutCopy{}, false, func(d *dataPane) { d.copyValue(nil) }),
		row("Copy path", shell.ShiftKey(fyne.KeyC), false, (*dataPane).copyPath),
		row("Paste over", &fyne.ShortcutPaste{}, true, (*dataPane).paste),
		row("Paste as new…", shell.ShiftKey(fyne.KeyV), true, (*dataPane).pasteAsNew),
		{},
		row("Add…", shell.Key(fyne.KeyN), true, (*dataPane).askAdd),
		row("Duplicate", shell.Key(fyne.KeyD), true, (*dataPane).duplicate),
		row("Move up", shell.AltKey(fyne.KeyUp), true, func(d *dataPane) { d.move(-1) }),
		row("Move down", shell.AltKey(fyne.KeyDown), true, func(d *dataPane) { d.move(1) }),
		row("Delete", shell.Bare(fyne.KeyDelete), true, (*dataPane).delete),
		{},
		row("Mask in reports", nil, false, func(d *dataPane) { d.tab.maskInReports(d.selected().Path()) }),
	}
}
