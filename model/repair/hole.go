package repair

import (
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// rest is the readable end of a text, beyond its last zero-filled hole.
type rest struct {
	level int // of the open container that it continues
	at    int // offset of the comma that starts it; 0 if there is none
}

// withRest keeps the entries beyond a hole too. Those of the root can only
// belong to the root. A deeper container may have ended in the hole and
// another begun, so its entries are kept only if they look like those before.
func (r remains) withRest() remains {
	hole := strings.LastIndex(r.text, "\x00\x00")
	if len(r.frames) == 0 || hole < r.frames[0].open {
		return r
	}
	ends := closersAfter(r.text, hole+2)
	depth := 0
	for depth < min(len(ends), len(r.frames)) && r.text[ends[depth].closer] == r.frames[depth].closer()[0] {
		depth++
	}
	const maxTries = 4 // each costs a pass over the text
	for level, tries := depth-1, 0; level >= 0; level-- {
		comma := ends[level].comma
		if comma == 0 || level > 0 && tries >= maxTries {
			continue
		}
		if tries++; level > 0 && !r.alike(level, comma) {
			continue
		}
		joined := r
		joined.rest = rest{level, comma}
		if _, err := doc.ParseFrom(joined.join(nil), r.frames[0].open); err == nil {
			return joined
		}
	}
	return r
}

// containerEnd is a container whose opening bracket is in or before the hole.
type containerEnd struct {
	closer int
	comma  int // its first after the hole, or 0
}

// closersAfter returns those containers, outermost first. It reads backwards,
// because the hole may end inside a string and the text does not.
func closersAfter(text string, from int) (ends []containerEnd) {
	inString := false
	for at := len(strings.TrimRight(text, " \t\r\n")) - 1; at >= from; at-- {
		switch c := text[at]; {
		case c == '"':
			if before := text[from:at]; (len(before)-len(strings.TrimRight(before, `\`)))%2 == 0 {
				inString = !inString
			}
		case inString:
		case isCloser(c):
			ends = append(ends, containerEnd{closer: at})
		case len(ends) == 0:
			return nil
		case c == '{' || c == '[':
			ends = ends[:len(ends)-1]
		case c == ',':
			ends[len(ends)-1].comma = at
		}
	}
	return ends
}

// alike reports whether the level's first entry and the one after comma are objects with the same keys.
func (r remains) alike(level, comma int) bool {
	keysAfter := func(at int) (keys []string) {
		w := walker{text: r.text, at: at + 1, stack: []frame{{}}}
		if w.next(); r.frames[level].object && !w.key() {
			return nil
		}
		if value, _, err := doc.ParseValue(r.text, w.at); err == nil && value.Kind() == doc.Object {
			for entry := range value.Entries {
				keys = append(keys, entry.RawKey)
			}
		}
		return keys
	}
	before := keysAfter(r.frames[level].open)
	return len(before) > 0 && slices.Equal(before, keysAfter(comma))
}
