package store

import (
	"fmt"
	"path/filepath"

	"github.com/savewright/savewright/model/checksum"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Risk is the kind of a note about the write itself, which may harm the save without losing a value.
const Risk note.Kind = "risk"

// staleChecksumNote warns of a checksum in the file that is at a place of the save.
func staleChecksumNote(stale checksum.Checksum, place doc.Path) note.Note {
	why := "It looks like a checksum, but none of the usual sums gives it, so it stays as it is."
	if stale.Proved() {
		why = "It is a checksum, and it or the data that it covers is no longer in its place, so it cannot be computed."
	}
	why = "The game may refuse this save because of " + stale.Place() + ". " + why
	path := place.Join(stale.Path()...)
	return note.Note{Kind: Risk, Path: path, First: path, Count: 1, Why: why, Confirm: true}
}

// LinkNotes returns a note that must be accepted for each of the files to be written that has other hard links.
func LinkNotes(paths ...string) []note.Note {
	var notes []note.Note
	for _, path := range paths {
		others := disk.OtherLinks(path)
		if others == 0 {
			continue
		}
		outcome := "The write parts it from the others, which keep the old content."
		if IsDatabase(path) {
			outcome = "The write changes the database under all of them."
		}
		why := fmt.Sprintf("%s is one file with %d names (hard links). %s", filepath.Base(path), others+1, outcome)
		notes = append(notes, note.Note{Kind: Risk, Count: 1, Why: why, Confirm: true})
	}
	return notes
}
