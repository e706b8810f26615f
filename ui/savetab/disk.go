package savetab

import (
	"context"
	"log"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/backups"
	"github.com/savewright/savewright/ui/repairtab"
	"github.com/savewright/savewright/ui/work"
)

// watch follows the file on disk. It is called again when the save moves to another file.
func (t *Tab) watch() {
	if t.stopWatching != nil {
		t.stopWatching()
		t.watchPane().Stop()
	}
	var ctx context.Context
	ctx, t.stopWatching = context.WithCancel(context.Background())
	work.Run(t.window.Runner.Lane(), "", func(context.Context) error {
		return t.Save.Watch(ctx, func(state editor.DiskState) {
			t.window.Runner.Post(func() {
				if ctx.Err() == nil && (state != t.Disk || t.IsWatching()) {
					t.checkDisk()
				}
			})
		})
	}, func(err error) {
		if err != nil {
			log.Print(err) // a write still checks the file for itself
		}
	})
	if file := t.View.ProfileFile(); file != "" {
		t.window.WatchProfiles(ctx, file)
	}
}

// checkDisk looks at the file once the changes under way have ended. What the watcher saw may have been one of them.
func (t *Tab) checkDisk() {
	if t.mayFollow() {
		t.follow()
	}
	save := t.Save
	check := func(ctx context.Context) (editor.DiskState, error) { return save.DiskState(ctx), ctx.Err() }
	work.Queue(t.changing, "", check, func(state editor.DiskState, err error) {
		if err == nil {
			t.Disk = state
			t.render()
		}
	})
}

// Reload reads the file again. With replay, the unsaved edits are made again on it.
func (t *Tab) Reload(replay bool) {
	remark := "Reloaded."
	if replay {
		remark = "Reloaded, and your edits were made again. Nothing is written until you save."
	} else if t.View.Dirty {
		remark = "Reloaded. Undo brings your edits back."
	}
	t.reloadThen(replay, "", func() { t.window.Say(remark) })
}

// reloadThen reads the file again. writtenBy is the title of the write of ours that changed it, if one did.
func (t *Tab) reloadThen(replay bool, writtenBy string, done func()) {
	t.keepEdits()
	save := t.Save
	reload := func(ctx context.Context) error { return save.Reload(ctx, replay) }
	work.Run(t.changing, "Reloading", reload, func(err error) { t.showReloaded(err, writtenBy, done) })
}

func (t *Tab) showReloaded(err error, writtenBy string, done func()) {
	t.FileVersion++
	if failure.IsDamaged(err) {
		t.showDamaged(err, writtenBy)
		return
	}
	if err == nil {
		t.Disk = editor.DiskSame
		t.restoredDamaged = false
	}
	t.refresh()
	if !t.window.Fail("The save was not reloaded", err) {
		done()
	}
}

// showDamaged opens the repair of a file that no longer loads.
func (t *Tab) showDamaged(err error, writtenBy string) {
	ours := writtenBy != ""
	t.Disk = editor.DiskChanged
	t.restoredDamaged = t.restoredDamaged || ours
	t.refresh()
	t.window.Repairs.Open(repairtab.DamagedSave{
		Path:      t.View.Path,
		Options:   t.View.Options(),
		OpenErr:   err,
		WrittenBy: writtenBy,
	})
	// The tab may hold the last good copy, unless that was just backed up.
	if ours && !t.View.Dirty {
		t.window.Close(&t.Page)
	}
}

// ReloadWritten reads the file again after a repair or a restore, and reports that write.
func (t *Tab) ReloadWritten(written store.Written, title string) {
	t.reloadThen(false, title, func() { t.Announce(written, title) })
}

// ForBackups returns the save as a list of backups needs it.
func (t *Tab) ForBackups() *backups.OpenSave {
	return &backups.OpenSave{
		Save:     func() *editor.Save { return t.Save },
		Changing: t.changing,
		Compare: func(name string, earlier *editor.Save) {
			t.compare.use(&compareSource{name: name, earlier: true}, earlier)
		},
		ShowRestored: t.showRestored,
	}
}

func (t *Tab) showRestored(restored backup.Restored) {
	t.window.Repairs.CloseFor(t.View.Path)
	t.window.Show(&t.Page)
	announce := func() { t.Announce(restored.Written, backups.RestoredTitle) }
	t.showReloaded(restored.ReloadErr, backups.RestoredTitle, announce)
}
