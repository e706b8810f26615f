package main

import (
	"path/filepath"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/model/disk"
)

type backupsCommand struct {
	File string `arg:"" optional:"" help:"A save, which may be gone. Without it, every save that has backups is listed."`
}

func (backupsCommand) Help() string {
	return "Examples:\n\n    savewright-cli backups slot1.save\n    savewright-cli backups --ticket 4821"
}

type backupJSON struct {
	backup.Backup
	Healthy bool   `json:"healthy"`
	Damage  string `json:"damage,omitempty"`
}

const timeLayout = "2006-01-02 15:04:05"

func (c *backupsCommand) Run(s *session) error {
	if disk.TicketOf(s.ctx) != "" {
		return listTicket(s, c.File)
	}
	if c.File == "" {
		return listHistories(s)
	}
	backups, err := backup.List(s.workspace, c.File)
	if err != nil {
		return err
	}
	listed := []backupJSON{}
	total := int64(0)
	rows := [][]string{{"ID", "TAKEN", "SIZE", "HEALTH", "NOTES", "BEFORE"}}
	for _, b := range backups {
		entry := backupJSON{Backup: b, Healthy: true}
		health := "healthy"
		if err := backup.Health(s.ctx, s.workspace, b, s.options); err != nil {
			entry.Healthy = false
			entry.Damage = err.Error()
			health = "damaged"
		} else if b.RecordLost {
			health = "opens; no record"
		}
		listed = append(listed, entry)
		cause := b.Action
		if b.Ticket != "" {
			cause += " · ticket " + b.Ticket
		}
		total = total + b.Size
		rows = append(rows, []string{
			b.ID,
			b.Time.Local().Format(timeLayout),
			humanize.Bytes(uint64(b.Size)),
			health,
			strconv.Itoa(len(b.Notes)),
			cause,
		})
	}
	s.emit(struct {
		Backups   []backupJSON `json:"backups"`
		TotalSize int64        `json:"total_size"`
	}{listed, total})
	s.line("%s: %s, %s", c.File, plural(len(listed), "backup"), humanize.Bytes(uint64(total)))
	if len(listed) == 0 {
		return suggestGoneSaves(s)
	}
	s.table("", rows)
	return nil
}

func listHistories(s *session) error {
	type history struct {
		Save    string `json:"save"`
		Backups int    `json:"backups"`
	}
	histories, err := s.workspace.Home.Histories()
	listed := []history{}
	for _, h := range histories {
		listed = append(listed, history{h.Save, len(h.Backups)})
	}
	s.emit(struct {
		Saves []history `json:"saves"`
	}{listed})
	s.line("%s with backups in %s", plural(len(listed), "save"), s.workspace.Home.BackupsDir())
	s.table("", historyRows(histories))
	return err
}

// suggestGoneSaves is for a save with no backups, which may have been renamed and played on since.
func suggestGoneSaves(s *session) error {
	gone, err := backup.GoneSaves(s.workspace)
	if len(gone) == 0 {
		return err
	}
	s.line("If it had another name, list that one's backups, and give restore this file and an ID.")
	s.line("Saves that are gone:")
	s.table("", historyRows(gone[:min(len(gone), problemsShown)]))
	return nil
}

func historyRows(histories []disk.History) [][]string {
	var rows [][]string
	for _, h := range histories {
		newest := h.Backups[0]
		save := h.Save
		if !filepath.IsAbs(save) {
			save += " (its folder is not on record; the newest ID is " + newest.ID + ")"
		}
		rows = append(rows, []string{newest.Time.Local().Format(timeLayout), plural(len(h.Backups), "backup"), save})
	}
	return rows
}
