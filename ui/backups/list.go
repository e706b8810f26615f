package backups

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

const dateLayout = "2 Jan 2006 15:04:05"

// List shows the backups of one path. The save may be open, or gone.
type List struct {
	host  *Host
	path  string
	owner *OpenSave // nil in a tab of its own
	stale bool

	box                            *fyne.Container
	list                           *tree.View
	total                          *look.Label
	compare, restore, show, delete *look.Button
	lane, previewing               *work.Lane

	backups []backup.Backup
	health  map[string]error // by healthKey; missing until checked
}

// NewList returns the list for a path, as a pane of owner if that is not nil.
func NewList(host *Host, path string, owner *OpenSave) *List {
	l := &List{
		host:       host,
		path:       path,
		owner:      owner,
		stale:      true,
		total:      look.Line(),
		lane:       host.Runner.Lane(),
		previewing: host.Runner.Lane(),
		health:     map[string]error{},
	}
	l.list = tree.New(host.Runner,
		tree.Column{Title: "Taken", Width: 176},
		tree.Column{Title: "Just before", Weight: 1},
		tree.Column{Title: "Notes", Width: 60},
		tree.Column{Title: "Size", Width: 76, Right: true},
		tree.Column{Title: "Health", Width: 104},
	)
	l.list.OnSelect = func(tree.Node) { l.enable() }
	l.compare = look.Tool("Compare", nil, l.compareSelected)
	if owner == nil {
		l.compare.Text = "Open"
	}
	l.restore = look.NewButton("Restore…", nil, l.askRestore)
	l.show = look.Tool("Show in folder", nil, func() { host.ShowFolder(filepath.Dir(l.selected().File)) })
	l.delete = look.Tool("Delete…", nil, l.askDelete)
	l.box = look.Above(look.Strip(look.Lead(4, l.total, l.show, l.delete, l.compare, l.restore)), l.list)
	l.enable()
	return l
}

// Content is the list with its buttons.
func (l *List) Content() fyne.CanvasObject { return l.box }

// FileChanged has the backups listed again at the next Update. path is where the save is now.
func (l *List) FileChanged(path string) {
	l.path = path
	l.stale = true
}

func (l *List) options() store.Options {
	if l.owner == nil {
		return store.Options{}
	}
	return l.owner.Save().View().Options()
}

// Close stops its jobs.
func (l *List) Close() {
	l.lane.Stop()
	l.previewing.Stop()
}

// Focus lists the backups afresh, and takes the keyboard.
func (l *List) Focus() {
	l.stale = true
	l.Update()
	look.Focus(l.list)
}

// Update lists the backups, if they may have changed.
func (l *List) Update() {
	if !l.stale {
		return
	}
	l.stale = false
	path := l.path
	read := func(context.Context) ([]backup.Backup, error) { return backup.List(l.host.Workspace, path) }
	work.Start(l.lane, "Listing backups", read, func(backups []backup.Backup, err error) {
		l.backups = backups
		l.list.Placeholder = "There are no backups of this file yet. One is made before every write."
		if err != nil {
			l.list.Placeholder = shell.Explain(err)
		}
		l.render()
		l.checkNext()
	})
}

// checkNext reads one unchecked backup, and goes on until there is none.
func (l *List) checkNext() {
	for _, entry := range l.backups {
		if _, checked := l.health[healthKey(entry)]; checked {
			continue
		}
		options := l.options()
		work.Start(l.lane, "", func(ctx context.Context) (error, error) {
			return backup.Health(ctx, l.host.Workspace, entry, options), nil
		}, func(health, _ error) {
			l.health[healthKey(entry)] = health
			l.render()
			l.checkNext()
		})
		return
	}
}

// healthKey includes the time, because a game writes its own backup again under the same name.
func healthKey(entry backup.Backup) string { return entry.File + entry.Time.String() }

func (l *List) render() {
	var rows []tree.Node
	var size int64
	for _, entry := range l.backups {
		size += entry.Size
		rows = append(rows, l.row(entry))
	}
	l.list.SetRows(rows...)
	l.list.MarkFirstIfNone()
	l.total.Set(look.Strong(look.Count(len(rows), "backup")), look.Faint(look.Bytes(size)+" in all"))
	l.enable()
}

func (l *List) row(entry backup.Backup) tree.Node {
	row := &tree.Item[backup.Backup]{ID: entry.ID, Value: entry}
	health := tree.Cell{look.Faint("checking…")}
	if err, checked := l.health[healthKey(entry)]; err != nil {
		health = tree.Cell{look.Sign(look.Bad), look.Text("damaged").In(look.Bad)}
		row.Shown.Detail = look.Sentence(err.Error())
	} else if checked {
		health = tree.Cell{look.Sign(look.Good), look.Text("healthy").In(look.Good)}
	}
	cause := tree.Cell{look.Text(entry.Action), look.Faint(humanize.Time(entry.Time))}
	if entry.Ticket != "" {
		cause = slices.Insert(cause, 0, ticketSpan(entry.Ticket))
	}
	row.Shown.Cells = []tree.Cell{
		{look.Text(entry.Time.Local().Format(dateLayout))},
		cause,
		findings.Badge(len(entry.Notes), look.Warn),
		{look.Text(look.Bytes(entry.Size))},
		health,
	}
	for i, n := range entry.Notes {
		shown := findings.Note(n, "")
		row.Below = append(row.Below, &tree.Item[backup.Backup]{ID: strconv.Itoa(i), Value: entry, Shown: shown})
	}
	return row
}

func (l *List) selected() backup.Backup {
	entry, _ := tree.ValueOf[backup.Backup](l.list.Selected())
	return entry
}

func (l *List) enable() {
	entry := l.selected()
	look.Enable(l.show, entry.ID != "")
	look.Enable(l.compare, entry.ID != "" && l.health[healthKey(entry)] == nil)
	look.Enable(l.restore, entry.ID != "")
	look.Enable(l.delete, entry.ID != "" && !entry.Game)
}

func (l *List) openSelected(options store.Options, opened func(*editor.Save)) {
	entry := l.selected()
	path := l.path
	work.Start(l.host.Runner.Lane(), "Opening the backup", func(ctx context.Context) (*editor.Save, error) {
		return backup.Open(ctx, l.host.Workspace, path, entry, options)
	}, func(save *editor.Save, err error) {
		if failure.NeedsPassword(err) {
			l.host.AskPassword(path, err, func(password string) {
				options.Password = password
				l.openSelected(options, opened)
			})
		} else if !l.host.Fail("The backup could not be opened", err) {
			opened(save)
		}
	})
}

func (l *List) compareSelected() {
	name := "Backup of " + l.selected().Time.Local().Format(dateLayout)
	l.openSelected(l.options(), func(save *editor.Save) {
		if l.owner == nil {
			l.host.ShowSave(save)
		} else {
			l.owner.Compare(name, save)
		}
	})
}

func (l *List) askDelete() {
	entry := l.selected()
	text := "The copy from " + entry.Time.Local().Format(dateLayout) +
		" cannot be brought back. The save itself is not touched."
	look.Ask(l.host.Canvas(), "Delete this backup for good?", text, look.Secondary("Delete", func() {
		l.remove(entry)
	}))
}

func (l *List) remove(entry backup.Backup) {
	work.Run(l.host.Runner.Lane(), "Deleting", func(context.Context) error { return entry.Delete() }, func(err error) {
		l.host.Fail("The backup was not deleted", err)
		l.stale = true
		l.Update()
	})
}
