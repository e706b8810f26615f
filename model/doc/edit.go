package doc

import (
	"errors"
	"fmt"
)

// ErrNoValue is the cause when a path leads to nothing.
var ErrNoValue = errors.New("there is no such value")

// Edit runs visit on all that a path matches, and returns the new document and how many places changed.
func (d Document) Edit(path Path, visit func(*Match) (Action, error)) (Document, int, error) {
	update := Update{Path: path, Visit: visit, Style: &d.Style, Margin: d.Style.Margin()}
	outcome, err := update.Apply(d.Root)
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
		return d, &PathError{Path: path, Err: ErrNoValue}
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
		if last < 0 {
			return Rename(key), nil // which the update refuses for the root
		}
		object := d.Get(m.Path[:last]).Opened()
		if m.Path[last].Key != key && object.Member(key).Exists() {
			return Action{}, fmt.Errorf("the object already has a key %q", key)
		}
		return Rename(key), m.Style.checkNewKey(object, key)
	})
}

// Insert adds an entry to the container at path, before the one at position; a position past the end appends.
// The key is ignored for a list.
func (d Document) Insert(path Path, position int, key string, v Value) (Document, error) {
	container := d.Get(path).Opened()
	if key == "" {
		container = container.AsList()
	}
	name := Key(key)
	count := container.Len()
	isLargeList := d.Get(path).Kind() == Array && d.Get(path).rope != nil
	switch {
	case isLargeList && 0 <= position && position < count && v.Exists():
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
		return d, &PathError{Path: path, Err: fmt.Errorf("cannot add an entry to %s", container.Kind())}
	case container.Member(key).Exists():
		return d, &PathError{Path: path, Err: fmt.Errorf("the object already has a key %q", key)}
	}
	appended, err := d.Set(path.Join(name), v)
	if err != nil || position >= count {
		return appended, err
	}
	return appended.Reorder(path, count, position)
}

// withNullAt inserts a null into a large list, to be overwritten. It copies only the run at that position.
func withNullAt(list Value, position int, style *Style) Value {
	at := list.rope.locate(Index(position))
	ahead := position - at.first
	gap := style.gapAfter(list.At(list.Len() - 1).Gap)
	pieces := []piece{
		{text: at.text[:at.found.value] + "null", count: ahead + 1},
		{text: gap + at.text[at.found.value:], count: at.count - ahead, large: at.large},
	}
	return Value{rope: list.rope.replace(replacement{at: at.place, pieces: pieces})}
}
