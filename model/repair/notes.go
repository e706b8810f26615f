package repair

import (
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// These hold the one rule of consent: whatever drops or invents a value must be accepted. That includes a new
// checksum, which vouches for values that may be wrong. A path is empty if the note has no place in the save.

// Lost notes that values are dropped.
func Lost(path doc.Path, why string) note.Note { return mustAccept(trimmed(path, why)) }

// madeUp notes that values are invented or borrowed.
func madeUp(path doc.Path, why string) note.Note { return mustAccept(respelled(path, why)) }

// trimmed notes that text which holds no value is dropped.
func trimmed(path doc.Path, why string) note.Note {
	return note.Note{Kind: note.Lost, Path: path, First: path, Count: 1, Why: why}
}

// respelled notes that punctuation or spelling is put right.
func respelled(path doc.Path, why string) note.Note {
	return note.Note{Kind: note.Reconstructed, Path: path, First: path, Count: 1, Why: why}
}

func mustAccept(n note.Note) note.Note {
	n.Confirm = true
	return n
}
