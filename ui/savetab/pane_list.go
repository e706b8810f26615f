package savetab

import (
	"github.com/savewright/savewright/ui/overview"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/table"
	"github.com/savewright/savewright/ui/watch"
)

// paneKinds lists the panes in the order of their titles, and of Ctrl+1, Ctrl+2 and so on.
func paneKinds() []paneKind {
	return []paneKind{
		{name: pane.Overview, build: func(t *Tab) pane.Pane { return overview.New(t.host) }},
		{name: pane.Migration, build: func(t *Tab) pane.Pane { return newMigrationPane(t.host, t.showStep) }},
		{name: pane.Data, build: func(t *Tab) pane.Pane { return newDataPane(t) }},
		{name: table.Name, build: func(t *Tab) pane.Pane { return table.New(t.host) }},
		{name: pane.Changes, build: func(t *Tab) pane.Pane { return newChangesPane(t.host) }},
		{name: pane.Problems, build: func(t *Tab) pane.Pane { return newProblemsPane(t.host) }},
		{name: pane.Compare, build: func(t *Tab) pane.Pane { return newComparePane(t.host, t.window.OpenSaves) }},
		{name: pane.Backups, build: func(t *Tab) pane.Pane {
			return newBackupsPane(&t.State, t.window.Backups, t.ForBackups())
		}},
		{name: watch.Name, build: newWatchPane},
	}
}
