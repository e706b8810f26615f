package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/match"

	"github.com/savewright/savewright/model/doc"
)

// condition is what stands inside #(...).
type condition struct {
	subject  query
	operator string // empty if the subject only has to exist
	operand  string
	number   doc.Value // the operand, if it is one
	loose    bool      // ~true, ~false, ~null or ~*
}

func parseCondition(text string) (*condition, error) {
	subject, comparison, err := cut(text, "!=<>%", true)
	if err != nil {
		return nil, err
	}
	c := &condition{}
	if c.subject, err = parseQuery(strings.TrimSpace(subject)); err != nil || comparison == "" {
		return c, err
	}
	operators := []string{"==", "!=", "!%", "<=", ">=", "=", "<", ">", "%"}
	at := slices.IndexFunc(operators, func(operator string) bool { return strings.HasPrefix(comparison, operator) })
	if at < 0 {
		return nil, fmt.Errorf("%q does not start with one of %s", comparison, strings.Join(operators, " "))
	}
	c.operator, c.operand = operators[at], strings.TrimSpace(comparison[len(operators[at]):])
	if _, joined, _ := cut(c.operand, "&|", true); strings.HasPrefix(joined, "&&") || strings.HasPrefix(joined, "||") {
		return nil, errors.New("a condition has one comparison; for both of two, write #(a>1)#|#(b>2)#")
	}
	c.loose = slices.Contains([]string{"~true", "~false", "~null", "~*"}, c.operand)
	if quoted, err := doc.ParseJSON(c.operand); err == nil && quoted.Kind() == doc.String {
		c.operand = quoted.Text()
	} else if c.operand == "" {
		return nil, fmt.Errorf("nothing follows %s", c.operator)
	}
	c.number = typedNumber(c.operand)
	return c, nil
}

func (c *condition) holds(subject Result) bool {
	switch v := subject.value; {
	case c.loose:
		return c.holdsLoosely(subject)
	case !subject.Exists() || c.operator == "":
		return subject.Exists()
	case c.operator == "%" || c.operator == "!%":
		return v.Kind() == doc.String && matchesWildcard(v.Text(), c.operand) == (c.operator == "%")
	}
	order, ordered := c.compare(subject.value)
	switch c.operator {
	case "!=":
		return !ordered || order != 0
	case "<":
		return ordered && order < 0
	case "<=":
		return ordered && order <= 0
	case ">":
		return ordered && order > 0
	case ">=":
		return ordered && order >= 0
	}
	return ordered && order == 0
}

// holdsLoosely leaves the rules of what is like true, false or null to gjson.
func (c *condition) holdsLoosely(subject Result) bool {
	item := `[{"v":[]}]`
	switch v := subject.value; {
	case !subject.Exists():
		item = `[{}]`
	case v.Kind() == doc.Number && !v.IsFinite():
		item = `[{"v":1}]`
	case subject.kind() < doc.Array:
		item = `[{"v":` + v.Strict() + `}]`
	}
	return gjson.Get(item, "#(v"+c.operator+c.operand+")").Exists()
}

func (c *condition) compare(v doc.Value) (order int, ordered bool) {
	switch v.Kind() {
	case doc.Number:
		return compareNumbers(v, c.number)
	case doc.String:
		return strings.Compare(v.Text(), c.operand), true
	case doc.Bool:
		return strings.Compare(v.Text(), c.operand), c.operand == "true" || c.operand == "false"
	}
	return 0, v.Kind() == doc.Null && c.operand == "null"
}

// compareNumbers is exact where float64 is not. NaN equals only itself and has no order.
func compareNumbers(a, b doc.Value) (order int, ordered bool) {
	x, _ := a.Float()
	y, isNumber := b.Float()
	switch {
	case !isNumber || math.IsNaN(x) != math.IsNaN(y):
		return 0, false
	case x != y || doc.Equal(a, b):
		return cmp.Compare(x, y), true
	}
	precision := uint(4*max(a.Size(), b.Size()) + 1100)
	exactA, _, errA := big.ParseFloat(a.Raw(), 10, precision, big.ToNearestEven)
	exactB, _, errB := big.ParseFloat(b.Raw(), 10, precision, big.ToNearestEven)
	if errA != nil || errB != nil {
		return 0, false
	}
	return exactA.Cmp(exactB), true
}

// matchesWildcard has the limit on backtracking that gjson has.
func matchesWildcard(text, wildcard string) bool {
	matched, _ := match.MatchLimit(text, wildcard, 10000)
	return matched
}
