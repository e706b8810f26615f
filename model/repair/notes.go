package repair

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// maxNotes bounds the notes of one sort, so that a large save does not give a million.
const maxNotes = 50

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

// borrowed is what one container has taken from a donor.
type borrowed struct {
	count int
	named []doc.Segment // an object's first few members. A list's items are only counted
}

func (b *borrowed) add(entry doc.Entry) {
	b.count++
	if segment := entry.Segment(); !segment.IsIndex() && len(b.named) < maxNotes {
		b.named = append(b.named, segment)
	}
}

func (b *borrowed) notes(donor Donor, container doc.Path) []note.Note {
	var notes []note.Note
	for _, segment := range b.named {
		notes = append(notes, takenFrom(donor, container.Join(segment), "This is"))
	}
	if more := b.count - len(b.named); more > 0 {
		subject := english.Plural(more, "further entry is", "further entries are")
		notes = append(notes, takenFrom(donor, container, subject))
	}
	return notes
}

func takenFrom(donor Donor, path doc.Path, subject string) note.Note {
	why := fmt.Sprintf("%s taken from %s, and may differ from what the damaged save held.", subject, donor.Name)
	return madeUp(path, why)
}
