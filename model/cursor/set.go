package cursor

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

const (
	slabSize    = 4096 // cursors are allocated together, since there may be millions
	maxOpenSets = 4    // for one cursor, so that finding the overlapping ones is cheap
)

// Set is the cursors from one call of Each, in file order.
type Set struct {
	*session
	owner   *Cursor
	pattern doc.Path // from the owner
	style   *doc.Style
	margin  doc.Margin

	slabs   [][]Cursor
	count   int
	indexes []int32  // for each cursor, what every # stood for
	keys    []string // and every *

	dirty    []int32
	removing bool

	detached   bool
	detachedAt int
	base       doc.Path   // of the owner, when detached
	births     []doc.Path // nil if nothing had been removed by then
}

type purpose uint8

const (
	reading purpose = iota
	writing
	finishing
)

// Each returns a cursor for every existing match of a path.
func (c *Cursor) Each(path doc.Path) (*Set, error) { return c.each(path, false) }

// EachLenient is Each where a wildcard over the wrong kind of value matches nothing, and is no error.
func (c *Cursor) EachLenient(path doc.Path) (*Set, error) { return c.each(path, true) }

func (c *Cursor) each(path doc.Path, lenient bool) (*Set, error) {
	holder, whole, err := c.reach(path, writing)
	if err != nil {
		return nil, err
	}
	s := &Set{session: c.set.session, owner: holder}
	err = holder.read(whole, lenient, func(m *doc.Match) { s.add(whole, m) })
	if err != nil || s.count == 0 {
		return s, err
	}
	if holder.open == nil {
		holder.open = new([]*Set)
	}
	if open := *holder.open; len(open) == maxOpenSets {
		if err := holder.settle(open[0].pattern, writing); err != nil {
			return nil, err
		}
	}
	*holder.open = append(*holder.open, s)
	return s, nil
}

func (s *Set) add(pattern doc.Path, m *doc.Match) {
	if s.count == 0 {
		s.pattern, s.style, s.margin = slices.Clone(m.Path), m.Style, m.Margin
		s.slabs = [][]Cursor{nil}
	} else if s.count%slabSize == 0 {
		s.slabs = append(s.slabs, make([]Cursor, 0, slabSize))
	}
	for i, segment := range pattern {
		switch segment {
		case doc.EveryElement:
			s.pattern[i], s.indexes = segment, append(s.indexes, int32(m.Path[i].Index))
		case doc.EveryMember:
			s.pattern[i], s.keys = segment, append(s.keys, m.Path[i].Key)
		}
	}
	slab := &s.slabs[len(s.slabs)-1]
	*slab = append(*slab, Cursor{set: s, value: m.Value, ordinal: int32(s.count)})
	s.count++
}

// Len returns the number of cursors.
func (s *Set) Len() int { return s.count }

// At returns one cursor.
func (s *Set) At(i int) *Cursor { return &s.slabs[i/slabSize][i%slabSize] }

// appendPath appends the path from the owner to a cursor, as Each found it.
func (s *Set) appendPath(path doc.Path, c *Cursor) doc.Path {
	if s.count == 0 {
		return path
	}
	index, key := int(c.ordinal)*(len(s.indexes)/s.count), int(c.ordinal)*(len(s.keys)/s.count)
	for _, segment := range s.pattern {
		switch segment {
		case doc.EveryElement:
			segment = doc.Index(int(s.indexes[index]))
			index++
		case doc.EveryMember:
			segment = doc.Key(s.keys[key])
			key++
		}
		path = append(path, segment)
	}
	return path
}

// overlaps reports whether work at one path can affect the other. Two indexes can, since a removal shifts them.
func overlaps(a, b doc.Path) bool {
	for i := range min(len(a), len(b)) {
		x, y := a[i], b[i]
		if !x.IsWildcard() && !y.IsWildcard() && (x.Index < 0 || y.Index < 0) && x.Name() != y.Name() {
			return false
		}
	}
	return true
}

// settle brings c's value up to date around a path. Before a write there, it detaches the cursors that hold a part.
func (c *Cursor) settle(path doc.Path, purpose purpose) error {
	if c.open == nil {
		return nil
	}
	for _, s := range *c.open {
		if !overlaps(s.pattern, path) {
			continue
		}
		if err := s.flush(purpose); err != nil {
			return err
		}
	}
	*c.open = slices.DeleteFunc(*c.open, func(s *Set) bool { return s.detached })
	return nil
}

// flush writes the changed cursors' values into the owner's.
func (s *Set) flush(purpose purpose) error {
	if s.removing && purpose == reading {
		purpose = writing
	}
	if purpose == writing {
		for i := range s.count {
			if err := s.At(i).settle(nil, writing); err != nil {
				return err
			}
		}
		s.detach()
	}
	slices.Sort(s.dirty)
	// From the end, so that a removal does not shift what is still to come; in parts, to bound the memory.
	for part := max(16<<10, len(s.dirty)/16); len(s.dirty) > 0; {
		from := max(0, len(s.dirty)-part)
		if err := s.writeBack(s.dirty[from:], purpose); err != nil {
			return err
		}
		s.dirty = s.dirty[:from]
	}
	return nil
}

func (s *Set) writeBack(ordinals []int32, purpose purpose) error {
	changes := make([]doc.Change, len(ordinals))
	paths := make(doc.Path, 0, len(ordinals)*len(s.pattern))
	var events []event
	for i, ordinal := range ordinals {
		c := s.At(int(ordinal))
		if err := c.settle(nil, purpose); err != nil {
			return err
		}
		paths = s.appendPath(paths[len(paths):], c)
		changes[i], c.dirty = doc.Change{Path: paths, Action: doc.Verbatim(c.value)}, false
		if c.removed {
			changes[i].Action = doc.Remove()
			if purpose != finishing {
				events = append(events, event{s.base.Join(paths...), true})
			}
		}
		if purpose != reading && len(s.pattern) > 0 {
			c.value = doc.Value{} // lets the memory go
		}
	}
	s.remember(events)
	if len(s.pattern) == 0 {
		s.owner.value = s.At(0).value
		return nil
	}
	v, err := doc.Batch(s.owner.value, changes, s.owner.set.style, s.owner.set.margin)
	if err == nil {
		s.owner.value = v
	}
	return s.owner.locate(err)
}

func (s *Set) detach() {
	s.base, _ = s.owner.Path()
	if !s.history.isEmpty() {
		s.births = make([]doc.Path, s.count)
		for i := range s.births {
			s.births[i] = s.history.birth(s.appendPath(slices.Clip(s.base), s.At(i)))
		}
	}
	s.detached, s.detachedAt, s.tracking = true, s.clock, true
}

// birth returns a detached cursor's path as it would be had nothing been removed.
func (s *Set) birth(c *Cursor) doc.Path {
	if s.births != nil {
		return s.births[c.ordinal]
	}
	return s.appendPath(slices.Clip(s.base), c)
}
