package folders

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

// column is one column of a folder's table.
type column struct {
	tree.Column
	key   string
	cell  func(*batch.Row) tree.Cell
	order func(a, b *batch.Row) int // nil for the order that the rows come in
	// has reports whether a row has something to show here. If none has, the column is hidden. Nil is always.
	has func(*batch.Row) bool
}

var nameColumn = column{
	Column: tree.Column{Title: "Save", Weight: 30},
	cell:   func(r *batch.Row) tree.Cell { return tree.Cell{look.Text(r.Name)} },
}

// The columns that follow the name, and those that follow the user's own. Counts, dates and sizes sort with the
// greatest first, and states with those that need attention first.
var (
	leadingColumns = []column{{
		Column: tree.Column{Title: "Game", Weight: 17},
		key:    "game",
		cell:   func(r *batch.Row) tree.Cell { return tree.Cell{look.Text(r.Game)} },
		order:  func(a, b *batch.Row) int { return cmp.Compare(a.Game, b.Game) },
		has:    func(r *batch.Row) bool { return r.Game != "" },
	}, {
		Column: tree.Column{Title: "Generations", Weight: 26},
		key:    "generations",
		cell:   func(r *batch.Row) tree.Cell { return tree.Cell{look.Text(r.Generations(6))} },
		order:  func(a, b *batch.Row) int { return display.NaturalOrder(a.Generations(1), b.Generations(1)) },
		has:    func(r *batch.Row) bool { return len(r.Domains) > 0 },
	}, {
		Column: tree.Column{Title: "State", Width: 116},
		key:    "state",
		cell:   stateCell,
		order: func(a, b *batch.Row) int {
			return slices.Index(batch.StatusOrder, a.Status) - slices.Index(batch.StatusOrder, b.Status)
		},
	}}
	trailingColumns = []column{{
		Column: tree.Column{Title: "Lossy notes", Width: 100, Right: true},
		key:    "notes",
		cell:   notesCell,
		order:  func(a, b *batch.Row) int { return len(b.Notes) - len(a.Notes) },
		has:    func(r *batch.Row) bool { return len(r.Notes) > 0 },
	}, {
		Column: tree.Column{Title: "Problems", Width: 88, Right: true},
		key:    "problems",
		cell:   problemsCell,
		order:  func(a, b *batch.Row) int { return b.ProblemCount - a.ProblemCount },
		has:    func(r *batch.Row) bool { return r.ProblemCount > 0 },
	}, {
		Column: tree.Column{Title: "Modified", Width: 140, Right: true},
		key:    "modified",
		cell:   modifiedCell,
		order:  func(a, b *batch.Row) int { return b.Modified.Compare(a.Modified) },
		has:    func(r *batch.Row) bool { return !r.Modified.IsZero() },
	}, {
		Column: tree.Column{Title: "Size", Width: 72, Right: true},
		key:    "size",
		cell:   func(r *batch.Row) tree.Cell { return tree.Cell{look.Faint(look.Bytes(r.Size))} },
		order:  func(a, b *batch.Row) int { return cmp.Compare(b.Size, a.Size) },
	}}
)

func modifiedCell(r *batch.Row) tree.Cell {
	if r.Modified.IsZero() {
		return nil
	}
	return tree.Cell{look.Faint(look.Date(r.Modified))}
}

// valueColumn shows one of the rows' Values. It stays even if it is empty, since that is an answer too.
func valueColumn(i int, title string) column {
	return column{
		Column: tree.Column{Title: title, Weight: 17},
		key:    valueKey(title),
		cell:   func(r *batch.Row) tree.Cell { return tree.Cell{look.Code(r.Value(i).Brief())} },
		order:  func(a, b *batch.Row) int { return compareValues(a.Value(i), b.Value(i)) },
	}
}

func valueKey(title string) string { return "value " + title }

// compareValues puts numbers first, from the greatest, then other values by their text, then missing ones.
func compareValues(a, b batch.Value) int {
	x, aIsNumber := a.Number()
	y, bIsNumber := b.Number()
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Or(cmp.Compare(y, x), display.NaturalOrder(b.JSON, a.JSON)) // long ids are equal as floats
	case aIsNumber || a.Exists() && !b.Exists():
		return -1
	case bIsNumber || b.Exists() && !a.Exists():
		return 1
	}
	return display.NaturalOrder(a.Brief(), b.Brief())
}

// columnsWithContent returns those after the name that the user may show.
func (t *folderTab) columnsWithContent() []column {
	columns := slices.Clone(leadingColumns)
	for i, value := range t.values {
		columns = append(columns, valueColumn(i, value.Title))
	}
	return slices.DeleteFunc(append(columns, trailingColumns...), func(c column) bool {
		return c.has != nil && !slices.ContainsFunc(t.rows(), c.has)
	})
}

func (t *folderTab) visibleColumns() []column {
	shown := slices.DeleteFunc(t.columnsWithContent(), func(c column) bool { return t.hidden[c.key] })
	return append([]column{nameColumn}, shown...)
}

func (t *folderTab) columnCommands() []shell.Command {
	const fieldsOffered = 8 // the rest are added by their labels
	commands := []shell.Command{{Label: "Add a column…", Do: t.askColumn, Enabled: t.isReady}}
	for _, field := range t.choices.Columns {
		if len(commands) <= fieldsOffered && !t.hasColumn(field.Title) {
			add := func() { t.addColumns(field) }
			label := menuLabel("Add " + field.Title)
			commands = append(commands, shell.Command{Label: label, Do: add, Enabled: t.isReady})
		}
	}
	commands = append(commands, shell.Command{})
	for _, c := range t.columnsWithContent() {
		commands = append(commands, shell.Command{
			Label:   menuLabel(c.Title),
			Checked: func() bool { return !t.hidden[c.key] },
			Do: func() {
				t.hidden[c.key] = !t.hidden[c.key]
				t.arrange()
			},
		})
	}
	return commands
}

// menuLabel cuts a text that a save or a profile supplied.
func menuLabel(text string) string {
	label, _ := look.Body.Fit(display.Printable(text), 360)
	return label
}

func (t *folderTab) hasColumn(title string) bool {
	return slices.ContainsFunc(t.values, func(c batch.Column) bool { return c.Title == title })
}

func (t *folderTab) askColumn() {
	var added batch.Column
	choices := t.choices
	parse := func(_ context.Context, text string) (err error) {
		if strings.TrimSpace(text) == "" {
			return errors.New("type a path, such as wallet.gold")
		}
		added, err = choices.Column(strings.TrimSpace(text))
		return err
	}
	entry := look.NewCodeEntry("")
	const label = "A path such as wallet.gold, an Overview label, or a query such as gear.#"
	t.Form("Add a column", "Add", entry, parse, func() { t.addColumns(added) }, look.Field(label, entry))
}

// addColumnsFor reads what a filter asks about and the table lacks.
func (t *folderTab) addColumnsFor(filter string) {
	var columns []batch.Column
	for _, text := range batch.ParseFilter(filter).Missing(t.values) {
		c, err := t.choices.Column(text)
		if t.Fail("The filter could not be read", err) {
			return
		}
		columns = append(columns, c)
	}
	if len(columns) > 0 {
		t.addColumns(columns...)
	}
}

// addColumns reads the saves again. If that fails, the table stays as it was.
func (t *folderTab) addColumns(columns ...batch.Column) {
	values := slices.Clone(t.values)
	for _, c := range columns {
		t.hidden[valueKey(c.Title)] = false
		if !t.hasColumn(c.Title) {
			values = append(values, c)
		}
	}
	t.read(func(job *batch.Job) { job.Columns = values }, func(read table, err error) {
		if !t.Fail("The column could not be read", err) {
			t.values = values
			t.adopt(read, nil)
		}
	})
}
