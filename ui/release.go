package ui

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/tree"
)

// release lets go of the documents. The toolkit's caches keep a closed tab's widgets, and through them the tab.
func (t *saveTab) release() {
	t.save = editor.Closed()
	t.view = t.save.View()
	t.preview = nil
	t.wrote = nil
	t.sidebar.view = t.view
	t.sidebar.preview = nil
	t.migration.shown = migrationKey{}
	t.migration.subjects = nil
	t.data.shown = t.view
	t.data.marks = nil
	clear(t.data.marked)
	t.problems.shownView = t.view
	t.problems.shownCheck = nil
	t.compare.other = nil
	t.compare.compared = comparisonKey{}
	t.compare.comparison = nil
	t.migration.diff.Clear("")
	t.compare.diff.Clear("")
	for _, search := range []*searchBar{t.data.search, t.migration.search, t.compare.search} {
		search.release()
	}
	lists := []*tree.View{
		t.data.tree, t.problems.list, t.problems.quirks.list, t.migration.notes,
		t.sidebar.envelope, t.sidebar.domains, t.sidebar.path,
	}
	for _, list := range lists {
		list.Clear()
	}
}
