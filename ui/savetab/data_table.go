package savetab

import (
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/table"
)

func (t *Tab) table() *table.Pane { return t.panes[table.Name].(*table.Pane) }

// showTable turns to Table, with the list that is at or around a path.
func (t *Tab) showTable(path doc.Path) {
	t.table().ShowAround(path)
	t.ShowPane(table.Name)
}

// FindOrFilter is Find, except that under Table it puts the keyboard in the filter.
func (t *Tab) FindOrFilter() {
	if t.inView != table.Name || !t.table().FocusFilter() {
		t.Find()
	}
}

// Replace asks what to find under Data, and what to put in its place.
func (t *Tab) Replace() {
	t.ShowPane(pane.Data)
	t.data.askReplace()
}
