package doc

// Find returns the entry that a segment names and how many do. Of duplicated keys it takes the last, as games do.
func (v Value) Find(s Segment) (found Entry, matches int) {
	kind := v.Kind()
	switch {
	case kind < Array || s.IsWildcard():
	case v.rope == nil:
		var at search
		at.run(v.text, 1, kind == Object, s, 0)
		if at.matches > 0 {
			found = at.found.entry(v.text, at.position, Value{text: v.text[at.found.value:at.found.end]})
		}
		return found, at.matches
	default:
		if at := v.rope.locate(s); at.matches > 0 {
			value := at.large
			if !value.Exists() {
				value.text = at.text[at.found.value:at.found.end]
			}
			return at.found.entry(at.text, at.position, value), at.matches
		}
	}
	return Entry{}, 0
}

// located is the last entry of a rope that a segment names.
type located struct {
	place
	found             span // in the place's text
	position, matches int
}

func (r *rope) locate(s Segment) (at located) {
	if r.object && s.form == keyForm {
		r.findKey(&at, 0, s, hashKey(s.Key))
	} else if position := s.position(r.object); 0 <= position && position < r.count {
		at.place = r.placeOf(position)
		at.position = position
		at.matches = 1
		for range position - at.first + 1 {
			at.entry(&at.found, at.found.end, r.object)
		}
	}
	return at
}

func (n *ropeNode) findKey(at *located, first int, s Segment, hash uint64) {
	for _, child := range n.children {
		if child.mayHold(hash) {
			child.findKey(at, first, s, hash)
		}
		first += child.count
	}
	for i := range n.pieces {
		p := &n.pieces[i]
		var in search
		if p.large.Exists() {
			p.entry(&in.found, 0, true)
			if keyIs(p.text[in.found.key:in.found.keyEnd], s.Key) {
				in.position, in.matches = first, 1
			}
		} else if p.mayHold(hash) {
			in.run(p.text, 0, true, s, first)
		}
		if in.matches > 0 {
			*at = located{
				place:    place{p, first},
				found:    in.found,
				position: in.position,
				matches:  at.matches + in.matches,
			}
		}
		first += p.count
	}
}

// Member returns an object's member, or the missing value.
func (v Value) Member(key string) Value {
	e, _ := v.Find(Segment{Key: key, Index: -1})
	return e.Value
}

// Get returns the value at a path without wildcards, going through JSON held in strings.
func (v Value) Get(path Path) Value {
	for _, s := range path {
		e, _ := v.Opened().Find(s)
		v = e.Value
	}
	return v
}

// search finds a segment among the entries of a run.
type search struct {
	found, last        span
	position, matches  int
	count              int    // entries read
	closer             int    // offset of the closing bracket
	rival              string // another key to look out for
	watching, hasRival bool
}

func (at *search) run(text string, i int, object bool, s Segment, first int) {
	byKey := object && s.form == keyForm
	wanted := s.position(object) - first
	watching := at.watching && object
	e := &at.last
	count := 0
	for ; ; i, count = e.end, count+1 {
		if key, keyEnd := plainMember(text, i); object && keyEnd > 0 {
			e.gap = i
			e.key = key
			e.keyEnd = keyEnd
			e.value = keyEnd + 1
		} else if next := (span{}); next.open(text, i, object) {
			*e = next
		} else {
			at.count = count
			at.closer = next.key
			return
		}
		e.end = skipValue(text, e.value)
		key := text[e.key:e.keyEnd]
		if byKey && keyIs(key, s.Key) || count == wanted {
			at.found = *e
			at.position = first + count
			at.matches++
		} else if watching && keyIs(key, at.rival) {
			at.hasRival = true
		}
	}
}

// keyIs compares a key as spelled with a decoded one. Most keys differ in their first letter.
func keyIs(raw, key string) bool {
	return (raw[0] != '"' || key == "" || raw[1] == key[0] || raw[1] == '\\') && decodesTo(raw, key)
}

func decodesTo(raw, key string) bool { return len(raw) >= len(key) && decodeKey(raw) == key }

func decodeKey(raw string) string {
	switch {
	case raw == "":
		return ""
	case raw[0] == '"':
		return unquote(raw)
	case raw[0] == '{' || raw[0] == '[':
		return Value{text: raw}.Compact()
	}
	return raw
}
