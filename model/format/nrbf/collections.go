package nrbf

import (
	"slices"
	"strconv"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/wire"
)

const (
	generic   = "System.Collections.Generic."
	pairClass = generic + "KeyValuePair"
)

// collection shows a list, a set or a dictionary without its bookkeeping. It is false for any other object.
func (s *shower) collection(o *object) bool {
	switch o.name {
	case generic + "List", "System.Collections.ArrayList":
		size, hasSize := s.integer(o.member("_size"))
		if !hasSize {
			return false
		}
		if items := s.claim(o.member("_items")); items != nil {
			s.items(items, max(int(size), 0))
			return true
		}
	case generic + "HashSet":
		if items := s.contents(o, "Elements"); items != nil {
			wasInKey := s.inKey
			s.inKey = true
			s.items(items, allItems)
			s.inKey = wasInKey
			return true
		}
	case generic + "Dictionary":
		if pairs := s.contents(o, "KeyValuePairs"); pairs != nil {
			s.dictionary(pairs)
			return true
		}
	}
	return false
}

// member returns the slot of an instance's member, or else a null.
func (o *object) member(key string) *slot {
	if o.class != nil {
		for i, each := range o.values {
			if o.class.keys[i] == key {
				return each
			}
		}
	}
	return &slot{nulls: 1}
}

// target returns the object in a slot, or nil.
func (s *shower) target(at *slot) *object {
	if at.nulls > 0 || at.primitive != nil {
		return nil
	}
	return s.stream.objects[at.id]
}

// claim returns a collection's array and marks it as shown. It is nil if that is no array, or is shown already.
func (s *shower) claim(at *slot) *object {
	array := s.target(at)
	if array == nil || array.class != nil || array.isString {
		return nil
	}
	if array.isShown && !array.isEmpty() {
		return nil
	}
	s.markShown(array)
	return array
}

// contents is claim for an array that a collection leaves out if it was never filled.
func (s *shower) contents(o *object, key string) *object {
	if !slices.Contains(o.class.keys, key) {
		return new(object)
	}
	return s.claim(o.member(key))
}

func (s *shower) integer(at *slot) (int64, bool) {
	if at.primitive == nil || at.primitive.number != wire.Int32 {
		return 0, false
	}
	r := wire.Reader{Src: s.src, At: at.start}
	return r.Int(4), true
}

// dictionary shows an object if every key is text, an Int32 or an enum of one, and otherwise a list of pairs.
func (s *shower) dictionary(pairs *object) {
	keys := make([]string, len(pairs.slots))
	for i := range pairs.slots {
		key, ok := s.keyOf(&pairs.slots[i])
		if !ok {
			s.items(pairs, allItems)
			return
		}
		keys[i] = key
	}
	s.b.Object(0)
	for i := range pairs.slots {
		pair := s.target(&pairs.slots[i])
		s.markShown(pair)
		s.slot(doc.Key(keys[i]), pair.member("value"))
	}
}

func (s *shower) keyOf(at *slot) (string, bool) {
	pair := s.target(at)
	if !at.isInline || pair.isShown || pair.name != pairClass {
		return "", false
	}
	key := pair.member("key")
	o := s.target(key)
	if o != nil && o.isString {
		return o.text, true
	}
	if o != nil && len(o.slots) == 1 {
		key = o.member("value__")
	}
	n, ok := s.integer(key)
	return strconv.FormatInt(n, 10), ok
}
