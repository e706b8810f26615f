package nrbf

import (
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// place is where one entry of the document is stored. Places are in the document's order.
type place struct {
	*slot
	stream *stream
	size   int32 // in places, counting this one
	parent int32
	key    string // in its parent, unless that is a list
	index  int32  // in its parent, if that is a list
	isKey  bool   // it is part of a dictionary's key or a set's item, which must stay unique

	firstItem *place // of an array of primitives; the others follow it
}

func (p place) step() doc.Segment {
	if p.key == "" && p.index >= 0 {
		return doc.Index(int(p.index))
	}
	return doc.Key(p.key)
}

// shower lays a graph out as a tree. An object is shown where it is first reached, and named by that path elsewhere.
type shower struct {
	src     string
	b       *engine.Builder
	stream  *stream
	places  []place
	open    int32 // the place of the entry being shown
	inKey   bool
	spelled int // bytes of keys and strings so far
	err     error
}

func show(src string, streams []*stream, b *engine.Builder) ([]place, error) {
	s := shower{src: src, b: b, stream: streams[0]}
	s.err = b.Begin("", 0)
	s.places = append(make([]place, 0, countSlots(streams)), place{slot: new(slot), stream: s.stream})
	if s.err != nil {
		return nil, s.err
	}
	typeName := "streams"
	if first := s.stream.objects[rootID]; len(streams) == 1 && !first.isString && first.items != oneByte {
		typeName = s.object(first)
	} else {
		b.List(0)
		for i, each := range streams {
			s.stream = each
			s.slot(doc.Index(i), &each.root)
		}
	}
	if s.err == nil {
		b.End(len(src), typeName)
	}
	return s.places, s.err
}

// countSlots is about how many places there will be. They are large, so growing their slice took half of a read.
// See BenchmarkCommandLine/binary-formatter in package bench.
func countSlots(streams []*stream) int {
	count := 1 + len(streams)
	for _, each := range streams {
		for _, o := range each.objects {
			count += len(o.slots)
		}
	}
	return count
}

// entry shows one entry. Value gives the Builder its value, and returns its type.
func (s *shower) entry(step doc.Segment, at *slot, value func() string) {
	s.spelled += len(step.Key)
	if s.err == nil {
		s.err = s.checkGrowth()
	}
	if s.err != nil {
		return
	}
	s.b.Skip(at.start) // entries are not in the file's order, so they have no gaps
	s.err = s.b.Begin(step.Key, at.start)
	if s.err != nil {
		return
	}
	parent := s.open
	own := int32(len(s.places))
	s.places = append(s.places, place{
		slot: at, stream: s.stream, parent: parent, key: step.Key, index: int32(step.Index), isKey: s.inKey,
	})
	s.open = own
	typeName := value()
	s.open = parent
	s.places[own].size = int32(len(s.places)) - own
	if s.err == nil {
		s.b.End(at.end, typeName)
	}
}

// checkGrowth stops a small file from becoming a huge document, as runs of nulls and shared texts would let it.
func (s *shower) checkGrowth() error {
	const mostNulls, mostRepeats, allowance = 1 << 20, 64, 16 << 20
	if len(s.places) > len(s.src)+mostNulls {
		return fmt.Errorf("%w: its arrays have more than a million empty slots", wrap.ErrLimit)
	}
	if s.spelled > mostRepeats*len(s.src)+allowance {
		return fmt.Errorf("%w: its shared texts would take over %d times its size to show", wrap.ErrLimit, mostRepeats)
	}
	return nil
}

func (s *shower) slot(step doc.Segment, at *slot) {
	s.entry(step, at, func() string {
		switch {
		case at.nulls > 0:
			s.b.Null()
			return ""
		case at.primitive != nil:
			at.primitive.read(&wire.Reader{Src: s.src, At: at.start}, s.b)
			return at.primitive.name
		}
		return s.object(s.stream.objects[at.id])
	})
}

// values yields an object's slots, with a run of nulls once for each.
func (o *object) values(yield func(int, *slot) bool) {
	position := 0
	for i := range o.slots {
		each := &o.slots[i]
		for range max(each.nulls, 1) {
			if !yield(position, each) {
				return
			}
			position++
		}
	}
}

func (o *object) isEmpty() bool { return len(o.slots) == 0 && o.start == o.end }

func (s *shower) object(o *object) string {
	if o.isString {
		s.spelled += len(o.text)
		s.b.Text(o.text)
		return stringType
	}
	if o.isShown && !o.isEmpty() {
		s.b.Text("same as " + s.pathOf(o.shownAt))
		return referenceType
	}
	s.markShown(o)
	switch {
	case o.items == oneByte:
		s.b.Text(hex.EncodeToString(blob.Bytes(s.src[o.start:o.end])))
		return bytesType
	case o.class == nil:
		s.items(o, allItems)
	case !s.collection(o):
		s.members(o)
	}
	return o.name
}

func (s *shower) markShown(o *object) {
	o.isShown = true
	o.shownAt = s.open
}

// pathOf names a place. A long path loses its start.
func (s *shower) pathOf(at int32) string {
	const mostSteps = 16
	var path doc.Path
	for ; at != 0 && len(path) < mostSteps; at = s.places[at].parent {
		path = append(path, s.places[at].step())
	}
	slices.Reverse(path)
	switch {
	case len(path) == 0:
		return "the root"
	case at != 0:
		return "…" + path.String()
	}
	return path.String()
}

func (s *shower) members(o *object) {
	s.b.Object(0)
	wasInKey := s.inKey
	for i, each := range o.values {
		key := o.class.keys[i]
		s.inKey = wasInKey || o.name == pairClass && key == "key"
		s.slot(doc.Key(key), each)
	}
	s.inKey = wasInKey
}

const allItems = -1

// items shows an array, up to a count.
func (s *shower) items(o *object, count int) {
	s.b.List(o.start)
	if o.items != nil {
		s.primitives(o, count)
	}
	for i, each := range o.values {
		if i == count || s.err != nil {
			return
		}
		s.slot(doc.Index(i), each)
	}
}

// primitives shows the items of an array of primitives. They can be millions, so they get no places of their own.
func (s *shower) primitives(o *object, count int) {
	s.places[s.open].firstItem = &place{slot: &slot{start: o.start, primitive: o.items}, isKey: s.inKey}
	r := wire.Reader{Src: s.src, At: o.start}
	for i := 0; i != count && r.At < o.end; i++ {
		s.err = s.b.Begin("", r.At)
		if s.err != nil {
			return
		}
		o.items.read(&r, s.b)
		s.b.End(r.At, o.items.name)
	}
}
