package engine

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// member is a key of an open object, with the one or more values that follow it in a row.
type member struct {
	key        string
	start, end int32 // of its values in the text, inside any brackets
	span       int32 // its first
	count      int32
}

const endOfRepeats = "]<" + doc.Repeats + ">"

// lead writes what comes before the value of a container's next entry.
func (b *Builder) lead(parent *frame, key string) {
	isFirst := len(b.spans) == parent.span+1
	if parent.shape == listShape {
		if !isFirst {
			b.text = append(b.text, ',')
		}
		return
	}
	if !isFirst {
		last := &b.members[len(b.members)-1]
		if parent.shape == repeatsShape && last.key == key {
			if last.count == 1 {
				b.text = slices.Insert(b.text, int(last.start), '[')
				last.start++
			}
			last.count++
			b.text = append(b.text, ',')
			return
		}
		b.closeMember()
		b.text = append(b.text, ',')
	}
	b.text = doc.AppendString(b.text, key)
	b.text = append(b.text, ':')
	b.members = append(b.members, member{key: key, start: int32(len(b.text)), span: int32(len(b.spans)), count: 1})
}

func (b *Builder) closeMember() {
	last := &b.members[len(b.members)-1]
	last.end = int32(len(b.text))
	if last.count > 1 {
		b.text = append(b.text, endOfRepeats...)
	}
}

// closeObject returns the order of the keys, if the document no longer shows it.
func (b *Builder) closeObject(f *frame) (order string) {
	members := b.members[f.members:]
	if len(members) > 0 {
		b.closeMember()
	}
	if f.shape == repeatsShape && b.hasSplitRepeats(members) {
		order = orderOf(members)
		b.gather(f, members)
	}
	b.members = b.members[:f.members]
	b.text = append(b.text, '}')
	return order
}

var keySeed = maphash.MakeSeed()

// hasSplitRepeats reports whether a key comes back after another. It runs for every object of a file, so it uses an
// open-addressed table of positions, and not a new map. See BenchmarkOpen in package xml.
func (b *Builder) hasSplitRepeats(members []member) bool {
	if len(members) < 3 {
		return false
	}
	size := 2 << bits.Len(uint(len(members)))
	b.table = slices.Grow(b.table[:0], size)[:size]
	clear(b.table)
	for i := range members {
		slot := int(maphash.String(keySeed, members[i].key)) & (size - 1)
		for ; b.table[slot] != 0; slot = (slot + 1) & (size - 1) {
			if members[b.table[slot]-1].key == members[i].key {
				return true
			}
		}
		b.table[slot] = int32(i + 1)
	}
	return false
}

// gather writes an object again with all the values of each key together. Their spans remember the file's order.
func (b *Builder) gather(f *frame, members []member) {
	var keys []string
	byKey := map[string][]int{}
	for i, m := range members {
		if byKey[m.key] == nil {
			keys = append(keys, m.key)
		}
		byKey[m.key] = append(byKey[m.key], i)
	}
	old := b.takeBack(f)
	b.text = append(b.text, '{')
	for n, key := range keys {
		if n > 0 {
			b.text = append(b.text, ',')
		}
		b.text = doc.AppendString(b.text, key)
		positions := byKey[key]
		if len(positions) == 1 && members[positions[0]].count == 1 {
			b.text = append(b.text, ':')
			b.putBack(old, positions)
			continue
		}
		b.text = append(b.text, ":["...)
		b.putBack(old, positions)
		b.text = append(b.text, endOfRepeats...)
	}
}

// AsList turns the Object that is about to end into a list, for a format whose keys show only then that it is one.
// Item n is the entry that was read at position order[n]. The file's own order is kept when it is written.
func (b *Builder) AsList(order []int) {
	f := b.top()
	if len(b.members) > f.members {
		b.closeMember()
	}
	old := b.takeBack(f)
	b.text = append(b.text, '[')
	b.putBack(old, order)
	b.members = b.members[:f.members]
	f.shape = listShape
}

// taken is an object's content, out of the Builder so that it can be put back in another order.
type taken struct {
	members   []member
	text      []byte
	textStart int32
	spans     []span
	spanStart int32
}

func (b *Builder) takeBack(f *frame) *taken {
	old := &taken{
		members:   b.members[f.members:],
		text:      slices.Clone(b.text[f.value:]),
		textStart: int32(f.value),
		spans:     slices.Clone(b.spans[f.span+1:]),
		spanStart: int32(f.span + 1),
	}
	b.text = b.text[:f.value]
	b.spans = b.spans[:f.span+1]
	return old
}

// putBack appends the values of some members, parted by commas, and their spans.
func (b *Builder) putBack(old *taken, positions []int) {
	for n, i := range positions {
		if n > 0 {
			b.text = append(b.text, ',')
		}
		m := old.members[i]
		b.text = append(b.text, old.text[m.start-old.textStart:m.end-old.textStart]...)
		spans := old.spans
		if i+1 < len(old.members) {
			spans = spans[:old.members[i+1].span-old.spanStart]
		}
		b.spans = append(b.spans, spans[m.span-old.spanStart:]...)
	}
}
