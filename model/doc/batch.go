package doc

import (
	"slices"
	"sort"
)

// Change is an action at a path without wildcards.
type Change struct {
	Path   Path
	Action Action
}

// Batch applies many changes with one pass over each container that they share.
// They are in file order, none lies inside another, and indexes are those from before the batch.
func Batch(v Value, changes []Change, style *Style, margin Margin) (Value, error) {
	if len(changes) == 0 {
		return v, nil
	}
	if len(changes[0].Path) == 0 {
		update := Update{
			Style:  style,
			Margin: margin,
			Visit:  func(*Match) (Action, error) { return changes[0].Action, nil },
		}
		outcome, err := update.Apply(v)
		return outcome.Value, err
	}
	return batch{style: style}.apply(v, changes, margin)
}

type batch struct {
	style *Style
	depth int // how many segments of the paths lie above the current container
}

// siblings are the changes below one entry.
type siblings struct {
	changes []Change
	done    bool
}

func (b batch) apply(v Value, changes []Change, margin Margin) (Value, error) {
	var groups []siblings
	for start, i := 0, 1; i <= len(changes); i++ {
		if i == len(changes) || changes[i].Path[b.depth] != changes[start].Path[b.depth] {
			groups = append(groups, siblings{changes: changes[start:i]})
			start = i
		}
	}
	u := Update{Style: b.style, Margin: margin, Parallel: true}
	before := v
	removed := 0
	if len(groups) > 1 && v.Opened().IsContainer() {
		outcome, err := b.sweep(u, v, groups)
		if err != nil {
			return v, err
		}
		v = outcome.Value
		if !groups[len(groups)-1].done {
			removed = before.Opened().Len() - v.Opened().Len()
		}
	}
	for _, g := range groups {
		if g.done {
			continue
		}
		u.Path = g.changes[0].Path[b.depth : b.depth+1]
		if u.Path[0].IsIndex() && removed > 0 {
			u.Path = Path{Index(u.Path[0].Index - removed)}
		}
		u.Visit = func(m *Match) (Action, error) { return b.action(m, g.changes) }
		outcome, err := u.Apply(v)
		if err != nil {
			return v, err
		}
		v = outcome.Value
	}
	return v, nil
}

// sweep applies, in one pass over the container, every group whose entry exists, and marks those done.
func (b batch) sweep(u Update, v Value, groups []siblings) (Outcome, error) {
	from := func(position int) int {
		return sort.Search(len(groups), func(i int) bool {
			return groups[i].changes[0].Path[b.depth].Index >= position
		})
	}
	find := func(s Segment) int {
		if i := from(s.Index); i < len(groups) && groups[i].changes[0].Path[b.depth].Index == s.Index {
			return i
		}
		return -1
	}
	u.Path = Path{EveryElement}
	u.wanted = func(first, count int) bool { return from(first) < from(first+count) }
	if v.Opened().Kind() == Object {
		byKey := make(map[string]int, len(groups))
		for i, g := range slices.Backward(groups) {
			byKey[g.changes[0].Path[b.depth].Name()] = i + 1
		}
		u.Path = Path{EveryMember}
		u.wanted = nil
		find = func(s Segment) int { return byKey[s.Key] - 1 }
	}
	u.Visit = func(m *Match) (Action, error) {
		i := find(m.Path[0])
		if i < 0 {
			return Action{}, nil
		}
		groups[i].done = true
		return b.action(m, groups[i].changes)
	}
	return u.Apply(v)
}

func (b batch) action(m *Match, changes []Change) (Action, error) {
	if len(changes[0].Path) == b.depth+1 {
		return changes[0].Action, nil
	}
	below := batch{style: m.Style, depth: b.depth + 1}
	v, err := below.apply(m.Value, changes, m.Margin)
	if err != nil || !v.Exists() {
		return Action{}, err
	}
	return Verbatim(v), nil
}
