package editor

import (
	"fmt"
	"path/filepath"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
)

// linkNotes returns a note that must be accepted for each of the files to be written that has other hard links.
func linkNotes(paths ...string) []migrate.Effect {
	var notes []migrate.Effect
	for _, path := range paths {
		others := disk.OtherLinks(path)
		if others == 0 {
			continue
		}
		outcome := "The write parts it from the others, which keep the old content."
		if isDatabase(path) {
			outcome = "The write changes the database under all of them."
		}
		why := fmt.Sprintf("%s is one file with %d names (hard links). %s", filepath.Base(path), others+1, outcome)
		notes = append(notes, migrate.Effect{Kind: migrate.Lost, Count: 1, Why: why, Confirm: true})
	}
	return notes
}

func isDatabase(path string) bool {
	head, _ := disk.Head(path, sqlite.SniffSize) // what cannot be read is none
	return sqlite.Sniff(head)
}
