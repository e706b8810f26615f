package table

import (
	"context"
	"iter"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor/bulk"
	"github.com/savewright/savewright/editor/table"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func (p *Pane) commands() []shell.Command {
	canEdit := p.host.View.CanEdit
	canChange := func() bool { return canEdit() && p.grid.Column() != table.KeyColumn }
	return []shell.Command{
		{Label: "Edit value", Shortcut: shell.Bare(fyne.KeyReturn), Do: p.Edit, Enabled: canChange},
		{Label: p.change.Text, Shortcut: shell.ShiftKey(fyne.KeyE), Do: p.AskChange, Enabled: canChange},
		{Label: "Sort by this column", Do: func() { p.sortBy(p.grid.Column()) }},
		{},
		{Label: "Copy", Shortcut: &fyne.ShortcutCopy{}, Do: p.Copy},
		{Label: "Copy whole rows", Do: func() { p.values.Copy(p.selected(table.KeyColumn), nil) }},
		{Label: "Select all", Shortcut: &fyne.ShortcutSelectAll{}, Do: p.SelectAll},
		{Label: "Delete rows", Shortcut: shell.Bare(fyne.KeyDelete), Do: p.Delete, Enabled: canEdit},
		{},
		{Label: "Show under Data", Do: p.showInData},
	}
}

func (p *Pane) key(key fyne.KeyName, _ bool) bool {
	switch key {
	case fyne.KeyDelete:
		p.Delete()
	case fyne.KeyF2:
		p.Edit()
	case fyne.KeySpace:
		p.sortBy(p.grid.Column())
	default:
		return false
	}
	return true
}

// current returns the row that the keyboard is on, or nil.
func (p *Pane) current() *row {
	r, _ := p.grid.Selected().(*row)
	return r
}

// selected returns a column's values in the selected rows, of which there must be one.
func (p *Pane) selected(column int) bulk.Targets {
	return p.current().table.Targets(numbersOf(p.grid.Selection()), column)
}

func numbersOf(selection tree.Selection) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := range selection.Nodes() {
			if !yield(n.(*row).number) {
				return
			}
		}
	}
}

// Edit edits the current cell, or the current column of several selected rows.
func (p *Pane) Edit() {
	column := p.grid.Column()
	switch {
	case p.current() == nil:
	case column == table.KeyColumn:
		p.showInData()
	case p.grid.Selection().Len() > 1:
		p.AskChange()
	case p.values.Ready():
		cell := p.current().table.Cell(p.current().number, column)
		if cell.Path == nil {
			p.host.Say("This item has no place for that field. Edit it under Data.")
			return
		}
		p.values.Edit(cell.Path, cell.Value, column)
	}
}

// changeTitle says what AskChange would change.
func (p *Pane) changeTitle() string {
	rows := look.Count(len(p.shown.rows), "row")
	if selected := p.grid.Selection().Len(); selected > 1 {
		rows = look.Count(selected, "selected row")
	}
	const titleWidth = 110
	title, _ := look.Text(p.shown.table.Columns[p.grid.Column()].Title).Fit(titleWidth)
	return "Change " + title + " in " + rows
}

// AskChange changes the current column in the selected rows if they are several, or else in all that are shown.
func (p *Pane) AskChange() {
	column := p.grid.Column()
	switch {
	case !p.values.Ready() || !p.HasRows():
	case column == table.KeyColumn:
		p.host.Say("Click a cell of the column to change first.")
	case p.grid.Selection().Len() > 1:
		p.values.AskChange(p.changeTitle(), p.selected(column))
	default:
		p.values.AskChange(p.changeTitle(), p.shown.table.Targets(slices.Values(p.shown.rows), column))
	}
}

// Copy copies the current column of the selected rows.
func (p *Pane) Copy() {
	if p.current() != nil {
		p.values.Copy(p.selected(p.grid.Column()), nil)
	}
}

// Delete removes the selected rows.
func (p *Pane) Delete() {
	if p.current() == nil || p.host.Fail("Nothing was deleted", p.current().table.CheckDelete()) {
		return
	}
	p.values.Delete(p.selected(table.KeyColumn))
}

// SelectAll selects every row that is shown.
func (p *Pane) SelectAll() { p.grid.SelectAll() }

func (p *Pane) showInData() {
	r := p.current()
	cell := r.table.Cell(r.number, p.grid.Column())
	if cell.Path == nil {
		cell = r.table.Cell(r.number, table.KeyColumn)
	}
	p.host.Reveal(cell.Path)
}

func (p *Pane) exportCSV() {
	host := p.host
	if p.loading.Busy() || host.Changing.Busy() {
		host.Say("The rows are still being worked out. Try again in a moment.")
		return
	}
	s := p.shown
	suggested := disk.WithoutExtension(host.View.Path) + " table.csv"
	host.PickDestination("Export the rows that are shown", suggested, func(path string) {
		write := func(ctx context.Context) error { return s.table.Export(ctx, host.Workspace, s.rows, path) }
		work.Run(host.Runner.Lane(), "Exporting", write, func(err error) {
			if !host.Fail("Nothing was written", err) {
				host.Say("Wrote " + look.Count(len(s.rows), "row") + " to " + path)
			}
		})
	})
}
