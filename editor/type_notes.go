package editor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/note"
)

// typeNotes tells of each stored type that the format chose or changed while a document was sealed.
func typeNotes(edited, sealed doc.Document) []note.Note {
	if edited.Style.Types == nil {
		return nil
	}
	t := typeChoices{save: edited, reasons: map[typeChange]string{}, decides: map[typeOfContainer]bool{}}
	t.compare(make(doc.Path, 0, 16), edited.Root, sealed.Root, false)
	return t.notes
}

// typeChoices asks the format about each type once, since a list may have a million items alike.
type typeChoices struct {
	save    doc.Document
	reasons map[typeChange]string
	decides map[typeOfContainer]bool
	notes   []note.Note
}

// typeChange is all that a note's reason depends on.
type typeChange struct {
	from, to string
	kind     doc.Kind
	decided  bool // its container or its items say how the value is stored
}

type typeOfContainer struct {
	name string
	kind doc.Kind
}

// compare visits a value and all inside it. If decided is set, its container says how it is stored.
func (t *typeChoices) compare(path doc.Path, edited, sealed doc.Value, decided bool) {
	if !sealed.Exists() || doc.SameBytes(edited, sealed) {
		return
	}
	if why := t.reason(edited, sealed, decided); why != "" {
		t.add(path, why)
	}
	kind := edited.Kind()
	if kind != sealed.Kind() || !edited.IsContainer() || kind == doc.Array && edited.Len() != sealed.Len() {
		return
	}
	decides := t.decidesTypes(sealed)
	entries := sealed.Reader()
	var members map[string]doc.Value // needed only if they are in another order
	for e := range edited.Entries {
		partner := entries.At(e.Position)
		if partner.RawKey != e.RawKey {
			if members == nil {
				members = sealed.Members()
			}
			partner.Value = members[e.Key()]
		}
		t.compare(append(path, e.Segment()), e.Value, partner.Value, decides)
	}
}

func (t *typeChoices) decidesTypes(container doc.Value) bool {
	key := typeOfContainer{name: container.Type(), kind: container.Kind()}
	decides, known := t.decides[key]
	if !known {
		decides = engine.DecidesTypes(t.save, container)
		t.decides[key] = decides
	}
	return decides
}

func (t *typeChoices) reason(edited, sealed doc.Value, decided bool) string {
	change := typeChange{from: edited.Type(), to: sealed.Type(), kind: sealed.Kind(), decided: decided}
	if change.from == change.to {
		return ""
	}
	if edited.Kind() == doc.Array && edited.At(0).Value.Type() != "" {
		change.decided = true
	}
	why, known := t.reasons[change]
	if !known {
		why = t.explain(edited, sealed, change.decided)
		t.reasons[change] = why
	}
	return why
}

func (t *typeChoices) explain(edited, sealed doc.Value, decided bool) string {
	was := engine.TypeOf(t.save, edited).Label
	is := engine.TypeOf(t.save, sealed).Label
	digitKeys := engine.TypeOf(t.save, sealed).DigitKeys
	switch {
	case doc.IsVague(edited.Type()) && digitKeys != "" && sealed.Kind() == doc.Object:
		return "No type was named for this table's keys of digits, so they are stored as " + digitKeys + "."
	case edited.Type() != "" && was != "" && was != is:
		return fmt.Sprintf("The stored type changes from %s to %s.", was, cmp.Or(is, sealed.Kind().String()))
	case edited.Type() != "" || is == "" || !sealed.IsData() || decided || t.leavesNoChoice(sealed):
		return ""
	}
	return fmt.Sprintf("No type was named for this new value, so it is stored as: %s.", is)
}

// leavesNoChoice is true of NBT's text, for example, and so of a list of that.
func (t *typeChoices) leavesNoChoice(v doc.Value) bool {
	if engine.DecidesTypes(t.save, v) && v.Kind() == doc.Array && v.Len() > 0 {
		v = v.At(0).Value
	}
	return engine.IsOnlyType(t.save, v)
}

// add gives all the values that have one reason one note.
func (t *typeChoices) add(path doc.Path, why string) {
	const mostPaths = 64
	i := slices.IndexFunc(t.notes, func(n note.Note) bool { return n.Why == why })
	if i < 0 {
		first := note.Note{Kind: note.Reconstructed, Path: path.WithWildcards(), Count: 1, Why: why}
		first.First = slices.Clone(path)
		t.notes = append(t.notes, first)
		return
	}
	n := &t.notes[i]
	n.Count++
	isIt := func(other doc.Path) bool { return other.Matches(path) }
	if !isIt(n.Path) && len(n.Also) < mostPaths && !slices.ContainsFunc(n.Also, isIt) {
		n.Also = append(n.Also, path.WithWildcards())
	}
}
