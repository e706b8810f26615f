package doc

// Duplicates has, for each key that an object holds more than once, the position of its last member.
// That is the one that games read.
type Duplicates map[string]int

// Has reports whether an entry of the object shares its key with another.
func (d Duplicates) Has(e Entry) bool {
	if len(d) == 0 {
		return false
	}
	_, duplicated := d[e.Key()]
	return duplicated
}

// Hides reports whether a later member has the entry's key, so that games ignore this one.
func (d Duplicates) Hides(e Entry) bool { return d.Has(e) && d[e.Key()] != e.Position }

// Segment returns the step of a path that leads to exactly this entry: its position if its key is not enough.
func (d Duplicates) Segment(e Entry) Segment {
	if d.Has(e) {
		return Nth(e.Position, e.Key())
	}
	return e.Segment()
}

// DuplicateKeys returns nil unless the value is an object with a repeated key. The map must not be changed.
func (v Value) DuplicateKeys() Duplicates {
	switch {
	case v.Kind() != Object:
		return nil
	case v.rope == nil:
		return v.duplicatesAmong(func(string) bool { return true })
	}
	v.rope.findingDuplicates.Do(func() {
		if repeated := v.repeatedKeyHashes(); len(repeated) > 0 {
			v.rope.duplicates = v.duplicatesAmong(func(key string) bool { return repeated[hashKey(key)] })
		}
	})
	return v.rope.duplicates
}

func (v Value) duplicatesAmong(suspect func(key string) bool) (duplicates Duplicates) {
	seen := map[string]bool{}
	for e := range v.Entries {
		key := e.Key()
		if !suspect(key) {
			continue
		}
		if seen[key] {
			if duplicates == nil {
				duplicates = Duplicates{}
			}
			duplicates[key] = e.Position
		}
		seen[key] = true
	}
	return duplicates
}

// repeatedKeyHashes returns the hashes of the keys that may be repeated, so that a large object needs no set of
// all its keys. See BenchmarkLargeObject/duplicates.
func (v Value) repeatedKeyHashes() map[uint64]bool {
	filter := newBloom(v.Len())
	repeated := map[uint64]bool{}
	for e := range v.Entries {
		hash := hashKey(e.Key())
		if filter.mayHold(hash) {
			repeated[hash] = true
		}
		filter.add(hash)
	}
	return repeated
}

// Effective yields the entries that a game reads: all but the members that a later duplicate hides.
func (v Value) Effective(yield func(Entry) bool) {
	duplicates := v.DuplicateKeys()
	for e := range v.Entries {
		if duplicates.Hides(e) {
			continue
		}
		if !yield(e) {
			return
		}
	}
}
