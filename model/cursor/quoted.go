package cursor

import (
	"github.com/savewright/savewright/model/doc"
)

// keepOpenFrom is the size from which JSON in a string stays open between writes. Each would spell it all again.
var keepOpenFrom = 2 << 10

// depth says whether a path means the string at its end, or the JSON in that string.
type depth int

const (
	atEnd depth = iota
	insideEnd
)

// descend settles an attached cursor for a path, and follows that path into the strings that are kept open.
func (c *Cursor) descend(path doc.Path, access access, depth depth) (*Cursor, doc.Path, error) {
	if len(path)+int(depth) == 0 {
		return c, path, c.syncValue(path, access)
	}
	through := path[:len(path)+int(depth)-1]
	s := c.openString(through)
	if s == nil {
		if err := c.syncValue(path, access); err != nil || access != writing || c.value.Size() < keepOpenFrom {
			return c, path, err
		}
		var err error
		s, err = c.keepOpen(through)
		if s == nil || err != nil {
			return c, path, err
		}
	}
	return s.At(0).descend(path[len(s.pattern):], access, depth)
}

// openString returns the set for the string along a path that is already open, if any.
func (c *Cursor) openString(path doc.Path) *Set {
	if c.open == nil {
		return nil
	}
	for _, s := range *c.open {
		if s.quoted != nil && s.pattern.Contains(path) {
			return s
		}
	}
	return nil
}

// keepOpen opens the first string along a path, if it is large and holds JSON.
func (c *Cursor) keepOpen(path doc.Path) (*Set, error) {
	v := c.value
	at := make(doc.Path, 0, 4)
	for v.Size() >= keepOpenFrom && v.IsContainer() && len(at) < len(path) {
		e, matches := v.Find(path[len(at)])
		if matches != 1 {
			return nil, nil
		}
		v = e.Value
		at = append(at, e.Segment())
	}
	if v.Size() < keepOpenFrom || v.Kind() != doc.String {
		return nil, nil
	}
	extent := at.Join(doc.EveryMember)
	if err := c.syncValue(extent, writing); err != nil {
		return nil, err
	}
	v = c.value.Get(at)
	inner, ok := v.Embedded()
	if !ok || !c.Style().EscapesConsistently(v) {
		return nil, nil
	}
	s := &Set{
		session: c.set.session,
		owner:   c,
		pattern: extent[:len(at):len(at)],
		extent:  extent,
		quoted:  &inner,
		style:   &inner.Style,
		margin:  inner.Style.Margin(),
	}
	s.cursors = []*Cursor{{set: s, value: inner.Root}}
	inner.Root = doc.Value{}
	return s, c.attach(s)
}
