package overview

import (
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// Field is one labelled value of an overview, outside its lists.
type Field struct {
	Card   string    `json:"card"`
	Label  string    `json:"label"`
	Path   doc.Path  `json:"path"`
	Value  doc.Value `json:"value"`
	Name   string    `json:"name,omitempty"` // of the value
	Source Source    `json:"source"`
	Text   string    `json:"-"` // the value for people
}

// Fields returns the labelled values that the save has, in the order of their cards. It reads no list.
func (o *Overview) Fields() []Field {
	var fields []Field
	for _, card := range o.read(o.document, false) {
		for _, c := range card.Cells {
			if v := c.Shown(); v.Exists() && !v.IsContainer() {
				fields = append(fields, Field{
					Card:   card.Title,
					Label:  c.Label,
					Path:   c.Path,
					Value:  v,
					Name:   c.Table.Name(v),
					Source: card.Source,
					Text:   c.Text(v),
				})
			}
		}
	}
	return fields
}

// Lines returns the overview as rows of a card's title, a label and a value, with the first few rows of each list.
func (o *Overview) Lines() [][]string {
	var lines [][]string
	for _, card := range o.CardsSince(o.document) {
		title := card.Title
		add := func(label, value string) {
			lines = append(lines, []string{title, label, value})
			title = ""
		}
		for _, c := range card.Cells {
			if card.Source == FromGuess {
				add(c.Label, c.Text(c.Shown())+" ("+c.Note+")")
			} else {
				add(c.Label, c.Text(c.Shown()))
			}
		}
		for _, list := range card.Lists {
			list.addLines(add)
		}
	}
	return lines
}

func (l List) addLines(add func(label, value string)) {
	const most = 10
	var held []Row
	for _, row := range l.Rows {
		if row.value.IsData() {
			held = append(held, row)
		}
	}
	shown := held[:min(len(held), most)]
	if len(l.Columns) == 0 && len(shown) > 0 {
		var labels []string
		for _, row := range shown {
			labels = append(labels, row.Label)
		}
		add(l.Owner, strings.Join(labels, ", "))
	} else {
		for _, row := range shown {
			add(joinLabels(l.Owner, row.Label), row.text())
		}
	}
	if rest := len(held) - len(shown) + l.More; rest > 0 {
		add("", fmt.Sprintf("and %d more", rest))
	}
}

func (r Row) text() string {
	var texts []string
	for _, c := range r.Cells {
		if c.Shown().Exists() {
			texts = append(texts, strings.TrimSpace(c.Label+" "+c.Text(c.Shown())))
		}
	}
	return strings.Join(texts, ", ")
}

// Change is one difference that the cards show.
type Change struct {
	Path doc.Path // in the newer document or, for a removed row, the older
	Text string   // such as "Gold 2,440 → 7,440" or "added Iron Sword"
}

// ChangesSince says how the cards differ from those of an older document. What no card shows is left out.
func (o *Overview) ChangesSince(before doc.Document) []Change {
	var changes []Change
	seen := map[string]bool{} // a value may be on two cards
	addCells := func(cells []Cell) {
		for _, c := range cells {
			if c.Changed() && !seen[c.Path.String()] {
				seen[c.Path.String()] = true
				text := fmt.Sprintf("%s %s → %s", c.FullLabel(), c.Text(c.ShownOld()), c.Text(c.Shown()))
				changes = append(changes, Change{Path: c.Path, Text: text})
			}
		}
	}
	for _, card := range o.CardsSince(before) {
		if card.Source == FromGuess {
			continue
		}
		addCells(card.Cells)
		for _, list := range card.Lists {
			for _, row := range list.Rows {
				if row.State == Kept {
					addCells(row.Cells)
				} else {
					changes = append(changes, Change{Path: row.Path, Text: list.describe(row)})
				}
			}
		}
	}
	return changes
}

// describe says that a row was added or removed.
func (l List) describe(row Row) string {
	text := "added " + row.Label
	preposition := " to "
	if row.State == Removed {
		text = "removed " + row.Label
		preposition = " from "
	}
	if l.declared.Count != nil {
		if count := row.value.Get(*l.declared.Count); count.IsInteger() && count.Raw() != "1" {
			text += " ×" + count.Raw()
		}
	}
	if l.Owner != "" || l.declared.Count == nil || l.Table.Name(row.ID) == "" { // the name alone does not say where
		text += preposition + joinLabels(l.Owner, l.title)
	}
	return text
}
