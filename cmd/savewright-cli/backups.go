package main

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor"
)

type backupsCommand struct {
	File string `arg:"" optional:"" help:"A save, which may be gone. Without it, every save that has backups is listed."`
}

func (backupsCommand) Help() string { return "Example:\n\n    savewright-cli backups slot1.save" }

type backupJSON struct {
	editor.Backup
	Healthy bool   `json:"healthy"`
	Damage  string `json:"damage,omitempty"`
}

const timeLayout = "2006-01-02 15:04:05"

func (c *backupsCommand) Run(s *session) error {
	if c.File == "" {
		return listHistories(s)
	}
	backups, err := s.workspace.Backups(c.File)
	if err != nil {
		return err
	}
	listed, total := []backupJSON{}, int64(0)
	rows := [][]string{{"ID", "TAKEN", "SIZE", "HEALTH", "NOTES", "BEFORE"}}
	for _, b := range backups {
		entry, health := backupJSON{Backup: b, Healthy: true}, "healthy"
		if err := s.workspace.Health(s.ctx, b, s.options); err != nil {
			entry.Healthy, entry.Damage, health = false, err.Error(), "damaged"
		}
		listed, total = append(listed, entry), total+b.Size
		rows = append(rows, []string{b.ID, b.Time.Local().Format(timeLayout), humanize.Bytes(uint64(b.Size)), health, strconv.Itoa(len(b.Notes)), b.Action})
	}
	s.emit(struct {
		Backups   []backupJSON `json:"backups"`
		TotalSize int64        `json:"total_size"`
	}{listed, total})
	if s.line("%s: %s, %s", c.File, plural(len(listed), "backup"), humanize.Bytes(uint64(total))); len(listed) > 0 {
		s.table("", rows)
	}
	return nil
}

func listHistories(s *session) error {
	type history struct {
		Save    string `json:"save"`
		Backups int    `json:"backups"`
	}
	histories, err := s.workspace.Home.Histories()
	listed, rows := []history{}, [][]string{}
	for _, h := range histories {
		listed = append(listed, history{h.Save, len(h.Backups)})
		rows = append(rows, []string{h.Backups[0].Time.Local().Format(timeLayout), plural(len(h.Backups), "backup"), h.Save})
	}
	s.emit(struct {
		Saves []history `json:"saves"`
	}{listed})
	s.line("%s with backups in %s", plural(len(listed), "save"), s.workspace.Home.BackupsDir())
	s.table("", rows)
	return err
}

type restoreCommand struct {
	File string `arg:""`
	ID   string `arg:"" optional:"" help:"As the backups command lists it."`
}

func (restoreCommand) Help() string {
	return "What it replaces is backed up too, so a second restore undoes the first.\n\nExample:\n\n    savewright-cli restore slot1.save"
}

func (c *restoreCommand) Run(s *session) error {
	backup, err := s.workspace.FindBackup(s.ctx, c.File, c.ID, s.options)
	if err != nil {
		return err
	}
	written, err := s.workspace.Restore(s.ctx, backup, s.options)
	if err != nil {
		return about(c.File, fmt.Errorf("restoring %s: %w", backup.ID, err))
	}
	s.emit(struct {
		Restored editor.Backup  `json:"restored"`
		Result   editor.Written `json:"result"`
	}{backup, written})
	s.line("Restored %s, taken %s.", backup.ID, backup.Time.Local().Format(timeLayout))
	s.written(written)
	return nil
}
