package doc

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	runSize   = 8 << 10 // small, because one edit copies one run
	groupSize = 64      // pieces in a group, so that one edit does not copy the list of all pieces
)

// rope is a large container: pieces of its text in order, in two levels.
type rope struct {
	object      bool
	groups      []*group
	closing     string // from the end of the last entry through the bracket
	count, size int
	lookups     atomic.Int32

	findingDuplicates sync.Once
	duplicates        map[string]int
}

type group struct {
	pieces      []piece
	count, size int
}

// piece is a run of whole entries, each after its gap, or one large entry whose value is held apart.
type piece struct {
	text  string
	count int
	large Value
	keys  *atomic.Pointer[keyFilter] // objects only
}

func (p *piece) size() int { return len(p.text) + p.large.Size() }

func newGroups(object bool, pieces []piece) (groups []*group) {
	size := groupSize
	if len(pieces) < 2*groupSize {
		size = 2 * groupSize
	}
	for part := range slices.Chunk(pieces, size) {
		g := &group{pieces: part}
		if len(part) < len(pieces) { // or one live group would keep the text of all the others
			g.pieces = slices.Clone(part)
		}
		for i := range g.pieces {
			p := &g.pieces[i]
			g.count += p.count
			g.size += p.size()
			if object && p.keys == nil {
				p.keys = new(atomic.Pointer[keyFilter])
			}
		}
		groups = append(groups, g)
	}
	return groups
}

func newRope(object bool, pieces []piece, closing string) *rope {
	return ropeOf(object, newGroups(object, pieces), closing)
}

func ropeOf(object bool, groups []*group, closing string) *rope {
	r := &rope{object: object, groups: groups, closing: closing, size: 1 + len(closing)}
	for _, g := range groups {
		r.count += g.count
		r.size += g.size
	}
	return r
}

func (r *rope) pieceCount() (n int) {
	for _, g := range r.groups {
		n += len(g.pieces)
	}
	return n
}

// place is a piece and where it lies.
type place struct {
	*piece
	group, index int
	first        int // position of its first entry in the container
}

// placesFrom yields the pieces from the one that holds the entry at position on.
func (r *rope) placesFrom(position int) func(yield func(place) bool) {
	return func(yield func(place) bool) {
		first := 0
		for gi, g := range r.groups {
			if first+g.count <= position {
				first += g.count
				continue
			}
			for pi := range g.pieces {
				p := &g.pieces[pi]
				if first+p.count > position && !yield(place{p, gi, pi, first}) {
					return
				}
				first += p.count
			}
		}
	}
}

func (r *rope) placeOf(position int) place {
	for at := range r.placesFrom(position) {
		return at
	}
	return place{}
}

// replacement stands in for one piece.
type replacement struct {
	at     place
	pieces []piece
}

// replace returns the rope with some pieces replaced. The replacements are in order.
func (r *rope) replace(changes []replacement) *rope {
	groups := make([]*group, 0, len(r.groups)+1)
	for gi, g := range r.groups {
		if len(changes) == 0 || changes[0].at.group != gi {
			groups = append(groups, g)
			continue
		}
		pieces, from := make([]piece, 0, len(g.pieces)+1), 0
		for ; len(changes) > 0 && changes[0].at.group == gi; changes = changes[1:] {
			pieces = append(append(pieces, g.pieces[from:changes[0].at.index]...), changes[0].pieces...)
			from = changes[0].at.index + 1
		}
		pieces = append(pieces, g.pieces[from:]...)
		groups = append(groups, newGroups(r.object, pieces)...)
	}
	edited := ropeOf(r.object, groups, r.closing)
	edited.lookups.Store(r.lookups.Load())
	return edited
}

// cutRun turns edited text into pieces, cutting it again if it has outgrown a run.
func cutRun(text string, count int, object bool) ([]piece, error) {
	if count == 0 {
		return nil, nil
	}
	if len(text) < 3*runSize {
		return []piece{{text: text, count: count}}, nil
	}
	text += string(closerOf(object))
	s := scanner{text: text}
	defer s.ahead.stop()
	c := cutter{limit: runSize, until: len(text) + 1}
	last, end := s.entries(0, object, !hasComma(text), &c)
	if end < 0 {
		return nil, newSyntaxError(text, s.failedAt, s.problem)
	}
	if c.count > 0 {
		c.pieces = append(c.pieces, piece{text: text[c.start:last], count: c.count})
	}
	return c.pieces, nil
}

// entry returns the piece's entry that starts at offset i of its text, and false after the last.
func (p *piece) entry(e *span, i int, object bool) (Value, bool) {
	if !p.large.Exists() {
		if !e.next(p.text, i, object) {
			return Value{}, false
		}
		return Value{text: p.text[e.value:e.end]}, true
	}
	if i > 0 {
		return Value{}, false
	}
	e.open(p.text, 0, object)
	e.end = max(len(p.text), 1)
	return p.large, true
}

// keyFilter is a Bloom filter of one piece's keys. It spares a lookup in a huge object from reading every run.
type keyFilter [128]uint64

var keySeed = maphash.MakeSeed()

func (f *keyFilter) slot(hash uint64) (*uint64, uint64) {
	return &f[hash>>32%128], bloomBits(hash)
}

func (p *piece) mayHold(hash uint64) bool {
	filter := p.keys.Load()
	if filter == nil {
		filter = new(keyFilter)
		var e span
		for _, ok := p.entry(&e, 0, true); ok; _, ok = p.entry(&e, e.end, true) {
			word, mask := filter.slot(maphash.String(keySeed, decodeKey(p.text[e.key:e.keyEnd])))
			*word |= mask
		}
		p.keys.Store(filter)
	}
	word, mask := filter.slot(hash)
	return *word&mask == mask
}

// find returns the position of the last member with the key, or -1, and how many members have it.
func (r *rope) find(key string) (position, matches int) {
	position = -1
	filtered, hash := r.lookups.Add(1) > 1, maphash.String(keySeed, key)
	for at := range r.placesFrom(0) {
		if filtered && !at.mayHold(hash) {
			continue
		}
		var e span
		for n := range at.count {
			if at.entry(&e, e.end, true); keyIs(at.text[e.key:e.keyEnd], key) {
				position = at.first + n
				matches++
			}
		}
	}
	return position, matches
}
