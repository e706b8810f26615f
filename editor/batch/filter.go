package batch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/search"
)

// Filter picks rows from a table without reading the saves again. It is made of terms joined by &&. Each is text to
// find in a row's name, game, state or values; or a condition on a column, such as Gold>400.
type Filter struct {
	texts       []string
	comparisons []comparison
}

type comparison struct {
	column string // its title
	test   string // such as >400
}

// ParseFilter reads a filter. A faulty condition shows only in Apply.
func ParseFilter(text string) (f Filter) {
	for term := range strings.SplitSeq(text, "&&") {
		term = strings.TrimSpace(term)
		if at := operatorIn(term); at > 0 {
			f.comparisons = append(f.comparisons, comparison{column: strings.TrimSpace(term[:at]), test: term[at:]})
		} else if term != "" {
			f.texts = append(f.texts, strings.ToLower(term))
		}
	}
	return f
}

// operatorIn returns the offset of the first comparison outside brackets, or -1.
func operatorIn(term string) int {
	depth := 0
	for at := range len(term) {
		starts := func(operator string) bool { return strings.HasPrefix(term[at:], operator) }
		switch {
		case starts("("):
			depth++
		case starts(")"):
			depth--
		case depth == 0 && slices.ContainsFunc([]string{"<", ">", "=", "!=", `%"`, `!%"`}, starts):
			return at
		}
	}
	return -1
}

func columnTitled(columns []Column, title string) int {
	if at := slices.IndexFunc(columns, func(c Column) bool { return c.Title == title }); at >= 0 {
		return at
	}
	// A label may be typed in any case, but a path may not.
	return slices.IndexFunc(columns, func(c Column) bool { return c.isLabel && strings.EqualFold(c.Title, title) })
}

// Missing returns what the conditions ask about that is not among the columns.
func (f Filter) Missing(columns []Column) (titles []string) {
	for _, c := range f.comparisons {
		if columnTitled(columns, c.column) < 0 && !slices.Contains(titles, c.column) {
			titles = append(titles, c.column)
		}
	}
	return titles
}

// Apply returns the rows that meet every term. None meets a condition on a column that is Missing.
func (f Filter) Apply(rows []*Row, columns []Column) ([]*Row, error) {
	rows = slices.Clone(rows)
	for _, text := range f.texts {
		rows = slices.DeleteFunc(rows, func(r *Row) bool { return !r.mentions(text) })
	}
	for _, c := range f.comparisons {
		column := columnTitled(columns, c.column)
		if column < 0 {
			return nil, nil
		}
		var err error
		rows, err = meeting(rows, column, c.test)
		if err != nil {
			return nil, failure.Inputf("%s%s is not a condition such as %[1]s>400", c.column, c.test)
		}
	}
	return rows, nil
}

func (r *Row) mentions(lowerCase string) bool {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), lowerCase) }
	return has(r.Name) || has(r.Game) || has(string(r.Status)) ||
		slices.ContainsFunc(r.Values, func(v Value) bool { return has(v.Brief()) })
}

// meeting asks one query of all the rows, which is far quicker than one for each.
func meeting(rows []*Row, column int, test string) ([]*Row, error) {
	var items []string
	for i, r := range rows {
		value := r.Value(column).JSON
		if strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{") {
			value = "[]" // no comparison looks inside
		}
		if value != "" {
			items = append(items, fmt.Sprintf(`{"row":%d,"value":%s}`, i, value))
		}
	}
	list, err := doc.ParseJSON("[" + strings.Join(items, ",") + "]")
	if err != nil {
		return nil, err
	}
	result, err := search.Query(context.Background(), list, "#(value"+test+")#")
	if err != nil {
		return nil, err
	}
	var met []*Row
	for _, item := range result.Rows() {
		path, ok := item.Path()
		if !ok || len(path) != 1 {
			return nil, search.ErrBadQuery // the test closed the filter's bracket, and went on
		}
		row, _ := list.Get(path).Member("row").Float()
		met = append(met, rows[int(row)])
	}
	return met, nil
}
