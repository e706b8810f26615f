package table

import (
	"math"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// filterTerm is a word, or a column, an operator and a value. Each may be in quotes.
var filterTerm = lazy.Regexp(`("[^"]*"|[^\s<>=!]+)(?:\s*(<=|>=|!=|==|=|<|>)\s*("[^"]*"|\S*))?|\S`)

type rowTest func(row int) bool

// parseFilter reads words that a row must hold, and conditions such as level > 5 that it must meet.
func (t *Table) parseFilter(filter string) ([]rowTest, error) {
	var tests []rowTest
	for _, term := range filterTerm().FindAllStringSubmatch(filter, -1) {
		name := unquoted(term[1])
		operator := term[2]
		operand := term[3]
		switch {
		case term[1] == "":
			return nil, failure.Inputf("put a column's name before %s, as in level > 5", term[0])
		case operator == "" && strings.EqualFold(term[1], "and"): // every term must hold anyway
		case operator == "":
			tests = append(tests, t.holds(name))
		default:
			test, err := t.condition(name, operator, operand)
			if err != nil {
				return nil, err
			}
			tests = append(tests, test)
		}
	}
	return tests, nil
}

func unquoted(term string) string { return strings.Trim(term, `"`) }

// holds looks in each cell's text and name, in any letter case.
func (t *Table) holds(word string) rowTest {
	word = strings.ToLower(word)
	has := func(s string) bool { return strings.Contains(strings.ToLower(s), word) }
	return func(row int) bool {
		for column := range t.Columns {
			if t.Columns[column].Named && has(t.Name(row, column)) {
				return true
			}
		}
		return has(t.Key(row).Key) || holdsText(t.rows[row].value, has)
	}
}

// holdsText looks at the values alone, or the name of a field would match every row.
func holdsText(v doc.Value, has func(string) bool) bool {
	v, _ = open(v)
	if !v.IsContainer() {
		return has(v.Text())
	}
	for e := range v.Entries {
		if holdsText(e.Value, has) {
			return true
		}
	}
	return false
}

func (t *Table) condition(name, operator, operand string) (rowTest, error) {
	column, err := t.columnNamed(name)
	if err != nil {
		return nil, err
	}
	if operand == "" {
		return nil, failure.Inputf("put a value after %s %s", name, operator)
	}
	wanted := operandKey(operand)
	if t.Columns[column].Numeric && !t.Columns[column].Named && wanted.class == text {
		return nil, failure.Inputf("%s holds numbers, and %s is not one: write it like 1500 or 0.5", name, operand)
	}
	return func(row int) bool {
		key := keyOf(t.value(row, column))
		if name := t.Name(row, column); name != "" && wanted.class == text {
			key = textKey(name)
		}
		if key.class != wanted.class || math.IsNaN(key.number) {
			return operator == "!="
		}
		return meets(key.compare(&wanted), operator)
	}, nil
}

// operandKey also reads a number as the table shows it, with commas between the thousands.
func operandKey(operand string) sortKey {
	if operand == "null" {
		return sortKey{class: empty}
	}
	operand = unquoted(operand)
	if digits := strings.ReplaceAll(operand, ",", ""); display.Grouped(digits) == operand {
		operand = digits
	}
	return keyOfText(operand)
}

func meets(comparison int, operator string) bool {
	switch {
	case operator == "!=":
		return comparison != 0
	case comparison < 0:
		return operator[0] == '<'
	case comparison > 0:
		return operator[0] == '>'
	}
	return strings.HasSuffix(operator, "=")
}

// columnNamed takes a field's exact name, or else a field or a title in any letter case.
func (t *Table) columnNamed(name string) (int, error) {
	if column := t.ColumnOf(name); column >= 0 {
		return column, nil
	}
	var names []string
	for column, c := range t.Columns {
		if strings.EqualFold(c.Field, name) || strings.EqualFold(c.Title, name) {
			return column, nil
		}
		names = append(names, c.Field, c.Title)
	}
	if near, found := display.Nearest(name, slices.Values(names)); found {
		return 0, failure.Inputf("there is no column %s; did you mean %s?", name, near)
	}
	return 0, failure.Inputf(`there is no column %s; put a name that has spaces in "quotes"`, name)
}
