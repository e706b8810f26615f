package doc

// DuplicateKeys returns, for each key that an object holds more than once, the position of its last member.
// The map must not be changed.
func (v Value) DuplicateKeys() map[string]int {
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

func (v Value) duplicatesAmong(suspect func(key string) bool) (duplicates map[string]int) {
	seen := map[string]struct{}{}
	for e := range v.Entries {
		key := e.Key()
		before := len(seen)
		if !suspect(key) {
			continue
		}
		seen[key] = struct{}{}
		if len(seen) == before {
			if duplicates == nil {
				duplicates = map[string]int{}
			}
			duplicates[key] = e.Position
		}
	}
	return duplicates
}

// repeatedKeyHashes narrows a large object's keys down to a few.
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
		if last, duplicated := duplicates[e.Key()]; (!duplicated || last == e.Position) && !yield(e) {
			return
		}
	}
}
