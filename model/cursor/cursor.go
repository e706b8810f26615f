// Package cursor gives a script handles into a document that it is changing.
//
// A cursor from Each holds its own value, so a write through it costs the size of that value. The values go back
// into their container together, when something needs the container. Once the container itself is written, its
// cursors are detached: each then works through the root by its path, adjusted for the siblings dropped since.
package cursor

import (
	"context"
	"errors"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// ErrGone is the cause when a cursor is used after its value has left the document.
var ErrGone = errors.New("the value of this handle has been dropped, moved or replaced")

// Cursor is a place in a changing document. Cursors of one root are for one goroutine.
type Cursor struct {
	set     *Set
	value   doc.Value
	open    *[]*Set // attached sets of cursors into value
	ordinal int32
	dirty   bool
	removed bool
}

type session struct {
	ctx      context.Context
	root     *Cursor
	tracking bool // some cursor is detached, so removals and replacements must be remembered
	history  history
	clock    int
}

// Root returns a cursor on a document's root.
func Root(ctx context.Context, d doc.Document) *Cursor {
	s := &session{ctx: ctx}
	s.root = &Cursor{set: &Set{session: s, style: &d.Style, margin: d.Style.Margin()}, value: d.Root}
	return s.root
}

// Finish returns the root's value with every change in it. No cursor may be used afterwards.
func (c *Cursor) Finish() (doc.Value, error) {
	err := c.syncValue(nil, finishing)
	return c.value, err
}

// Style returns how new text is spelled here.
func (c *Cursor) Style() *doc.Style { return c.set.style }

// StyleAt is Style for a path without wildcards, which may be missing or lie inside a string.
func (c *Cursor) StyleAt(path doc.Path) (*doc.Style, error) {
	holder, rest, err := c.resolve(path, reading, atEnd)
	if err != nil {
		return nil, err
	}
	style := holder.Style()
	_, err = holder.run(&doc.Update{Path: rest, Visit: func(m *doc.Match) (doc.Action, error) {
		style = m.Style
		return doc.Action{}, nil
	}})
	return style, err
}

// Path returns where the cursor's value is now, and false if it is gone.
func (c *Cursor) Path() (doc.Path, bool) {
	s := c.set
	switch {
	case s.owner == nil:
		return nil, true
	case s.detached:
		return s.history.current(s.originalPath(c), s.detachedAt)
	}
	base, _ := s.owner.Path()
	return s.appendPath(base, c), !c.removed
}

// Name returns the last segment of the cursor's path as Each found it.
func (c *Cursor) Name() (doc.Segment, bool) {
	if path := c.set.appendPath(nil, c); len(path) > 0 {
		return path[len(path)-1], true
	}
	return doc.Segment{}, false
}

// resolve returns the cursor that holds the current value for a path from c, and the path from there.
func (c *Cursor) resolve(path doc.Path, access access, depth depth) (*Cursor, doc.Path, error) {
	if c.removed {
		return nil, nil, ErrGone
	}
	if !c.set.detached {
		return c.descend(path, access, depth)
	}
	base, exists := c.Path()
	if !exists {
		return nil, nil, ErrGone
	}
	clock := c.set.clock
	holder, rest, err := c.set.root.descend(base.Join(path...), access, depth)
	own := len(rest) - len(path)
	switch {
	case err != nil:
		return nil, nil, err
	case c.set.clock != clock: // settling dropped elements, so the path may have shifted
		return c.resolve(path, access, depth)
	case access == writing && own > 0 && !holder.value.Get(rest[:own]).Exists():
		return nil, nil, ErrGone
	}
	return holder, rest, nil
}

// rebase takes a match of one path to the same match of another, where the shorter path is the end of the longer.
func rebase(match, of, onto doc.Path) doc.Path {
	if len(onto) <= len(of) {
		return match[len(of)-len(onto):]
	}
	return onto[:len(onto)-len(of)].Join(match...)
}

// Get returns the value at a path without wildcards.
func (c *Cursor) Get(path doc.Path) (doc.Value, error) { return c.get(path, atEnd) }

// GetOpened is Get, but for a string that holds JSON it returns that container.
func (c *Cursor) GetOpened(path doc.Path) (doc.Value, error) {
	v, err := c.get(path, insideEnd)
	return v.Opened(), err
}

func (c *Cursor) get(path doc.Path, depth depth) (doc.Value, error) {
	holder, path, err := c.resolve(path, reading, depth)
	if err != nil {
		return doc.Value{}, err
	}
	return holder.value.Get(path), nil
}

// Read calls visit with each existing match of a path, in file order. Paths start at the cursor.
func (c *Cursor) Read(path doc.Path, visit func(*doc.Match)) error { return c.read(path, false, visit) }

// ReadLenient is Read where a wildcard over the wrong kind of value matches nothing, and is no error.
func (c *Cursor) ReadLenient(path doc.Path, visit func(*doc.Match)) error {
	return c.read(path, true, visit)
}

func (c *Cursor) read(path doc.Path, lenient bool, visit func(*doc.Match)) error {
	holder, rest, err := c.resolve(path, reading, atEnd)
	if err != nil {
		return err
	}
	_, err = holder.run(&doc.Update{Path: rest, Lenient: lenient, Visit: func(m *doc.Match) (doc.Action, error) {
		if m.Value.Exists() {
			m.Path = rebase(m.Path, rest, path)
			visit(m)
		}
		return doc.Action{}, nil
	}})
	return err
}

func (c *Cursor) run(u *doc.Update) (doc.Outcome, error) {
	u.Style = c.set.style
	u.Margin = c.set.margin
	u.Context = c.set.ctx
	outcome, err := u.Apply(c.value)
	return outcome, c.locate(err)
}

// locate makes an error's path start at the root.
func (c *Cursor) locate(err error) error {
	if err == nil {
		return nil
	}
	var at *doc.PathError
	if errors.As(err, &at) {
		base, _ := c.Path()
		at.Path = base.Join(at.Path...)
	}
	return err
}

// Grow applies an update that only adds to or renames what it matches, so cursors below stay good.
// The outcome's paths start at the cursor.
func (c *Cursor) Grow(u doc.Update) (doc.Outcome, error) { return c.write(&u, false, atEnd) }

// GrowOpened is Grow for an update that treats a string that holds JSON like that container, and may get either.
func (c *Cursor) GrowOpened(u doc.Update) (doc.Outcome, error) { return c.write(&u, false, insideEnd) }

// Rewrite applies an update that may remove or replace what it matches.
func (c *Cursor) Rewrite(u doc.Update) (doc.Outcome, error) { return c.write(&u, true, atEnd) }

func (c *Cursor) write(u *doc.Update, destructive bool, depth depth) (doc.Outcome, error) {
	path := u.Path
	holder, rest, err := c.resolve(path, writing, depth)
	if err != nil {
		return doc.Outcome{}, err
	}
	u.Path = rest
	var outcome doc.Outcome
	if destructive && c.set.tracking {
		outcome, err = holder.runTracked(*u)
	} else {
		outcome, err = holder.run(u)
	}
	if err != nil || !outcome.Changed() {
		return outcome, err
	}
	holder.store(outcome.Value)
	for i, tally := range outcome.Tallies {
		if tally.Count > 0 {
			outcome.Tallies[i].First = rebase(tally.First, rest, path)
		}
	}
	return outcome, nil
}

func (c *Cursor) runTracked(u doc.Update) (doc.Outcome, error) {
	base, _ := c.Path()
	visit := u.Visit
	var events []event
	u.Parallel = false
	u.Visit = func(m *doc.Match) (doc.Action, error) {
		action, err := visit(m)
		if m.Value.Exists() && action.Removes() || m.Value.IsContainer() && action.Replaces() {
			events = append(events, event{base.Join(m.Path...), action.Removes()})
		}
		return action, err
	}
	outcome, err := c.run(&u)
	if err == nil {
		c.set.remember(events)
	}
	return outcome, err
}

// Put writes values at paths that one pattern matches or could match, given in file order.
func (c *Cursor) Put(pattern doc.Path, changes []doc.Change) error {
	holder, rest, err := c.resolve(pattern, writing, atEnd)
	if err != nil {
		return err
	}
	if len(rest) != len(pattern) {
		changes = slices.Clone(changes)
		for i := range changes {
			changes[i].Path = rebase(changes[i].Path, pattern, rest)
		}
	}
	v, err := doc.Batch(holder.value, changes, holder.set.style, holder.set.margin)
	if err != nil {
		return holder.locate(err)
	}
	if c.set.tracking {
		holder.rememberReplaced(changes)
	}
	holder.store(v)
	return nil
}

// rememberReplaced ends the detached cursors inside the containers that changes are about to replace.
func (c *Cursor) rememberReplaced(changes []doc.Change) {
	base, _ := c.Path()
	var events []event
	for _, change := range changes {
		if c.value.Get(change.Path).IsContainer() {
			events = append(events, event{path: base.Join(change.Path...)})
		}
	}
	c.set.remember(events)
}

// Remove drops the cursor's own value from its container.
func (c *Cursor) Remove() error {
	if c.set.detached || c.set.owner == nil {
		_, err := c.Rewrite(doc.Update{Visit: func(*doc.Match) (doc.Action, error) { return doc.Remove(), nil }})
		return err
	}
	if len(c.set.pattern) == 0 {
		return c.set.owner.Remove()
	}
	if _, _, err := c.resolve(nil, writing, atEnd); err != nil {
		return err
	}
	c.removed, c.set.removing = true, true
	c.store(c.value)
	return nil
}

func (c *Cursor) store(v doc.Value) {
	c.value = v
	for ; !c.dirty && c.set.owner != nil; c = c.set.owner {
		c.dirty = true
		c.set.dirty = append(c.set.dirty, c.ordinal)
	}
}
