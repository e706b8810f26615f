package backups

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor/ticket"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// allBackups is the tab that lists every save that has backups.
type allBackups struct {
	host      *Host
	tab       shell.Tab
	search    *look.Entry
	list      *tree.View
	lane      *work.Lane
	histories []disk.History
}

// OpenAll lists every save that has backups, since one that is gone cannot be opened to find them.
func OpenAll(host *Host) {
	a := &allBackups{host: host, lane: host.Runner.Lane()}
	a.search = look.NewEntry("Find a ticket number, a save or a cause")
	a.search.OnChanged = func(string) { a.filter() }
	a.search.OnSubmitted = func(string) { look.Focus(a.list) }
	a.list = tree.NewList(host.Runner,
		tree.Column{Title: "Save", Weight: 3},
		tree.Column{Title: "Newest", Width: 160},
		tree.Column{Title: "Oldest", Width: 160},
		tree.Column{Title: "Backups", Width: 90},
		tree.Column{Title: "Tickets", Weight: 1},
	)
	a.list.Links = true
	a.list.OnActivate = func(n tree.Node, _ int) { Open(host, n.Key()) }
	a.tab = shell.Tab{
		Title:    "All backups",
		Content:  look.Above(look.Strip(a.search), a.list),
		OnShown:  a.load,
		OnClosed: a.lane.Stop,
	}
	host.Open(&a.tab)
}

func (a *allBackups) load() {
	look.Focus(a.search)
	home := a.host.Workspace.Home
	read := func(context.Context) ([]disk.History, error) { return home.Histories() }
	work.Start(a.lane, "Listing backups", read, func(histories []disk.History, err error) {
		a.host.Fail("The backups could not be listed", err)
		a.histories = histories
		var size int64
		for _, history := range histories {
			size += disk.TotalSize(history.Backups)
		}
		a.tab.Status = look.Bytes(size) + " in " + home.BackupsDir()
		a.host.Update()
		a.filter()
	})
}

func (a *allBackups) filter() {
	histories := a.histories
	text := a.search.Text
	find := func(context.Context) ([]tree.Node, error) {
		var rows []tree.Node
		for _, history := range ticket.Search(histories, text) {
			rows = append(rows, &historyRow{tree.Item[disk.History]{ID: history.Save, Value: history}})
		}
		return rows, nil
	}
	work.Quick(a.host.Runner.Lane(), "", find, func(rows []tree.Node, _ error) {
		if text != a.search.Text {
			return
		}
		a.list.Placeholder = "No backup has those words."
		if len(histories) == 0 {
			a.list.Placeholder = "There are none yet. One is made before every write."
		}
		a.list.SetRows(rows...)
	})
}

// historyRow is one save, with those of its backups that were found.
type historyRow struct{ tree.Item[disk.History] }

func (r *historyRow) Row() tree.Row {
	backups := r.Value.Backups
	var numbers []string
	var tickets tree.Cell
	for _, b := range backups {
		if b.Ticket != "" && !slices.Contains(numbers, b.Ticket) {
			numbers = append(numbers, b.Ticket)
			tickets = append(tickets, ticketSpan(b.Ticket))
		}
	}
	return tree.Row{Cells: []tree.Cell{
		{look.Text(filepath.Base(r.ID)).In(look.Accent), look.Faint(filepath.Dir(r.ID))},
		{look.Text(backups[0].Time.Local().Format(dateLayout))},
		{look.Faint(backups[len(backups)-1].Time.Local().Format(dateLayout))},
		{look.Text(look.Count(len(backups), "backup"))},
		tickets,
	}}
}

func ticketSpan(number string) look.Span { return look.Strong("#" + number) }
