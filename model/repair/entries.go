package repair

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/wrap"
)

// fromWholeEntries is for a format other than JSON, whose own reader says where its last whole entry ends.
func (o *offers) fromWholeEntries() {
	if o.inText.Cause == wrap.StrayBytes {
		o.add(Trim, trimTitle, Whole, o.Text[:o.inText.Offset], droppedEnd(o.Text[o.inText.Offset:]))
		return
	}
	salvaged, ok := o.Salvage()
	if !ok {
		return
	}
	notes := lostAfter(salvaged.Last)
	reach := Partial
	if o.inText.Cause == wrap.Corrupt && len(salvaged.Last) > 1 {
		reach = Doubtful
		notes = append(
			notes, madeUp(nil, "If the save lacks the end of an entry, what follows that is in the wrong place."),
		)
	}
	if !o.add(Salvage, salvageTitle, reach, salvaged.Text, notes...) {
		return
	}
	kept := o.repairs[len(o.repairs)-1]
	o.fill = func(donor Donor) (Repair, bool) {
		f := filler{Repair: kept, donor: donor}
		f.Notes = slices.Clone(kept.Notes)
		if related(kept.Doc.Root, donor.Doc.Root) {
			f.fill(kept.Doc.Root, donor.Doc.Root, nil, salvaged.Last)
		}
		var err error
		f.Doc, err = f.File.Seal(f.Doc)
		return f.Repair, err == nil && len(f.Notes) > len(kept.Notes)
	}
}

// lostAfter notes once that each container on the way to the last whole entry is cut.
func lostAfter(last doc.Path) []note.Note {
	var cut []doc.Path // innermost first
	for depth := range slices.Backward(last) {
		cut = append(cut, last[:depth:depth])
	}
	if len(cut) == 0 {
		return nil
	}
	lost := Lost(cut[0], "Whatever followed the last whole entry in here is lost.")
	if len(cut) > 1 {
		lost.Why = "Whatever followed the last whole entry in here, and in each part around it, is lost."
		lost.Also = cut[1:]
	}
	return []note.Note{lost}
}

// filler completes a salvage from a donor.
type filler struct {
	Repair
	donor Donor
}

// fill adds what only the donor has to a container that was cut, and to those on the way to its last whole entry.
func (f *filler) fill(have, theirs doc.Value, path, last doc.Path) {
	if have.IsLoneItem() && theirs.Kind() == doc.Array {
		have = have.AsList()
		last = doc.Path{doc.Index(0)}.Join(last...)
	}
	if have.Kind() == doc.Array {
		theirs = theirs.AsList()
	}
	if len(last) == 0 || have.Kind() != theirs.Kind() {
		return
	}
	f.fill(have.Get(last[:1]), theirs.Get(last[:1]), path.Join(last[0]), last[1:])
	members := have.Members()
	length := have.Len()
	var taken borrowed
	for e := range theirs.Effective {
		if have.Kind() == doc.Object && members[e.Key()].Exists() || have.Kind() == doc.Array && e.Position < length {
			continue
		}
		filled, err := f.Doc.Set(path.Join(e.Segment()), e.Value)
		if err != nil {
			continue
		}
		f.Doc = filled
		taken.add(e)
	}
	if have.Kind() == doc.Object {
		f.keepOrder(path, have, theirs)
	}
	f.Notes = append(f.Notes, taken.notes(f.donor, path)...)
}

// keepOrder has the entries that an object has taken lie among each other as they do in the donor.
func (f *filler) keepOrder(path doc.Path, have, theirs doc.Value) {
	filled := f.Doc.Get(path)
	if doc.SameBytes(filled, have) {
		return
	}
	if arranged, err := f.Doc.SetVerbatim(path, engine.Continued(filled, have, theirs)); err == nil {
		f.Doc = arranged
	}
}
