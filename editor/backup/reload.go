package backup

import (
	"context"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
)

// Restored is a restore that was written.
type Restored struct {
	store.Written
	ReloadErr error // why the open save could not follow it, as when the backup is damaged
}

// CommitAndReload is Commit for a file that is open as save, which then holds the backup.
func (p *PendingRestore) CommitAndReload(ctx context.Context, save *editor.Save, acceptLoss bool) (Restored, error) {
	var restored Restored
	committed := false
	err := save.ReloadAfter(ctx, func() (err error) {
		restored.Written, err = p.Commit(ctx, acceptLoss)
		committed = err == nil
		return err
	})
	if !committed {
		return restored, err
	}
	restored.ReloadErr = err
	return restored, nil
}
