package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// Why Options may have nothing to offer.
var (
	ErrNotDamaged         = errors.New("the save is not damaged, so there is nothing to repair")
	ErrNothingRecoverable = errors.New("nothing in this file is recoverable; restore a backup if there is one")
)

// The IDs of repairs. A repair from a donor is "fill-1", "fill-2"… by the
// donor's place in the call, and one of several saves run together is
// "save-1", "save-2"… by its place in the file.
const (
	Mend    = "mend"
	Trim    = "trim"
	Salvage = "salvage"
	Resign  = "resign"
)

// Repair is one way to make a damaged save load again.
type Repair struct {
	ID    string
	Title string
	// Doc is sealed: it is what File.Encode writes, inside the save's own wrappers.
	Doc   doc.Document
	File  *wrap.File
	Notes []Note
}

// NoteKind says whether a repair dropped something or supplied it.
type NoteKind string

// The kinds of note.
const (
	Lost   NoteKind = "lost"
	MadeUp NoteKind = "made up"
)

// Note is one thing that a repair dropped or made up.
type Note struct {
	Path doc.Path `json:"path"` // empty if it has no place in the save
	Kind NoteKind `json:"kind"`
	Why  string   `json:"why"`
}

// Donor is a healthy save, such as a backup, that can supply what was lost.
type Donor struct {
	Name string // as titles and notes should call it
	Doc  doc.Document
}

// Options returns the repairs that apply, best first, and at least one unless
// the error is set: ErrNotDamaged, ErrNothingRecoverable, or what Diagnose returns.
func Options(ctx context.Context, data []byte, opts wrap.Options, donors ...Donor) ([]Repair, error) {
	w, err := examine(ctx, data, opts)
	if err == nil && w == nil {
		err = ErrNotDamaged
	}
	if err == nil && w.inText != nil {
		err = w.reveal()
	}
	if err != nil {
		return nil, err
	}
	o := offers{wreck: w}
	switch {
	case w.syntax != nil:
		o.fromBrokenJSON(ctx, donors)
	case w.inText == nil || w.inText.Offset < 0:
		o.fromWholeText()
	default:
		o.fromEntries(donors)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(o.repairs) > 0:
		return o.repairs, nil
	case o.refusal != nil:
		return nil, o.refusal
	}
	return nil, ErrNothingRecoverable
}

// reveal decrypts a Beasty payload whose envelope does not give it up whole.
func (w *wreck) reveal() error {
	if f, _ := w.Read(w.Text); f != nil {
		if _, err := f.Seal(f.Doc); err == nil {
			return nil
		}
	}
	revealed, err := w.Reveal()
	if err != nil || revealed == w.Unwrapped {
		return err
	}
	w.Unwrapped = revealed
	return w.read()
}

// offers collects the repairs of one wreck.
type offers struct {
	*wreck
	repairs []Repair
	refusal error // a reason other than damage for which a repaired text did not open
}

// add offers text if the save's format can hold it, and reports whether it did.
func (o *offers) add(id, title, text string, notes ...Note) bool {
	read := o.Read
	if o.lines {
		read = o.ReadLines
	}
	f, err := read(text)
	if f != nil && errors.Is(err, wrap.ErrDamaged) {
		notes = append(notes, Note{doc.MustPath("checksum"), MadeUp, "The checksum is computed anew, so it no longer shows that the data is as the game wrote it."})
	} else if err != nil {
		if !errors.Is(err, wrap.ErrDamaged) && !errors.Is(err, wrap.ErrUnknownFormat) {
			o.refusal = err
		}
		return false
	}
	return o.addDocument(Repair{ID: id, Title: title, Doc: f.Doc, File: f, Notes: append(notes, o.wrapperNotes()...)})
}

func (o *offers) addDocument(r Repair) bool {
	var err error
	if r.Doc, err = r.File.Seal(r.Doc); err != nil {
		return false
	}
	o.repairs = append(o.repairs, r)
	return true
}

// wrapperNotes says what a damaged wrapper means for any repair of its text.
func (o *offers) wrapperNotes() []Note {
	if o.Damage == nil {
		return nil
	}
	switch o.Damage.Cause {
	case wrap.StrayBytes:
		return []Note{{nil, Lost, fmt.Sprintf("The bytes after the end of the %s data are dropped.", o.Damage.Layer)}}
	case wrap.BadChecksum, wrap.Corrupt:
		return []Note{{nil, MadeUp, fmt.Sprintf("The %s data is written anew although it failed its own check. Any value may be wrong: look them over.", o.Damage.Layer)}}
	}
	return []Note{{nil, Lost, fmt.Sprintf("The end of the %s data is gone, with anything that it held.", o.Damage.Layer)}}
}

const (
	trimTitle    = "Trim the stray bytes after the end"
	salvageTitle = "Keep every complete value"
)

// fromWholeText is for a text that parses, where a wrapper or a checksum is at fault.
func (o *offers) fromWholeText() {
	switch {
	case o.inText != nil || o.Damage.Cause == wrap.BadChecksum:
		o.add(Resign, "Keep the data as it is and sign it again", o.Text)
	case o.Damage.Cause == wrap.StrayBytes:
		o.add(Trim, trimTitle, o.Text)
	default:
		o.add(Salvage, salvageTitle, o.Text)
	}
}

func (o *offers) fromBrokenJSON(ctx context.Context, donors []Donor) {
	if saves := o.saves(); len(saves) > 1 {
		o.fromSaves(saves)
		return
	}
	if text, notes, ok := o.mend(ctx); ok {
		o.add(Mend, "Mend the slips in the text", text, notes...)
	}
	if o.syntax.Problem == doc.TrailingText && !o.lines {
		o.add(Trim, trimTitle, o.Text[:o.syntax.Offset], dropped(o.Text[o.syntax.Offset:], "after the end of the save"))
		return
	}
	if !o.lines && o.Damage == nil && o.syntax.Problem != doc.ZeroBytes && o.syntax.Problem != doc.UnexpectedEnd {
		if s, ok := skipUnreadable(ctx, o.Text, o.start); ok && o.add(Salvage, salvageTitle, s.text, s.notes...) {
			o.fillMembers(donors, func(Donor) []doc.Path { return s.members })
			return
		}
	}
	var remains interface {
		assemble(Donor) (text string, notes []Note, filled bool)
	}
	if o.lines {
		remains = salvageLines(ctx, o.Text, o.start)
	} else {
		remains = salvage(ctx, o.Text, o.start, nil).withRest()
	}
	if text, notes, _ := remains.assemble(Donor{}); text == "" || !o.add(Salvage, salvageTitle, text, notes...) {
		return
	}
	for i, donor := range donors {
		if text, notes, filled := remains.assemble(donor); filled && ctx.Err() == nil {
			o.add(fillID(i), fillTitle(donor), text, notes...)
		}
	}
}

func fillID(donor int) string { return fmt.Sprintf("fill-%d", donor+1) }

// DonorOf returns the index of the donor that a repair's ID names, or -1 if it takes from none.
func DonorOf(id string) int {
	var place int
	_, _ = fmt.Sscanf(id, "fill-%d", &place) // any other ID leaves it 0
	return place - 1
}

func fillTitle(donor Donor) string {
	return "Keep every complete value and fill the rest from " + donor.Name
}

func dropped(text, where string) Note {
	return Note{nil, Lost, fmt.Sprintf("%s %s dropped: %s", english.Plural(len(text), "byte", "bytes"), where, printable(text[:min(len(text), 40)]))}
}

// fromEntries is for PlayerPrefs.
func (o *offers) fromEntries(donors []Donor) {
	text, ok := o.WholeEntries()
	if ok && o.inText.Cause == wrap.StrayBytes {
		o.add(Trim, trimTitle, text, dropped(o.Text[o.inText.Offset:], "after the end of the save"))
		return
	}
	if !ok || !o.add(Salvage, salvageTitle, text, Note{nil, Lost, "The key at the damage is dropped, and any keys after it."}) {
		return
	}
	o.fillMembers(donors, func(donor Donor) (keys []doc.Path) {
		for entry := range donor.Doc.Root.Entries {
			if entry.RawKey != "" {
				keys = append(keys, doc.Path{doc.Key(entry.Key())})
			}
		}
		return keys
	})
}

// fillMembers offers the last repair again for each donor, with those of the wanted members that only the donor has.
func (o *offers) fillMembers(donors []Donor, wanted func(Donor) []doc.Path) {
	kept := o.repairs[len(o.repairs)-1]
	for i, donor := range donors {
		r := Repair{ID: fillID(i), Title: fillTitle(donor), Doc: kept.Doc, File: kept.File, Notes: slices.Clone(kept.Notes)}
		for _, path := range wanted(donor) {
			theirs := donor.Doc.Get(path)
			if !theirs.Exists() || kept.Doc.Get(path).Exists() {
				continue
			}
			if filled, err := r.Doc.Set(path, theirs); err == nil {
				r.Doc, r.Notes = filled, append(r.Notes, takenFrom(donor, path, "This is"))
			}
		}
		if len(r.Notes) > len(kept.Notes) {
			o.addDocument(r)
		}
	}
}
