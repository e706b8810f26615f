package ui

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/tree"
)

// release lets go of the documents. The toolkit's caches keep a closed tab's widgets, and through them the tab.
func (t *saveTab) release() {
	t.save = editor.Closed()
	t.view, t.preview, t.wrote = t.save.View(), nil, nil
	t.sidebar.view, t.sidebar.preview = t.view, nil
	t.migration.shown, t.migration.subjects = migrationKey{}, nil
	t.data.shown, t.data.marks = t.view, nil
	clear(t.data.marked)
	t.problems.shownView, t.problems.shownCheck = t.view, nil
	t.compare.other, t.compare.compared, t.compare.comparison = nil, comparisonKey{}, nil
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
