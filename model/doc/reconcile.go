package doc

import (
	"slices"

	"github.com/savewright/savewright/model/align"
)

// Become returns the action that turns a match into v while keeping the bytes of every part that stays the same.
// A script gets plain values and returns plain values, so this is what keeps `1.50` and the layout around it.
func (m *Match) Become(v Value) (Action, error) {
	old := m.Value
	kind := old.Kind()
	switch {
	case kind != v.Kind() || v.StoredOtherwise(old):
		return Write(v), nil
	case EqualStrict(old, v):
		return Action{}, nil
	case kind == String:
		return Verbatim(m.Style.Requote(old, v.Text())), nil
	case kind < Array || old.Len() == 0:
		return Write(v), nil
	case kind == Array:
		return m.becomeList(v.Values())
	}
	return m.becomeObject(v)
}

// becomeObject is Become for an object. Members that stay keep their place, and new ones go last.
func (m *Match) becomeObject(v Value) (Action, error) {
	members := v.Members()
	update := Update{
		Path:   Path{EveryMember},
		Style:  m.Style,
		Margin: m.Margin,
		Visit: func(member *Match) (Action, error) {
			key := member.Path[0].Key
			wanted, stays := members[key]
			delete(members, key)
			if !stays {
				return Remove(), nil
			}
			return member.Become(wanted)
		},
	}
	outcome, err := update.Apply(m.Value)
	if err != nil {
		return Action{}, err
	}
	var added []Change
	for e := range v.Entries {
		if wanted, isNew := members[e.Key()]; isNew {
			added = append(added, Change{Path: Path{e.Segment()}, Action: Write(wanted)})
		}
	}
	result, err := Batch(outcome.Value, added, m.Style, m.Margin)
	return Verbatim(result), err
}

// becomeList is Become for a list. Each wanted element takes the gap and the spelling of the old one that it pairs
// with.
func (m *Match) becomeList(wanted []Value) (Action, error) {
	if len(wanted) == 0 {
		return Write(List()), nil
	}
	old := slices.Collect(m.Value.Entries)
	differ := func(i, j int) bool { return !EqualStrict(old[i].Value, wanted[j]) }
	origins := align.Greedy(len(old), len(wanted), differ, differ)
	moved := rearranged(old, wanted)
	newGap := m.Style.gapAfter(old[len(old)-1].Gap)

	out := []byte{'['}
	for j, v := range wanted {
		origin := origins[j]
		gap := newGap
		if j == 0 {
			gap = old[0].Gap
		} else if origin > 0 {
			gap = old[origin].Gap
		}
		var source Value
		if origin != align.None {
			source = old[origin].Value
		}
		if moved != nil && !EqualStrict(source, v) {
			source = old[moved[j]].Value
		}
		update := Update{
			Style:  m.Style,
			Margin: marginOf(gap),
			Visit:  func(m *Match) (Action, error) { return m.Become(v) },
		}
		element, err := update.Apply(source)
		if err != nil {
			return Action{}, &PathError{Path: Path{Index(j)}, Err: err}
		}
		out = append(out, gap...)
		out = element.Value.appendTo(out)
	}
	out = append(out, m.Value.closing()...)
	return Verbatim(assemble(string(out))), nil
}

// rearranged returns the old position of each wanted element, or nil if any is new.
// With it, sorting a list respells nothing.
func rearranged(old []Entry, wanted []Value) []int {
	last := wanted[len(wanted)-1]
	isLast := func(e Entry) bool { return EqualStrict(e.Value, last) }
	if len(wanted) > len(old) || !slices.ContainsFunc(old, isLast) {
		return nil
	}
	oldKeys := make([]string, len(old))
	for i, e := range old {
		oldKeys[i] = e.Value.Canonical()
	}
	wantedKeys := make([]string, len(wanted))
	for j, v := range wanted {
		wantedKeys[j] = v.Canonical()
	}
	origins := align.ByKey(oldKeys, wantedKeys)
	if slices.Contains(origins, align.None) {
		return nil
	}
	return origins
}
