package repair

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/wrap/blob"
)

// remains is what is complete of one JSON value that stops being readable.
type remains struct {
	text   string
	base   doc.Path // of the value in its document
	frames []frame  // the containers left open that hold something complete
	broken doc.Path // the entry that was being read, if there was one
	hole   int      // the end of the last stretch of zeros or junk, or 0
	rest   rest     // what is kept from beyond a hole
}

// salvage reads text from start up to its first fault. It holds no frames if nothing is complete.
func salvage(ctx context.Context, text string, start int, base doc.Path) remains {
	w := walker{text: text[:start+zerosAt(text[start:])], at: start}
	w.run(ctx)
	r := remains{text: text, base: base}
	if len(w.stack) == 0 {
		return r
	}
	r.hole = w.holeEnd(text)
	if w.lastIsInDoubt() || r.hole > 0 && w.lastHoldsJunk() {
		w.top().takeBack()
	}
	path := w.path()
	// An open container with nothing in it would pass for an empty one.
	depth := len(w.stack)
	for depth > 0 && w.stack[depth-1].count == 0 {
		depth--
	}
	r.frames = w.stack[:depth]
	if depth == 0 {
		return r
	}
	if last := w.stack[depth-1]; depth < len(w.stack) || last.key != "" || !last.object && w.at < len(w.text) {
		r.broken = base.Join(path[:depth]...)
	}
	return r
}

// zerosAt returns where the first zero-filled stretch starts, or the length of text.
func zerosAt(text string) int {
	if at := strings.Index(text, "\x00\x00"); at >= 0 {
		return at
	}
	return len(strings.TrimSuffix(text, "\x00"))
}

func (r remains) pathTo(level int) doc.Path {
	path := slices.Clone(r.base)
	for i := range level {
		path = append(path, r.frames[i].segment())
	}
	return path
}

// join closes each open container, after the text in extra for its level.
func (r remains) join(extra []string) string {
	parts := []string{r.text[:r.frames[len(r.frames)-1].lastEnd]}
	for level, f := range slices.Backward(r.frames) {
		if extra != nil {
			parts = append(parts, extra[level])
		}
		if r.rest.at > 0 && level == r.rest.level {
			return strings.Join(append(parts, r.text[r.rest.at:]), "")
		}
		if inside := r.text[f.open+1:]; strings.HasPrefix(inside, "\n") || strings.HasPrefix(inside, "\r\n") {
			parts = append(parts, inside[:strings.IndexByte(inside, '\n')+1], indentAt(r.text, f.open))
		}
		parts = append(parts, f.closer())
	}
	return strings.Join(parts, "")
}

// assemble returns valid text, empty if nothing is complete. A donor's entries go where some are missing.
func (r remains) assemble(donor Donor) (text string, notes []note.Note, filled bool) {
	if len(r.frames) == 0 {
		return "", nil, false
	}
	if r.broken != nil {
		notes = append(notes, Lost(r.broken, "This value is not whole, so it is dropped."))
	}
	for level := len(r.frames) - 1; level >= r.rest.level; level-- {
		notes = append(notes, Lost(r.pathTo(level), r.lossAt(level)))
	}
	if r.rest.level > 0 {
		notes = append(notes, guessedPlace(r.pathTo(r.rest.level)))
	}
	if r.mayLackBracket() {
		why := "If the save is not cut but lacks a closing bracket, some entries in here belong further out."
		notes = append(notes, madeUp(r.base, why))
	}
	text = r.join(nil)
	if !donor.Doc.Root.Exists() {
		return text, notes, false
	}
	extra, taken := r.fill(text, donor)
	return r.join(extra), append(notes, taken...), len(taken) > 0
}

// mayLackBracket reports whether the text ends as it would if it were whole but for one bracket in the middle.
func (r remains) mayLackBracket() bool {
	root := r.frames[0]
	end := strings.TrimRight(r.text, blob.Spaces)
	return len(r.frames) == 1 && root.lastEnd == len(end) && strings.HasSuffix(end, root.closer())
}

func (r remains) lossAt(level int) string {
	f := r.frames[level]
	kept := f.count
	if level < len(r.frames)-1 {
		kept++
	}
	entries := "entry"
	if kept != 1 {
		entries = fmt.Sprintf("%d entries", kept)
	}
	switch {
	case r.rest.at == 0 || level > r.rest.level:
		return fmt.Sprintf("Whatever followed the first %s is lost.", entries)
	case f.object:
		return fmt.Sprintf("After the first %s, those in or next to the overwritten bytes are lost.", entries)
	default:
		return fmt.Sprintf(
			"After the first %s, those in or next to the overwritten bytes are lost, and later ones move up.", entries,
		)
	}
}

// fill returns for each level the text of the donor's entries that the salvaged text lacks.
func (r remains) fill(salvaged string, donor Donor) (extra []string, notes []note.Note) {
	have, _, err := doc.ParseValue(salvaged, r.frames[0].open)
	theirs := donor.Doc.Get(r.base)
	if err != nil || !related(have, theirs) {
		return nil, nil
	}
	extra = make([]string, len(r.frames))
	for level, f := range r.frames {
		if theirs.Kind() != have.Kind() {
			break
		}
		if level >= r.rest.level {
			kept := f.count + min(1, len(r.frames)-1-level)
			var taken []note.Note
			extra[level], taken = missing(have, theirs, kept, r.pathTo(level), donor)
			notes = append(notes, taken...)
		}
		have = have.At(f.count).Value
		theirs = theirs.Get(doc.Path{f.segment()})
	}
	return extra, notes
}

// related is false for a save of some other kind.
func related(have, theirs doc.Value) bool {
	if have.Kind() != doc.Object {
		return have.Kind() == theirs.Kind()
	}
	members := theirs.Members()
	for entry := range have.Entries {
		if members[entry.Key()].Exists() {
			return true
		}
	}
	return false
}

// missing returns the entries of theirs that have lacks, as text to put after have's first kept entries.
func missing(have, theirs doc.Value, kept int, path doc.Path, donor Donor) (string, []note.Note) {
	var text strings.Builder
	var taken borrowed
	take := func(entry doc.Entry) {
		taken.add(entry)
		if !strings.Contains(entry.Gap, ",") {
			text.WriteString(",")
		}
		text.WriteString(entry.Gap + entry.RawKey + entry.Colon)
		for chunk := range entry.Value.Chunks {
			text.WriteString(chunk)
		}
	}
	if have.Kind() == doc.Object {
		members := have.Members()
		for entry := range theirs.Entries {
			if !members[entry.Key()].Exists() {
				take(entry)
			}
		}
	} else if lacking := theirs.Len() - have.Len(); lacking > 0 {
		for entry := range theirs.EntriesFrom(kept) {
			take(entry)
			if taken.count == lacking {
				break
			}
		}
	}
	return text.String(), taken.notes(donor, path)
}
