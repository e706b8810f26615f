package doc

// Kind is the type of a value.
type Kind uint8

// The kinds. NaN and Infinity are numbers.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "a boolean", "a number", "text", "a list", "an object"}[k]
}

// Value is an immutable value as its file spells it. The zero Value is the missing one.
type Value struct {
	text string
	rope *rope
}

// Exists is false for the missing value only.
func (v Value) Exists() bool { return v.text != "" || v.rope != nil }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch {
	case v.rope != nil && v.rope.object:
		return Object
	case v.rope != nil:
		return Array
	case v.text == "":
		return Missing
	}
	switch v.text[0] {
	case '{':
		return Object
	case '[':
		return Array
	case '"':
		return String
	case 't', 'f':
		return Bool
	}
	if v.text == "null" {
		return Null
	}
	return Number
}

// IsContainer reports whether the value is an array or an object.
func (v Value) IsContainer() bool { return v.Kind() >= Array }

// IsTrue reports whether the value is the boolean true.
func (v Value) IsTrue() bool { return v.text == "true" }

// Size is the length of the value's text in bytes.
func (v Value) Size() int {
	if v.rope != nil {
		return v.rope.size
	}
	return len(v.text)
}

// Raw returns the value's text. It copies a large container: prefer Chunks or Entries.
func (v Value) Raw() string {
	if v.rope == nil {
		return v.text
	}
	return Document{Root: v}.Text()
}

// Chunks yields the value's text in order, without copying it. No token is split between chunks.
func (v Value) Chunks(yield func(string) bool) { v.chunks(yield) }

func (v Value) chunks(yield func(string) bool) bool {
	if v.rope == nil {
		return v.text == "" || yield(v.text)
	}
	opener := "["
	if v.rope.object {
		opener = "{"
	}
	if !yield(opener) {
		return false
	}
	for at := range v.rope.placesFrom(0) {
		if !yield(at.text) || !at.large.chunks(yield) {
			return false
		}
	}
	return yield(v.rope.closing)
}

// Text returns a string's decoded content, and any other value's text.
func (v Value) Text() string {
	if v.Kind() == String {
		return unquote(v.text)
	}
	return v.Raw()
}

// Entry is one member or element of a container.
type Entry struct {
	Position int
	Gap      string // the comma, space and comments before it
	RawKey   string // as spelled; empty for an element
	Colon    string // between key and value
	Value    Value
}

// Key returns a member's decoded key. A key that is itself a container reads as its compact text.
func (e Entry) Key() string { return decodeKey(e.RawKey) }

// Segment returns the step of a path that leads to the entry.
func (e Entry) Segment() Segment {
	if e.RawKey == "" {
		return Index(e.Position)
	}
	return Key(e.Key())
}

func (e *span) entry(text string, position int, value Value) Entry {
	return Entry{position, text[e.gap:e.key], text[e.key:e.keyEnd], text[e.keyEnd:e.value], value}
}

// Entries yields a container's entries in file order, duplicate keys included. Other values have none.
func (v Value) Entries(yield func(Entry) bool) { v.EntriesFrom(0)(yield) }

// EntriesFrom is Entries from a position on. Reaching it costs one run, whatever the container's size.
func (v Value) EntriesFrom(position int) func(yield func(Entry) bool) {
	return func(yield func(Entry) bool) {
		object := v.Kind() == Object
		visit := func(p *piece, offset, n int) bool {
			var e span
			for child, ok := p.entry(&e, offset, object); ok; child, ok = p.entry(&e, e.end, object) {
				if n >= position && !yield(e.entry(p.text, n, child)) {
					return false
				}
				n++
			}
			return true
		}
		if v.rope != nil {
			v.rope.placesFrom(position)(func(at place) bool { return visit(at.piece, 0, at.first) })
		} else if v.IsContainer() {
			visit(&piece{text: v.text}, 1, 0)
		}
	}
}

// Len returns the number of entries of a container.
func (v Value) Len() (n int) {
	if v.rope != nil {
		return v.rope.count
	}
	for range v.Entries {
		n++
	}
	return n
}

// At returns the entry at a position; its Value is missing if there is none.
func (v Value) At(position int) Entry {
	if position >= 0 {
		for e := range v.EntriesFrom(position) {
			return e
		}
	}
	return Entry{}
}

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
