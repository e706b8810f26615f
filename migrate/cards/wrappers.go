package cards

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// For returns the cards with the paths that they have in one save, which lead through its wrappers.
func (o *Overview) For(save doc.Value) []Card {
	if len(o.Wrappers) == 0 {
		return o.Cards
	}
	cards := slices.Clone(o.Cards)
	for i := range cards {
		card := &cards[i]
		card.Fields = o.fieldsFor(save, nil, card.Fields)
		card.Lists = slices.Clone(card.Lists)
		for j := range card.Lists {
			list := &card.Lists[j]
			list.Path = o.PathIn(save, nil, list.Path)
			list.Columns = o.fieldsFor(save, list.Path, list.Columns)
		}
	}
	return cards
}

func (o *Overview) fieldsFor(save doc.Value, start doc.Path, fields []Field) []Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Path = o.PathIn(save, start, fields[i].Path)
	}
	return fields
}

// PathIn adds the save's wrappers to a path that goes on from start. One match speaks for all at its place,
// since an engine wraps either every container of a kind or none.
func (o *Overview) PathIn(save doc.Value, start, path doc.Path) doc.Path {
	if len(o.Wrappers) == 0 {
		return path
	}
	whole := start.Join()
	for _, segment := range path {
		key, wrapped := o.wrapperAt(save, whole)
		if wrapped && segment.Name() != key {
			whole = append(whole, doc.Key(key))
		}
		whole = append(whole, segment)
	}
	return whole[len(start):]
}

func (o *Overview) wrapperAt(save doc.Value, pattern doc.Path) (string, bool) {
	for _, v := range save.Select(pattern) {
		if !v.IsContainer() {
			continue
		}
		for _, key := range o.Wrappers {
			if v.Member(key).IsContainer() {
				return key, true
			}
		}
		break
	}
	return "", false
}

// Ignores reports whether a path ends at the engine's bookkeeping.
func (o *Overview) Ignores(path doc.Path) bool {
	return len(path) > 0 && slices.Contains(o.Ignore, path[len(path)-1].Name())
}
