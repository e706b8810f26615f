package doc

// Find returns the entry that a segment names and how many do. Of duplicated keys it takes the last, as games do.
func (v Value) Find(s Segment) (found Entry, matches int) {
	kind := v.Kind()
	if kind != Array && s.Index == 0 && v.isLoneFor(s) && !v.isEither() {
		return Entry{Value: v}, 1
	}
	if kind < Array || s.IsWildcard() {
		return Entry{}, 0
	}
	if v.rope != nil {
		return v.rope.find(s)
	}
	var at search
	at.run(v.text, 1, kind == Object, s, 0)
	if at.matches == 0 {
		return Entry{}, 0
	}
	value := Value{text: v.text[at.found.value:at.found.end]}
	return at.found.entry(v.text, at.position, value), at.matches
}

func (r *rope) find(s Segment) (found Entry, matches int) {
	at := r.locate(s)
	if at.matches == 0 {
		return Entry{}, 0
	}
	value := at.large
	if !value.Exists() {
		value.text = at.text[at.found.value:at.found.end]
	}
	return at.found.entry(at.text, at.position, value), at.matches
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
			at.readEntry(&at.found, at.found.end, r.object)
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
			p.readEntry(&in.found, 0, true)
			if keyIs(p.text[in.found.key:in.found.keyEnd], s.Key) {
				in.position = first
				in.matches = 1
			}
		} else if p.mayHold(hash) {
			in.run(p.text, 0, true, s, first)
		}
		if in.matches > 0 {
			*at = located{
				place:    place{piece: p, first: first},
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
	found, last       span
	position, matches int
	count             int     // entries read
	closer            int     // offset of the closing bracket
	conflictKey       *string // another key to look for
	hasConflict       bool
}

// run reads all the entries of text from offset i on. first is the position of the first of them.
func (at *search) run(text string, i int, object bool, s Segment, first int) {
	byKey := object && s.form == keyForm
	wanted := s.position(object) - first
	watching := at.conflictKey != nil && object
	e := &at.last
	for count := 0; ; count++ {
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
		i = e.end
		key := text[e.key:e.keyEnd]
		if byKey && startsLike(key, s.Key) && keyIs(key, s.Key) || count == wanted {
			at.found = *e
			at.position = first + count
			at.matches++
		} else if watching && startsLike(key, *at.conflictKey) && keyIs(key, *at.conflictKey) {
			at.hasConflict = true
		}
	}
}

// keyIs compares a key as spelled with a decoded one.
func keyIs(raw, key string) bool { return len(raw) >= len(key) && decodeKey(raw) == key }

// startsLike rules out most keys by their first letter. It is apart from keyIs so as to be inlined.
// See BenchmarkUpdate.
func startsLike(raw, key string) bool {
	return raw[0] != '"' || key == "" || raw[1] == key[0] || raw[1] == '\\'
}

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

// Select yields the path and value of all that a pattern matches, in file order.
// The path is valid only until the next one.
func (v Value) Select(pattern Path) func(yield func(Path, Value) bool) {
	return func(yield func(Path, Value) bool) {
		visit := func(m *Match) (Action, error) {
			if m.Value.Exists() && !yield(m.Path, m.Value) {
				return Action{}, ErrNoValue // only to stop the pass
			}
			return Action{}, nil
		}
		update := Update{Path: pattern, Lenient: true, Visit: visit}
		_, _ = update.Apply(v)
	}
}
