package doc

import "slices"

// Same is Equal, but tells 1 from 1.0, since a game that wants an integer may refuse a fraction.
func Same(a, b Value) bool {
	switch {
	case Identical(a, b):
		return true
	case a.Kind() == Array && b.Kind() == Array:
		return a.Len() == b.Len() && slices.EqualFunc(a.Values(), b.Values(), Same)
	case a.Kind() == Object && b.Kind() == Object:
		return equalMembers(a.Members(), b.Members(), Same)
	}
	return a.IsInteger() == b.IsInteger() && Equal(a, b)
}

// Become returns the action that turns a match into v while keeping the bytes of every part that stays the same.
// A script gets plain values and returns plain values, so this is what keeps `1.50` and the layout around it.
func (m *Match) Become(v Value) (Action, error) {
	old := m.Value
	kind := old.Kind()
	switch {
	case kind != v.Kind():
		return Write(v), nil
	case Same(old, v):
		return Action{}, nil
	case kind == String:
		return Verbatim(m.Style.Requote(old, v.Text())), nil
	case kind < Array || old.Len() == 0:
		return Write(v), nil
	case kind == Array:
		return m.becomeList(v.Values())
	}
	members := v.Members()
	outcome, err := (&Update{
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
	}).Apply(old)
	if err != nil {
		return Action{}, err
	}
	var added []Change
	for e := range v.Entries {
		if wanted, isNew := members[e.Key()]; isNew {
			added = append(added, Change{Path{e.Segment()}, Write(wanted)})
		}
	}
	result, err := Batch(outcome.Value, added, m.Style, m.Margin)
	return Verbatim(result), err
}

// becomeList lines the old elements up with the wanted ones in one pass: where they differ, the longer list skips one.
func (m *Match) becomeList(wanted []Value) (Action, error) {
	old := slices.Collect(m.Value.Entries)
	if len(wanted) == 0 {
		return Write(List()), nil
	}
	later := m.Style.gapAfter(old[len(old)-1].Gap)
	out := []byte{'['}
	used := 0
	moved := rearranged(old, wanted)
	for i, v := range wanted {
		for len(old)-used > len(wanted)-i && !Same(old[used].Value, v) {
			used++
		}
		gap := later
		source := Value{}
		if used < len(old) && (len(old)-used >= len(wanted)-i || Same(old[used].Value, v)) {
			source = old[used].Value
			if used > 0 {
				gap = old[used].Gap
			}
			used++
		}
		if i == 0 {
			gap = old[0].Gap
		}
		if moved != nil && !Same(source, v) {
			source = moved[i]
		}
		element, err := (&Update{
			Style:  m.Style,
			Margin: marginOf(gap),
			Visit:  func(m *Match) (Action, error) { return m.Become(v) },
		}).Apply(source)
		if err != nil {
			return Action{}, &PathError{Path{Index(i)}, err}
		}
		out = element.Value.appendTo(append(out, gap...))
	}
	return Verbatim(assemble(string(append(out, m.Value.closing()...)))), nil
}

// rearranged returns the old element for each wanted one, or nil if any is new. So sorting a list respells nothing.
func rearranged(old []Entry, wanted []Value) []Value {
	last := wanted[len(wanted)-1]
	if len(wanted) > len(old) || !slices.ContainsFunc(old, func(e Entry) bool { return Same(e.Value, last) }) {
		return nil
	}
	unused := make(map[string][]Value, len(old))
	for _, e := range old {
		key := e.Value.Canonical()
		unused[key] = append(unused[key], e.Value)
	}
	sources := make([]Value, len(wanted))
	for i, v := range wanted {
		key := v.Canonical()
		if len(unused[key]) == 0 {
			return nil
		}
		sources[i] = unused[key][0]
		unused[key] = unused[key][1:]
	}
	return sources
}
