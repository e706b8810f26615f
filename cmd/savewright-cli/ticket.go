package main

import (
	"github.com/savewright/savewright/editor/ticket"
	"github.com/savewright/savewright/model/disk"
)

// listTicket lists the backups that have the ticket number: those of every save, or of those in or at a path.
func listTicket(s *session, path string) error {
	number := disk.TicketOf(s.ctx)
	histories, err := ticket.Find(s.workspace.Home, number)
	listed := []disk.Backup{}
	var rows [][]string
	for _, h := range histories {
		if path != "" && !disk.Inside(h.Save, disk.Resolve(path)) {
			continue
		}
		for _, b := range h.Backups {
			listed = append(listed, b)
			rows = append(rows, []string{b.ID, b.Time.Local().Format(timeLayout), b.Save, b.Action})
		}
	}
	s.emit(struct {
		Ticket  string        `json:"ticket"`
		Backups []disk.Backup `json:"backups"`
	}{Ticket: number, Backups: listed})
	s.line("Ticket %s: %s", number, plural(len(listed), "backup"))
	if len(rows) > 0 {
		s.table("", append([][]string{{"ID", "TAKEN", "SAVE", "BEFORE"}}, rows...))
	}
	return err
}
