package ui

import (
	"context"
	"path/filepath"
	"strconv"

	"fyne.io/fyne/v2"
	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

const (
	dateLayout    = "2 Jan 2006 15:04:05"
	restoredTitle = "Restored the backup"
)

// backupsPane lists the backups of one path. The save may be open, or gone.
type backupsPane struct {
	app   *App
	path  string
	owner *saveTab // nil in a tab of its own
	stale bool

	box                            *fyne.Container
	list                           *tree.View
	total                          *look.Label
	compare, restore, show, delete *look.Button
	lane, previewing               *work.Lane

	backups []backup.Backup
	health  map[string]error // by file; missing until checked
}

func newBackupsPane(a *App, path string, owner *saveTab) *backupsPane {
	b := &backupsPane{
		app:    a,
		path:   path,
		owner:  owner,
		stale:  true,
		total:  look.Line(),
		lane:   a.Runner.Lane(),
		health: map[string]error{},
	}
	b.previewing = a.Runner.Lane()
	b.list = tree.New(a.Runner, tree.Column{Title: "Taken", Width: 176}, tree.Column{Title: "Just before", Weight: 1},
		tree.Column{Title: "Notes", Width: 60}, tree.Column{
			Title: "Size",
			Width: 76,
			Right: true,
		}, tree.Column{Title: "Health", Width: 104})
	b.list.OnSelect = func(tree.Node) { b.enable() }
	b.compare, b.restore = look.Tool("Compare", nil, b.compareSelected), look.NewButton("Restore…", nil, b.askRestore)
	if owner == nil {
		b.compare.Text = "Open"
	}
	b.show = look.Tool("Show in folder", nil, func() { a.ShowFolder(filepath.Dir(b.selected().File)) })
	b.delete = look.Tool("Delete…", nil, b.askDelete)
	b.box = look.Above(look.Strip(look.Lead(4, b.total, b.show, b.delete, b.compare, b.restore)), b.list)
	b.enable()
	return b
}

// openBackups shows a path's backups in a tab of their own.
func (a *App) openBackups(path string) {
	b := newBackupsPane(a, path, nil)
	a.Open(&shell.Tab{
		Title: "Backups of " + filepath.Base(path), Status: path, Content: b.box,
		OnClosed: b.close, OnShown: b.focus,
	})
}

// openAllBackups lists every save that has backups, since one that is gone cannot be opened to find them.
func (a *App) openAllBackups() {
	work.Start(a.Runner.Lane(), "Listing backups", func(context.Context) ([]disk.History, error) {
		return a.workspace.Home.Histories()
	},
		func(histories []disk.History, err error) {
			if a.Fail("The backups could not be listed", err) {
				return
			}
			list := a.newLinks("SAVES THAT HAVE BACKUPS", a.openBackups)
			list.FitRows = 0
			list.Placeholder = "There are none yet. One is made before every write."
			var rows []tree.Node
			var size int64
			for _, h := range histories {
				size += disk.TotalSize(h.Backups)
				rows = append(
					rows,
					linkRow(
						h.Save,
						filepath.Base(h.Save),
						look.Count(len(h.Backups), "backup")+"  ·  "+filepath.Dir(h.Save),
					),
				)
			}
			list.SetRows(rows...)
			a.Open(&shell.Tab{
				Title:   "All backups",
				Content: list,
				Status:  look.Bytes(size) + " in " + a.workspace.Home.BackupsDir(),
				OnShown: func() { look.Focus(list) },
			})
		})
}

func (b *backupsPane) close() {
	b.lane.Stop()
	b.previewing.Stop()
}

func (b *backupsPane) content() fyne.CanvasObject { return b.box }

func (b *backupsPane) focus() {
	b.stale = true
	b.update()
	look.Focus(b.list)
}

func (b *backupsPane) options() store.Options {
	if b.owner == nil {
		return store.Options{}
	}
	return b.owner.view.Options()
}

func (b *backupsPane) update() {
	if !b.stale {
		return
	}
	b.stale = false
	path := b.path
	work.Start(b.lane, "Listing backups", func(context.Context) ([]backup.Backup, error) {
		return backup.List(b.app.workspace, path)
	},
		func(backups []backup.Backup, err error) {
			b.backups = backups
			b.list.Placeholder = "There are no backups of this file yet. One is made before every write."
			if err != nil {
				b.list.Placeholder = shell.Explain(err)
			}
			b.render()
			b.checkNext()
		})
}

// checkNext reads one unchecked backup, and goes on until there is none.
func (b *backupsPane) checkNext() {
	for _, chosen := range b.backups {
		if _, checked := b.health[healthKey(chosen)]; checked {
			continue
		}
		options := b.options()
		work.Start(b.lane, "", func(ctx context.Context) (error, error) {
			return backup.Health(ctx, b.app.workspace, chosen, options), nil
		}, func(health, _ error) {
			b.health[healthKey(chosen)] = health
			b.render()
			b.checkNext()
		})
		return
	}
}

// healthKey includes the time, because a game writes its own backup again under the same name.
func healthKey(b backup.Backup) string { return b.File + b.Time.String() }

func (b *backupsPane) render() {
	var rows []tree.Node
	var size int64
	for _, backup := range b.backups {
		size += backup.Size
		rows = append(rows, b.row(backup))
	}
	b.list.SetRows(rows...)
	if b.list.Selected() == nil {
		b.list.Mark(0)
	}
	b.total.Set(look.Strong(look.Count(len(rows), "backup")), look.Faint(look.Bytes(size)+" in all"))
	b.enable()
}

func (b *backupsPane) row(chosen backup.Backup) tree.Node {
	row := &tree.Item[backup.Backup]{ID: chosen.ID, Value: chosen}
	health := tree.Cell{look.Faint("checking…")}
	if err, checked := b.health[healthKey(chosen)]; err != nil {
		health = tree.Cell{look.Sign(look.Bad), look.Text("damaged").In(look.Bad)}
		row.Shown.Detail = look.Sentence(err.Error())
	} else if checked {
		health = tree.Cell{look.Sign(look.Good), look.Text("healthy").In(look.Good)}
	}
	row.Shown.Cells = []tree.Cell{
		{look.Text(chosen.Time.Local().Format(dateLayout))},
		{look.Text(chosen.Action), look.Faint(humanize.Time(chosen.Time))},
		findings.Badge(len(chosen.Notes), look.Warn),
		{look.Text(look.Bytes(chosen.Size))},
		health,
	}
	for i, n := range chosen.Notes {
		shown := findings.Note(n, "")
		row.Below = append(row.Below, &tree.Item[backup.Backup]{ID: strconv.Itoa(i), Value: chosen, Shown: shown})
	}
	return row
}

func (b *backupsPane) selected() backup.Backup {
	backup, _ := tree.ValueOf[backup.Backup](b.list.Selected())
	return backup
}

func (b *backupsPane) enable() {
	backup := b.selected()
	look.Enable(b.show, backup.ID != "")
	look.Enable(b.compare, backup.ID != "" && b.health[healthKey(backup)] == nil)
	look.Enable(b.restore, backup.ID != "")
	look.Enable(b.delete, backup.ID != "" && !backup.Game)
}

func (b *backupsPane) openSelected(options store.Options, opened func(*editor.Save)) {
	chosen := b.selected()
	path := b.path
	work.Start(b.app.Runner.Lane(), "Opening the backup", func(ctx context.Context) (*editor.Save, error) {
		return backup.Open(ctx, b.app.workspace, path, chosen, options)
	}, func(save *editor.Save, err error) {
		if needsPassword(err) {
			b.app.askPassword(path, err, func(password string) {
				b.openSelected(store.Options{Password: password}, opened)
			})
		} else if !b.app.Fail("The backup could not be opened", err) {
			opened(save)
		}
	})
}

func (b *backupsPane) compareSelected() {
	name := "Backup of " + b.selected().Time.Local().Format(dateLayout)
	b.openSelected(b.options(), func(save *editor.Save) {
		if b.owner == nil {
			b.app.showSave(save)
		} else {
			b.owner.compare.use(&compareSource{name: name, earlier: true}, save)
		}
	})
}

func (b *backupsPane) askDelete() {
	backup := b.selected()
	look.Ask(b.app.Canvas(), "Delete this backup for good?", "The copy from "+backup.Time.Local().Format(dateLayout)+
		" cannot be brought back. The save itself is not touched.",
		look.Secondary("Delete", func() {
			work.Run(
				b.app.Runner.Lane(),
				"Deleting",
				func(context.Context) error { return backup.Delete() },
				func(err error) {
					b.app.Fail("The backup was not deleted", err)
					b.stale = true
					b.update()
				},
			)
		}))
}
