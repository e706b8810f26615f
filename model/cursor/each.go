package cursor

import (
	"runtime"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// maxOpenSets bounds the attached sets of one cursor, so that finding the overlapping ones is cheap.
const maxOpenSets = 4

// Each returns a cursor for every existing match of a path.
func (c *Cursor) Each(path doc.Path) (*Set, error) { return c.each(path, false) }

// EachLenient is Each where a wildcard over the wrong kind of value matches nothing, and is no error.
func (c *Cursor) EachLenient(path doc.Path) (*Set, error) { return c.each(path, true) }

func (c *Cursor) each(path doc.Path, lenient bool) (*Set, error) {
	holder, whole, err := c.resolve(path, writing, atEnd)
	if err != nil {
		return nil, err
	}
	s := &Set{session: c.set.session, owner: holder}
	parts, err := holder.findMatches(whole, lenient)
	if err != nil || len(parts) == 0 {
		return s, err
	}
	s.fill(whole, parts)
	return s, holder.attach(s)
}

func (c *Cursor) attach(s *Set) error {
	if c.open == nil {
		c.open = new([]*Set)
	}
	if open := *c.open; len(open) == maxOpenSets {
		if err := c.syncValue(open[0].extent, writing); err != nil {
			return err
		}
	}
	*c.open = append(*c.open, s)
	return nil
}

// part is consecutive matches, as one worker found them.
type part struct {
	number  int
	first   doc.Match
	cursors []Cursor
	indexes []int32
	keys    []string
}

// findMatches finds a pattern's matches on all cores, and returns them in file order.
func (c *Cursor) findMatches(pattern doc.Path, lenient bool) ([]*part, error) {
	byWorker := make([][]*part, runtime.GOMAXPROCS(0))
	_, err := c.run(&doc.Update{
		Path:     pattern,
		Lenient:  lenient,
		Parallel: true,
		Visit: func(m *doc.Match) (doc.Action, error) {
			if m.Value.Exists() {
				currentPart(&byWorker[m.Worker], m).add(pattern, m)
			}
			return doc.Action{}, nil
		},
	})
	parts := slices.Concat(byWorker...)
	slices.SortFunc(parts, func(a, b *part) int { return a.number - b.number })
	return parts, err
}

func currentPart(parts *[]*part, m *doc.Match) *part {
	last := &part{}
	if len(*parts) > 0 {
		last = (*parts)[len(*parts)-1]
		if last.number == m.Part {
			return last
		}
	}
	room := func(before int) int { return before + before/8 } // parts are much alike
	p := &part{
		number: m.Part, first: *m, cursors: make([]Cursor, 0, room(len(last.cursors))),
		indexes: make([]int32, 0, room(len(last.indexes))), keys: make([]string, 0, room(len(last.keys))),
	}
	*parts = append(*parts, p)
	p.first.Path = slices.Clone(m.Path)
	return p
}

func (p *part) add(pattern doc.Path, m *doc.Match) {
	p.cursors = append(p.cursors, Cursor{value: m.Value})
	for i := range pattern {
		switch {
		case !pattern[i].IsWildcard():
		case pattern[i] == doc.EveryElement:
			p.indexes = append(p.indexes, int32(m.Path[i].Index))
		default:
			p.keys = append(p.keys, m.Path[i].Key)
		}
	}
}

func (s *Set) fill(pattern doc.Path, parts []*part) {
	first := parts[0]
	count := 0
	s.pattern = first.first.Path
	s.style = first.first.Style
	s.margin = first.first.Margin
	for i, segment := range pattern {
		if segment.IsWildcard() {
			s.pattern[i] = segment
		}
	}
	s.extent = s.pattern
	for _, p := range parts {
		count += len(p.cursors)
	}
	s.cursors = make([]*Cursor, 0, count)
	s.indexes = make([]int32, 0, count*(len(first.indexes)/len(first.cursors)))
	for _, p := range parts {
		for i := range p.cursors {
			c := &p.cursors[i]
			c.set = s
			c.ordinal = int32(len(s.cursors))
			s.cursors = append(s.cursors, c)
		}
		s.indexes = append(s.indexes, p.indexes...)
		s.keys = append(s.keys, p.keys...)
	}
}
