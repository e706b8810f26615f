package overview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
)

// PinnedTitle is the title of the card that holds the pinned values.
const PinnedTitle = "Pinned"

// Pin is a value that the user wants on the overview of each save of a game.
type Pin struct {
	Label string `json:"label"`
	Path  string `json:"path"`
}

// SetPin pins the value at a path, or renames its pin. The next Of shows it.
func (o *Overview) SetPin(path doc.Path, label string) error {
	pin := Pin{Label: display.Printable(strings.TrimSpace(label)), Path: path.String()}
	switch {
	case pin.Label == "":
		return failure.Inputf("a pin needs a name")
	case len(path) == 0 || path.HasWildcard():
		return failure.Inputf("a pin is for one value inside the save")
	}
	return o.updatePins(func(pins []Pin) []Pin {
		i := slices.IndexFunc(pins, func(p Pin) bool { return p.Path == pin.Path })
		if i < 0 {
			return append(pins, pin)
		}
		pins[i] = pin
		return pins
	})
}

// Unpin removes the pin of a path, if it has one.
func (o *Overview) Unpin(path doc.Path) error {
	return o.updatePins(func(pins []Pin) []Pin {
		return slices.DeleteFunc(pins, func(p Pin) bool { return p.Path == path.String() })
	})
}

func (o *Overview) updatePins(update func([]Pin) []Pin) error {
	save := o.identity()
	return updateMemory(o.home(), func(m *memory) {
		game := m.game(save)
		if game == nil {
			game = new(pinnedGame)
			m.Games = append(m.Games, game)
		}
		save.Title = cmp.Or(save.Title, game.Title)
		game.identity = save
		game.Pins = update(game.Pins)
		m.Games = slices.DeleteFunc(m.Games, func(g *pinnedGame) bool { return len(g.Pins) == 0 })
	})
}

// SuggestedLabel is a name to offer for the pin of a path.
func (o *Overview) SuggestedLabel(path doc.Path) string {
	if i := slices.IndexFunc(o.Pins, func(p Pin) bool { return p.Path == path.String() }); i >= 0 {
		return o.Pins[i].Label
	}
	return cmp.Or(o.Label(path), labelFromPath(path))
}

// pinCards puts the pinned values on one card, and gives each pinned container a card of its own.
func (o *Overview) pinCards() []cards.Card {
	values := cards.Card{Title: PinnedTitle}
	var containers []cards.Card
	for _, pin := range o.Pins {
		path, err := doc.ParsePath(pin.Path)
		if err != nil || len(path) == 0 || path.HasWildcard() { // the file was edited by hand
			continue
		}
		label := display.Printable(pin.Label)
		if v := openSmall(o.document.Get(path)); v.IsContainer() {
			containers = append(containers, cards.Card{Title: label, Lists: []cards.List{listOf(path, v)}})
			continue
		}
		field := o.find(path).field // so a pin keeps the range and the choices that the profile gives
		field.Label = label
		field.Path = path
		values.Fields = append(values.Fields, field)
	}
	return append([]cards.Card{values}, containers...)
}

// listOf declares a list for a container. If its entries are objects, the first one's plain members are the columns.
func listOf(path doc.Path, container doc.Value) cards.List {
	const maxColumns = 4
	list := cards.List{Path: path.Join(doc.EveryMember)}
	if container.Kind() == doc.Array {
		list.Path = path.Join(doc.EveryElement)
	}
	for e := range firstRecord(container).Entries {
		column := doc.Path{doc.Key(e.Key())}
		switch {
		case e.Value.IsContainer():
		case list.Label == nil && slices.Equal(words(e.Key()), []string{"name"}):
			list.Label = &column
		case len(list.Columns) < maxColumns:
			list.Columns = append(list.Columns, cards.Field{Label: labelFromPath(column), Path: column})
		}
	}
	if list.Columns == nil {
		list.Columns = []cards.Field{{Label: "Value", Path: doc.Path{}}}
	}
	return list
}

// firstRecord returns a container's first object, if its first few entries are all objects or empty slots.
func firstRecord(container doc.Value) doc.Value {
	const sample = 20
	var first doc.Value
	for e := range container.Entries {
		if e.Position == sample {
			break
		}
		if e.Value.IsData() && e.Value.Kind() != doc.Object {
			return doc.Value{}
		}
		if !first.IsData() {
			first = e.Value
		}
	}
	return first
}

// PinnedCards returns the pins as a profile would declare them: from the root of each save, and for this game only.
func (o *Overview) PinnedCards() []cards.Card {
	roots := []doc.Path{nil}
	if o.view.Profile != nil {
		roots = o.view.Game().SavePaths(o.document)
	}
	// fromRoot reports false for a value outside every slot.
	fromRoot := func(path *doc.Path) bool {
		i := slices.IndexFunc(roots, func(root doc.Path) bool { return len(root) < len(*path) && root.Contains(*path) })
		if i >= 0 {
			*path = (*path)[len(roots[i]):]
		}
		return i >= 0
	}
	var declared []cards.Card
	for _, pinned := range o.pinCards() {
		card := cards.Card{Title: pinned.Title, Game: o.Game}
		if pinned.Title == PinnedTitle { // whoever gets the profile has a card of that title already
			card.Title = cmp.Or(o.Game, "Main values")
		}
		for _, f := range pinned.Fields {
			if fromRoot(&f.Path) {
				card.Fields = append(card.Fields, f)
			}
		}
		for _, list := range pinned.Lists {
			if fromRoot(&list.Path) {
				card.Lists = append(card.Lists, list)
			}
		}
		if len(card.Fields)+len(card.Lists) > 0 {
			declared = append(declared, card)
		}
	}
	return declared
}
