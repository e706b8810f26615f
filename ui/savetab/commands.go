package savetab

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/tree"
)

// searchable is a pane with rows to search. searchBar is nil while it shows none.
type searchable interface {
	searchBar() *searchBar
}

// searchInView returns the search of the pane in view, or nil.
func (t *Tab) searchInView() *searchBar {
	if inView, ok := t.panes[t.inView].(searchable); ok {
		return inView.searchBar()
	}
	return nil
}

// searchOrData is searchInView, except that it turns to Data from a pane with nothing to search.
func (t *Tab) searchOrData() *searchBar {
	if search := t.searchInView(); search != nil {
		return search
	}
	t.turnTo(pane.Data)
	return t.data.search
}

// Rows returns the main list of the pane in view, or nil if it has none to search.
func (t *Tab) Rows() *tree.View {
	if search := t.searchInView(); search != nil {
		return search.target.rows
	}
	return nil
}

// Find puts the keyboard in the search field.
func (t *Tab) Find() { t.searchOrData().openPlain() }

// Query is Find for a gjson query.
func (t *Tab) Query() { t.searchOrData().open(editor.ByQuery) }

// GoToPath asks for a path to show under Data.
func (t *Tab) GoToPath() {
	t.turnTo(pane.Data)
	t.data.search.open(editor.ByPath)
}

// NextHit goes to the next hit or change, or with -1 to the previous one.
func (t *Tab) NextHit(by int) {
	if search := t.searchInView(); search != nil {
		search.stepHitOrChange(by)
	}
}

// NextStep selects the next step of the migration, or with -1 the previous one.
func (t *Tab) NextStep(by int) { t.sidebar.path.Select(t.sidebar.path.SelectedRow() + by) }

// CollapseAll closes every row of the pane in view.
func (t *Tab) CollapseAll() {
	if rows := t.Rows(); rows != nil {
		rows.CollapseAll()
	}
}

// CompareWithFile asks for a file to compare the save with.
func (t *Tab) CompareWithFile() { t.compare.pick() }

// CanTakeOther reports whether a difference is selected under Compare.
func (t *Tab) CanTakeOther() bool { return t.inView == pane.Compare && t.compare.canTake() }

// TakeOther makes the selected difference an edit of this save.
func (t *Tab) TakeOther() { t.compare.takeSelected() }

// MigrateInMemory applies the migration as an edit.
func (t *Tab) MigrateInMemory() { migrateInMemory(t.host) }

// Repair opens the repair tab for a save that opens, but has chat text above its JSON.
func (t *Tab) Repair() {
	t.window.Repairs.Open(repairtab.DamagedSave{Path: t.View.Path, Options: t.View.Options()})
}
