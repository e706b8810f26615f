package doc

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

// Entries yields a container's entries in file order, duplicate keys included. Other values have none.
func (v Value) Entries(yield func(Entry) bool) { v.EntriesFrom(0)(yield) }

// EntriesFrom is Entries from a position on. Reaching it costs one run, whatever the container's size.
func (v Value) EntriesFrom(position int) func(yield func(Entry) bool) {
	return func(yield func(Entry) bool) {
		object := v.Kind() == Object
		visit := func(p *piece, offset, n int) bool {
			var e span
			for child, ok := p.readEntry(&e, offset, object); ok; child, ok = p.readEntry(&e, e.end, object) {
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

// Values returns a container's values in order.
func (v Value) Values() (values []Value) {
	for e := range v.Entries {
		values = append(values, e.Value)
	}
	return values
}

// Members returns an object's values by key. Of duplicated keys it keeps the last.
func (v Value) Members() map[string]Value {
	members := map[string]Value{}
	for e := range v.Entries {
		members[e.Key()] = e.Value
	}
	return members
}
