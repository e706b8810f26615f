package overview

import (
	"cmp"
	"slices"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
)

// Source says where a card comes from.
type Source string

// The sources.
const (
	FromProfile Source = "profile"
	FromPins    Source = "pins"
	FromGuess   Source = "guess"
)

// Card is a declared card with the save's values.
type Card struct {
	Title, Note string
	Source      Source
	Cells       []Cell
	Lists       []List
}

// Cell is one value under its field. The field's Path starts at the document's root.
type Cell struct {
	cards.Field
	Value doc.Value // missing if the save has none
	Old   doc.Value // before the unsaved edits
	Table *Table    // the names of its values

	owner     string // the row that it is in
	anchor    int    // how much of the path may move when the game saves; the rest is an id
	oldLength int    // of the list that holds it
	inNewRow  bool
}

// Cards returns the pins, and then what the save has of the profile's cards. With nothing from a profile it guesses.
func (o *Overview) Cards() []Card { return o.CardsSince(o.baseline()) }

// baseline is what the old values are taken from. A migration's changes are its own to explain.
func (o *Overview) baseline() doc.Document {
	if len(o.view.Unsaved().Steps) > 0 {
		return o.view.BeforeEdits()
	}
	return o.view.OnDisk
}

// CardsSince is Cards with the old values of a given document.
func (o *Overview) CardsSince(before doc.Document) []Card { return o.read(before, true) }

func (o *Overview) read(before doc.Document, withLists bool) []Card {
	old := o.With(before)
	var declared, pinned []Card
	for i := range o.parts {
		r := reader{Overview: o, now: &o.parts[i], old: old.partLike(&o.parts[i]), withLists: withLists}
		if r.now.pinned {
			pinned = r.cards(FromPins)
		} else {
			declared = append(declared, r.cards(FromProfile)...)
		}
	}
	if len(declared) > 0 {
		return append(pinned, declared...)
	}
	return append(pinned, o.guesses(before)...)
}

func (o *Overview) partLike(p *part) *part {
	for i, other := range o.parts {
		if other.pinned == p.pinned && other.root.Matches(p.root) {
			return &o.parts[i]
		}
	}
	return new(part)
}

// guesses are made on the old document, so that an edit does not change which values are offered.
func (o *Overview) guesses(before doc.Document) []Card {
	card := cards.Card{Title: "Guesses", Note: "Found by their names alone, so each may be something else."}
	card.Fields = slices.DeleteFunc(guessFields(before.Root), func(f cards.Field) bool { return o.Label(f.Path) != "" })
	r := reader{
		Overview: o,
		now:      &part{save: o.document.Root, cards: []cards.Card{card}},
		old:      &part{save: before.Root},
	}
	return r.cards(FromGuess)
}

// reader fills the cards of one part.
type reader struct {
	*Overview
	now, old  *part
	withLists bool
}

func (r reader) cards(source Source) []Card {
	var filled []Card
	for _, declared := range r.now.cards {
		card := Card{Title: r.title(declared), Note: declared.Note, Source: source}
		for _, f := range declared.Fields {
			cell := r.cell(f, nil, r.now.save, r.old.save)
			if cell.Shown().Exists() || source == FromPins {
				card.Cells = append(card.Cells, cell)
			}
		}
		for _, list := range declared.Lists {
			if r.withLists {
				card.Lists = append(card.Lists, r.lists(list, declared.Title)...)
			}
		}
		if len(card.Cells)+len(card.Lists) > 0 {
			filled = append(filled, card)
		}
	}
	return filled
}

// title tells apart the cards of the saves in a shared store.
func (r reader) title(card cards.Card) string {
	isSlot := func(p part) bool { return !p.pinned && !p.root.Matches(r.now.root) }
	if len(r.now.root) == 0 || r.view.Profile.Bundle != nil || !slices.ContainsFunc(r.parts, isSlot) {
		return card.Title
	}
	return card.Title + " · " + display.Printable(r.now.root[len(r.now.root)-1].Name())
}

// cell reads a field of a holder, which is the save or the row at start.
func (r reader) cell(f cards.Field, start doc.Path, holder, oldHolder doc.Value) Cell {
	c := Cell{Field: f, Value: holder.Get(f.Path), Old: oldHolder.Get(f.Path), Table: r.now.tables[f.Names]}
	c.Path = r.now.root.Join(start...).Join(f.Path...)
	c.anchor = len(c.Path)
	if r.now.pinned && f.Names != nil {
		c.Table = r.profileTable(f.Names)
	}
	if len(f.Path) > 0 && f.Default.Exists() {
		parent := f.Path[:len(f.Path)-1]
		c.oldLength = oldHolder.Get(parent).Len()
		if !holder.Get(parent).Opened().IsContainer() { // there is nowhere to write it
			c.Default = doc.Value{}
		}
	}
	return c
}

// profileTable returns a table as the profile's cards have it, for a pin of one of their fields.
func (o *Overview) profileTable(names *cards.Names) *Table {
	for _, p := range o.parts {
		if table := p.tables[names]; table != nil {
			return table
		}
	}
	return nil
}

// Shown returns the value as the game reads it.
func (c Cell) Shown() doc.Value { return c.orDefault(c.Value) }

// ShownOld is Shown for the old value.
func (c Cell) ShownOld() doc.Value { return c.orDefault(c.Old) }

func (c Cell) orDefault(v doc.Value) doc.Value {
	if !v.IsData() && c.Default.Exists() {
		return c.Default
	}
	return v
}

// Changed reports whether the game would read another value than before.
func (c Cell) Changed() bool {
	now := c.Shown()
	old := c.ShownOld()
	if c.inNewRow || now.IsContainer() && old.IsContainer() {
		return false
	}
	return now.Exists() != old.Exists() || now.Exists() && !doc.EqualStrict(now, old)
}

// Editable reports whether the cell holds one plain value that may be changed.
func (c Cell) Editable() bool { return !c.ReadOnly && c.Shown().Exists() && !c.Shown().IsContainer() }

// FullLabel is the cell's label with that of its row, such as "Galen: Level".
func (c Cell) FullLabel() string { return cmp.Or(joinLabels(c.owner, c.Label), c.owner) }

// Text spells a value of the cell for people: by its name if it has one.
func (c Cell) Text(v doc.Value) string {
	name := c.Table.Name(v)
	switch {
	case name != "":
		return name
	case !v.Exists():
		return "nothing"
	case v.IsTrue():
		return "on"
	case v.Kind() == doc.Bool:
		return "off"
	case v.Kind() == doc.Number:
		return display.Grouped(display.Brief(v, maxNameLength))
	case v.Kind() == doc.String && v.Text() == "":
		return "empty"
	}
	return display.Printable(display.Brief(v, maxNameLength))
}
