package overview

import (
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
)

const (
	maxNames      = 100_000 // in a table from a file
	maxNameLength = 80
)

// Table is the names of ids. A nil one is empty: its file was not found.
type Table struct {
	entries []cards.Entry
	byID    map[string]string
}

func newTable(entries []cards.Entry) *Table {
	t := &Table{entries: entries, byID: make(map[string]string, len(entries))}
	for _, e := range entries {
		t.byID[cards.Key(e.ID)] = e.Name
	}
	return t
}

// readTable leaves out entries without a name, which are the slots that a game does not use.
func readTable(source doc.Value, pattern doc.Path, names *cards.Names, limit int) *Table {
	var entries []cards.Entry
	seen := 0
	for path, v := range source.Select(pattern) {
		seen++
		if seen > limit {
			break
		}
		id := idOf(path, v, names.ID)
		name := nameIn(v.Get(names.Name))
		if name != "" && id.IsData() {
			entries = append(entries, cards.Entry{ID: id, Name: name})
		}
	}
	return newTable(entries)
}

// idOf returns the value at an entry's id path or, without one, the entry's key or index.
func idOf(path doc.Path, entry doc.Value, id *doc.Path) doc.Value {
	if id != nil {
		return entry.Get(*id)
	}
	last := path[len(path)-1]
	if last.Index >= 0 {
		return doc.Int(int64(last.Index))
	}
	return new(doc.Style).String(last.Name())
}

// nameIn returns a value as a short, harmless name. It is empty for a value that is none.
func nameIn(v doc.Value) string {
	if !v.IsData() || v.IsContainer() {
		return ""
	}
	return strings.Clone(display.Printable(strings.TrimSpace(display.Brief(v, maxNameLength))))
}

// Name returns the name of an id, or nothing.
func (t *Table) Name(id doc.Value) string {
	if t == nil || !id.IsData() {
		return ""
	}
	return t.byID[cards.Key(id)]
}

// Entries returns the ids and names in the table's order. The slice must not be changed.
func (t *Table) Entries() []cards.Entry {
	if t == nil {
		return nil
	}
	return t.entries
}

// Search returns the entries whose name has every word of a text, or whose id is the text. Exact names come first.
func Search(entries []cards.Entry, text string) []cards.Entry {
	text = strings.TrimSpace(text)
	var exact, others []cards.Entry
	for _, e := range entries {
		switch {
		case strings.EqualFold(e.Name, text):
			exact = append(exact, e)
		case Matches(e.Name, text) || cards.Key(e.ID) == text:
			others = append(others, e)
		}
	}
	return append(exact, others...)
}

// Matches reports whether a label has every word of a text, in any letter case.
func Matches(label, text string) bool {
	label = strings.ToLower(label)
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if !strings.Contains(label, word) {
			return false
		}
	}
	return true
}
