package folders

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

func (t *folderTab) buildTable() {
	t.visible = []column{nameColumn}
	t.table = tree.NewList(t.Runner, nameColumn.Column)
	t.ticks = newTickStrip(t.table)
	t.table.Gutter = true
	t.table.Decorate = func(n tree.Node, row tree.Row) tree.Row {
		if r := rowOf(n); t.isTicked(r) {
			row.Sign = look.Symbol("☑", look.Accent)
		} else if canTick(r) {
			row.Sign = look.Symbol("☐", look.Muted)
		}
		return row
	}
	t.table.OnSelect = func(tree.Node) {
		t.showDetails()
		if t.ticks.tapping {
			t.toggle()
		}
	}
	t.table.OnActivate = func(tree.Node, int) {
		if t.ticks.tapping {
			t.toggle()
		} else {
			t.openSelected()
		}
	}
	t.table.OnKey = func(key fyne.KeyName, _ bool) bool {
		if key == fyne.KeySpace {
			t.toggle()
		}
		return key == fyne.KeySpace
	}
	t.table.OnHeader = func(i int) {
		key := t.visible[i].key
		t.descending = key == t.sortBy && !t.descending
		t.sortBy = key
		t.arrange()
	}
}

// filterChanged also drops the last write's message, so that the banner can count what is shown.
func (t *folderTab) filterChanged() {
	t.outcome = look.Message{}
	t.arrange()
}

// arrange filters and sorts the table.
func (t *folderTab) arrange() {
	t.applyFilter()
	t.visible = t.visibleColumns()
	var headings []tree.Column
	for _, c := range t.visible {
		if c.key == t.sortBy {
			t.sort(c)
			c.Title += t.arrow()
		}
		headings = append(headings, c.Column)
	}
	nodes := make([]tree.Node, len(t.shown))
	for i, r := range t.shown {
		nodes[i] = &saveRow{Item: tree.Item[*batch.Row]{ID: r.Path, Value: r}, columns: t.visible}
	}
	t.table.SetColumns(headings...)
	t.table.SetRows(nodes...)
	t.table.MarkFirstIfNone()
	t.showDetails()
	t.render()
}

func (t *folderTab) applyFilter() {
	filter := batch.ParseFilter(t.filter.Text)
	shown, err := filter.Apply(t.rows(), t.values)
	missing := filter.Missing(t.values)
	t.shown = shown
	switch {
	case len(t.rows()) == 0:
		t.table.Placeholder = ""
	case err != nil:
		t.table.Placeholder = err.Error() + "."
	case len(missing) > 0:
		t.table.Placeholder = "Press Enter to read " + strings.Join(missing, " and ") + " from each save."
	default:
		t.table.Placeholder = "No save matches the filter."
	}
}

func (t *folderTab) sort(by column) {
	if by.order != nil {
		slices.SortStableFunc(t.shown, by.order)
	}
	if t.descending {
		slices.Reverse(t.shown)
	}
}

func (t *folderTab) arrow() string {
	if t.descending {
		return " ↑"
	}
	return " ↓"
}

// canTick reports whether a save may be written at all.
func canTick(r *batch.Row) bool {
	return r.Opened() && r.Status != editor.StatusTooNew && r.Status != editor.StatusAmbiguous
}

func (t *folderTab) isTicked(r *batch.Row) bool { return canTick(r) && !t.unticked[r.Path] }

// selection is the ticked rows. One that the filter hides is never written.
func (t *folderTab) selection() []*batch.Row {
	return slices.DeleteFunc(slices.Clone(t.shown), func(r *batch.Row) bool { return !t.isTicked(r) })
}

func (t *folderTab) toggle() {
	if r := rowOf(t.table.Selected()); r != nil && canTick(r) {
		t.unticked[r.Path] = !t.unticked[r.Path]
		t.table.Refresh()
		t.render()
	}
}

func (t *folderTab) tickAll(on bool) {
	for _, r := range t.shown {
		t.unticked[r.Path] = !on
	}
	t.table.Refresh()
	t.render()
}
