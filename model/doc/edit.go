package doc

import (
	"errors"
	"fmt"
	"slices"
)

// ErrNoValue is the cause when a path leads to nothing.
var ErrNoValue = errors.New("there is no such value")

// Edit runs visit on all that a path matches, and returns the new document and how many places changed.
func (d Document) Edit(path Path, visit func(*Match) (Action, error)) (Document, int, error) {
	outcome, err := (&Update{Path: path, Visit: visit, Style: &d.Style, Margin: d.Style.Margin()}).Apply(d.Root)
	if err != nil {
		return d, 0, err
	}
	return d.With(outcome.Value), outcome.Tallies[0].Count, nil
}

func (d Document) editExisting(path Path, visit func(*Match) (Action, error)) (Document, error) {
	found := false
	edited, _, err := d.Edit(path, func(m *Match) (Action, error) {
		if !m.Value.Exists() {
			return Action{}, nil
		}
		found = true
		return visit(m)
	})
	if err == nil && !found {
		return d, &PathError{path, ErrNoValue}
	}
	return edited, err
}

// Set writes v at every match of path, laid out like its neighbours, creating missing parents.
func (d Document) Set(path Path, v Value) (Document, error) {
	edited, _, err := d.Edit(path, func(*Match) (Action, error) { return Write(v), nil })
	return edited, err
}

// Fit is Style.Fit for the value at a path without wildcards, which may be missing or inside a string.
func (d Document) Fit(path Path, v Value, rule NumberRule) (Value, error) {
	style := &d.Style
	place := d.Root
	for _, segment := range path {
		if inner, ok := place.Embedded(); ok {
			style = &inner.Style
			place = inner.Root
		}
		entry, _ := place.Find(segment)
		place = entry.Value
	}
	return style.Fit(place, v, rule)
}

// Delete removes every match of path.
func (d Document) Delete(path Path) (Document, error) {
	return d.editExisting(path, func(*Match) (Action, error) { return Remove(), nil })
}

// Rename gives a member a key that its object does not have yet.
func (d Document) Rename(path Path, key string) (Document, error) {
	return d.editExisting(path, func(m *Match) (Action, error) {
		last := len(m.Path) - 1
		if last >= 0 && m.Path[last].Key != key && d.Get(m.Path[:last]).Opened().Member(key).Exists() {
			return Action{}, fmt.Errorf("the object already has a key %q", key)
		}
		if last >= 0 {
			if err := m.Style.checkNewKey(d.Get(m.Path[:last]).Opened(), key); err != nil {
				return Action{}, err
			}
		}
		return Rename(key), nil
	})
}

// Insert adds an entry to the container at path, before the one at position; a position past the end appends.
// The key is ignored for a list.
func (d Document) Insert(path Path, position int, key string, v Value) (Document, error) {
	container := d.Get(path).Opened()
	name := Key(key)
	count := container.Len()
	switch {
	case container.Kind() == Array && d.Get(path).rope != nil && position >= 0 && position < count && v.Exists():
		spaced, err := d.editExisting(path, func(m *Match) (Action, error) {
			return Verbatim(withNullAt(m.Value, position, m.Style)), nil
		})
		if err != nil {
			return d, err
		}
		return spaced.Set(path.Join(Index(position)), v)
	case container.Kind() == Array:
		name = Index(count)
	case container.Kind() != Object:
		return d, &PathError{path, fmt.Errorf("cannot add an entry to %s", container.Kind())}
	case container.Member(key).Exists():
		return d, &PathError{path, fmt.Errorf("the object already has a key %q", key)}
	}
	appended, err := d.Set(path.Join(name), v)
	if err != nil || position >= count {
		return appended, err
	}
	return appended.Reorder(path, count, position)
}

// withNullAt makes room in a large list by cutting one run, where a reorder from the end would rewrite all after it.
func withNullAt(list Value, position int, style *Style) Value {
	at := list.rope.locate(Index(position))
	ahead := position - at.first
	gap := style.gapAfter(list.At(list.Len() - 1).Gap)
	return Value{rope: list.rope.replace(replacement{at: at.place, pieces: []piece{
		{text: at.text[:at.found.value] + "null", count: ahead + 1},
		{text: gap + at.text[at.found.value:], count: at.count - ahead, large: at.large},
	}})}
}

// Reorder moves the entry at position from of the container at path to position to.
func (d Document) Reorder(path Path, from, to int) (Document, error) {
	return d.editExisting(path, func(m *Match) (Action, error) {
		inner, embedded := m.Value.Embedded()
		if !embedded {
			inner = Document{Root: m.Value, Style: *m.Style}
		}
		if count := inner.Root.Len(); min(from, to) < 0 || max(from, to) >= count {
			return Action{}, fmt.Errorf("cannot move entry %d to %d: there are %d", from, to, count)
		}
		var err error
		if inner.Root.rope != nil && inner.Root.Kind() == Array && max(from-to, to-from) > nearby {
			inner.Root, err = relocate(inner.Root, from, to, &inner.Style)
		} else {
			inner.Root = reorder(inner.Root, from, to)
		}
		if embedded {
			return Verbatim(m.Style.Requote(m.Value, inner.Text())), err
		}
		return Verbatim(inner.Root), err
	})
}

// nearby is the longest move for which all the entries in between are rewritten.
const nearby = 64

// relocate takes an element out of a large list and puts it in again, which costs the same however far it goes.
func relocate(list Value, from, to int, style *Style) (Value, error) {
	moved := list.At(from).Value
	d, err := Document{Root: list, Style: *style}.Delete(Path{Index(from)})
	if err != nil {
		return list, err
	}
	if to < d.Root.Len() {
		d.Root = withNullAt(d.Root, to, style)
	}
	d, _, err = d.Edit(Path{Index(to)}, func(*Match) (Action, error) { return Verbatim(moved), nil })
	return d.Root, err
}

// reorder leaves every gap where it is, and rewrites only the runs between the two positions.
func reorder(v Value, from, to int) Value {
	first := 0
	end := v.Len()
	var changes []replacement
	if v.rope != nil {
		for at := range v.rope.placesFrom(min(from, to)) {
			if at.first > max(from, to) {
				break
			}
			changes = append(changes, replacement{at: at})
			end = at.first + at.count
		}
		first = changes[0].at.first
	}
	entries := make([]Entry, 0, end-first)
	for e := range v.EntriesFrom(first) {
		if e.Position == end {
			break
		}
		entries = append(entries, e)
	}
	moved := slices.Insert(
		slices.Delete(slices.Clone(entries), from-first, from-first+1), to-first, entries[from-first],
	)
	var out []byte
	var pieces []piece
	count := 0
	flush := func() {
		if count > 0 {
			pieces = append(pieces, piece{text: string(out), count: count})
			out = out[:0]
			count = 0
		}
	}
	for i, e := range moved {
		lead := entries[i].Gap + e.RawKey + e.Colon
		if e.Value.Size() >= runSize || e.Value.rope != nil {
			flush()
			pieces = append(pieces, entryPiece(lead, e.Value))
		} else {
			out = e.Value.appendTo(append(out, lead...))
			count = count + 1
			if len(out) >= runSize {
				flush()
			}
		}
	}
	flush()
	if v.rope == nil {
		return assemble(Value{rope: newRope(v.Kind() == Object, pieces, v.closing())}.Raw())
	}
	changes[0].pieces = pieces
	return Value{rope: v.rope.replace(changes...)}
}

// Select yields the path and value of all that a pattern matches, in file order.
// The path is valid only until the next one.
func (v Value) Select(pattern Path) func(yield func(Path, Value) bool) {
	return func(yield func(Path, Value) bool) {
		_, _ = (&Update{Path: pattern, Lenient: true, Visit: func(m *Match) (Action, error) {
			if m.Value.Exists() && !yield(m.Path, m.Value) {
				return Action{}, ErrNoValue // only to stop the pass
			}
			return Action{}, nil
		}}).Apply(v)
	}
}
