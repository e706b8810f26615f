package overview

import (
	"cmp"
	"context"
	"strings"

	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
)

// place is what the cards say of one path.
type place struct {
	label string      // among its siblings
	owner string      // the row that it is in
	field cards.Field // zero for a row or a container
	names *Table      // of its values
}

// Label returns what a path is called, such as "Gold", "Iron Sword" or "Galen: Level". It is empty for most paths.
func (o *Overview) Label(path doc.Path) string {
	found := o.find(path)
	return joinLabels(found.owner, found.label)
}

// ShortLabel is Label without the row that the path is in, for a tree, which shows that above it.
func (o *Overview) ShortLabel(path doc.Path) string { return o.find(path).label }

// Name returns what a value stands for at a path, such as "Warrior" for a class of 1. It is empty for most values.
func (o *Overview) Name(path doc.Path, v doc.Value) string { return o.find(path).names.Name(v) }

func joinLabels(owner, label string) string {
	if owner == "" || label == "" {
		return label
	}
	return owner + ": " + label
}

// find asks the pins first, since the user's own name for a value outranks the profile's.
func (o *Overview) find(path doc.Path) place {
	if o == nil || o.declared.Ignores(path) {
		return place{}
	}
	for i := len(o.parts) - 1; i >= 0; i-- {
		p := &o.parts[i]
		inner, isInside := p.inside(path)
		if !isInside {
			continue
		}
		if found := p.find(inner); found.label != "" || found.names != nil {
			return found
		}
	}
	return place{}
}

func (p *part) find(path doc.Path) place {
	for _, card := range p.cards {
		for _, f := range card.Fields {
			if f.Path.Matches(path) {
				return place{label: f.Label, field: f, names: p.tables[f.Names]}
			}
		}
		for _, list := range card.Lists {
			if list.Container().Matches(path) {
				return place{label: card.Title, owner: p.ownerOf(path)}
			}
			if p.pinned || !list.Path.Contains(path) { // a pinned list's rows have only their keys for names
				continue
			}
			if found, ok := p.findInRow(list, path); ok {
				return found
			}
		}
	}
	return place{}
}

func (p *part) findInRow(list cards.List, path doc.Path) (place, bool) {
	row := path[:len(list.Path)]
	below := path[len(list.Path):]
	var found place
	isID := list.ID != nil && list.ID.Matches(below)
	if isID {
		found.names = p.tables[list.Names]
	}
	for _, column := range list.Columns {
		if column.Path.Matches(below) {
			found.field = column
			found.names = cmp.Or(p.tables[column.Names], found.names)
		}
	}
	switch {
	case len(below) == 0 && isID: // the value is the id, which Name gives the name of
	case len(below) == 0:
		found.label = p.rowName(list, row, p.save.Get(row))
		found.owner = p.ownerOf(row)
	case found.field.Label != "":
		found.label = found.field.Label
		found.owner = p.ownerOf(path)
	}
	return found, found.label != "" || found.names != nil
}

// rowName returns a row's own name, or else that of its id, or nothing.
func (p *part) rowName(list cards.List, path doc.Path, row doc.Value) string {
	if list.Label != nil {
		if name := nameIn(row.Get(*list.Label)); name != "" {
			return name
		}
	}
	return p.tables[list.Names].Name(idOf(path, row, list.ID))
}

// ownerOf returns the name of a row that a path lies below, or nothing.
func (p *part) ownerOf(path doc.Path) string {
	for _, card := range p.cards {
		for _, list := range card.Lists {
			if len(list.Path) < len(path) && list.Path.Contains(path) {
				row := path[:len(list.Path)]
				v := p.save.Get(row)
				return cmp.Or(p.rowName(list, row, v), unnamed(idOf(row, v, list.ID)))
			}
		}
	}
	return ""
}

// Hit is a value whose label or name matches a search.
type Hit struct {
	Path doc.Path
	Text string // the label or name that matched
}

// Find returns up to limit values of the document whose label or name has every word of a text.
func (o *Overview) Find(ctx context.Context, text string, limit int) []Hit {
	if o == nil || strings.TrimSpace(text) == "" {
		return nil
	}
	var hits []Hit
	seen := map[string]bool{}
	for i := range o.parts {
		p := &o.parts[i]
		for _, pattern := range p.patternsFor(text) {
			for path, v := range p.save.Select(pattern) {
				if len(hits) >= limit || ctx.Err() != nil {
					return hits
				}
				found := p.find(path)
				matched := found.names.Name(v)
				if !Matches(matched, text) {
					matched = found.label
				}
				if !Matches(matched, text) || o.declared.Ignores(path) {
					continue
				}
				whole := p.root.Join(path...)
				if !seen[whole.String()] {
					seen[whole.String()] = true
					hits = append(hits, Hit{Path: whole, Text: matched})
				}
			}
		}
	}
	return hits
}

// patternsFor returns the places that may match a text, so that a search reads no list that cannot.
func (p *part) patternsFor(text string) []doc.Path {
	hasName := func(names *cards.Names) bool { return len(Search(p.tables[names].Entries(), text)) > 0 }
	var patterns []doc.Path
	addFields := func(start doc.Path, fields []cards.Field) {
		for _, f := range fields {
			if Matches(f.Label, text) || hasName(f.Names) {
				patterns = append(patterns, start.Join(f.Path...))
			}
		}
	}
	for _, card := range p.cards {
		addFields(nil, card.Fields)
		for _, list := range card.Lists {
			if Matches(card.Title, text) {
				patterns = append(patterns, list.Container())
			}
			if hasName(list.Names) {
				patterns = append(patterns, list.Path)
			}
			addFields(list.Path, list.Columns)
		}
	}
	return patterns
}
