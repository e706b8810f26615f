package savetab

import (
	"github.com/savewright/savewright/ui/backups"
	"github.com/savewright/savewright/ui/pane"
)

// backupsPane is the list of backups, kept in step with the tab's file.
type backupsPane struct {
	*backups.List
	state       *pane.State
	fileVersion int
}

func newBackupsPane(state *pane.State, host *backups.Host, owner *backups.OpenSave) *backupsPane {
	return &backupsPane{List: backups.NewList(host, state.View.Path, owner), state: state}
}

func (b *backupsPane) Update() {
	if b.fileVersion != b.state.FileVersion {
		b.fileVersion = b.state.FileVersion
		b.FileChanged(b.state.View.Path)
	}
	b.List.Update()
}
