package doc

// Find returns the entry that a segment names and how many do. Of duplicated keys it takes the last, as games do.
func (v Value) Find(s Segment) (found Entry, matches int) {
	kind := v.Kind()
	switch {
	case kind < Array || s.IsWildcard():
	case v.rope == nil:
		var at search
		if at.run(v.text, 1, kind == Object, s, 0); at.matches > 0 {
			found = at.found.entry(v.text, at.position, Value{text: v.text[at.found.value:at.found.end]})
		}
		return found, at.matches
	default:
		position, matches := v.rope.locate(s)
		return v.At(position), matches
	}
	return Entry{}, 0
}

func (r *rope) locate(s Segment) (position, matches int) {
	if r.object && s.form == keyForm {
		return r.find(s.Key)
	}
	if position = s.position(r.object); position < 0 || position >= r.count {
		return -1, 0
	}
	return position, 1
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
	byKey, wanted := object && s.form == keyForm, s.position(object)-first
	watching := at.watching && object
	e, count := &at.last, 0
	for ; ; i, count = e.end, count+1 {
		if key, keyEnd := plainMember(text, i); object && keyEnd > 0 {
			e.gap, e.key, e.keyEnd, e.value = i, key, keyEnd, keyEnd+1
		} else if next := (span{}); next.open(text, i, object) {
			*e = next
		} else {
			at.count, at.closer = count, next.key
			return
		}
		e.end = skipValue(text, e.value)
		key := text[e.key:e.keyEnd]
		if byKey && keyIs(key, s.Key) || count == wanted {
			at.found, at.position = *e, first+count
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
