package repair

import (
	"context"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// What is left of an unreadable entry, up to the comma or bracket after it. It holds no bracket, so the nesting is sure.
var (
	restOfMember  = lazy.Regexp(`^([^{}\[\]\x00]*?)\s*(?:,\s*(?:"(?:[^"\\\n]|\\.)*"|-?\w+)\s*:|\})`)
	restOfElement = lazy.Regexp(`^(\s*,?\s*(?:"[^{}\[\]\x00\n]*?"|[^{}\[\]\x00",]*?))\s*[,\]]`)
	decimalComma  = lazy.Regexp(`^\d,\d`)
)

// skipped is a text without the few entries that a typo has made unreadable.
type skipped struct {
	text    string
	notes   []Note
	members []doc.Path // the dropped ones whose key is known
}

// skipUnreadable is false unless the rest of the text reads to its end.
func skipUnreadable(ctx context.Context, text string, start int) (s skipped, ok bool) {
	w := walker{text: text, at: start}
	var out strings.Builder
	var previous frame // the innermost container before its last entry, once that is read
	copied := 0
	for ok = w.value(); ok && len(w.stack) > 0 && ctx.Err() == nil; {
		depth, before := len(w.stack), *w.top()
		if w.entry() {
			if len(w.stack) == depth {
				previous, previous.key = before, w.top().key
			}
			continue
		}
		f := w.top()
		if f.object && f.key == "" && previous.open == f.open && previous.lastEnd >= copied && decimalComma().MatchString(text[f.lastEnd-1:]) {
			*f = previous // in "gold": 1,5 the 1 is not the value
		}
		end, found := w.endOfUnreadable()
		if !found || len(s.notes) == maxNotes {
			return s, false
		}
		s.note(&w, end)
		out.WriteString(text[copied:f.lastEnd])
		if c, at := w.peek(end); c == ',' && f.count == 0 {
			end = at + 1
		}
		w.at, f.lastEnd, copied = end, end, end
	}
	s.text = out.String() + text[copied:]
	d, err := doc.ParseFrom(s.text, start)
	return s, err == nil && d.Root.Len() > 0 && len(d.Root.DuplicateKeys()) == 0
}

func (w *walker) endOfUnreadable() (end int, ok bool) {
	f, rest := w.top(), restOfElement
	if f.object {
		rest = restOfMember
	}
	from := f.lastEnd
	if c, at := w.peek(from); c == ',' && f.object {
		from = at + 1
	}
	found := rest().FindStringSubmatch(w.text[from:min(len(w.text), from+longestTyped)])
	if found == nil {
		return 0, false
	}
	end = from + len(found[1])
	return end, end > f.lastEnd
}

func (s *skipped) note(w *walker, end int) {
	f, path := w.top(), w.path()
	dropped := strings.TrimLeft(w.text[f.lastEnd:end], ","+blank)
	line, _ := doc.LineAndColumn(w.text, end-len(dropped))
	why := fmt.Sprintf("Line %d: this cannot be read, so it is dropped", line)
	switch {
	case !f.object:
		why += ", and later entries move up"
	case f.key == "":
		path = path[:len(path)-1]
	default:
		s.members = append(s.members, path)
	}
	s.notes = append(s.notes, Note{path, Lost, why + ": " + printable(dropped[:min(len(dropped), 80)])})
}
