package bulk

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
)

// Change makes a new value of each old one that it applies to.
type Change struct {
	// Round keeps a whole number whole, where the exact result would have a fraction.
	Round bool

	verb      string // starts the label in the undo history
	wants     string // what it applies to; empty if to anything
	appliesTo func(old doc.Value) bool
	result    func(old doc.Value, style *doc.Style) (doc.Value, error)
}

// Set gives each value the same new one.
func Set(v doc.Value) Change {
	return Change{
		verb:      "Set",
		appliesTo: doc.Value.Exists,
		result:    func(doc.Value, *doc.Style) (doc.Value, error) { return v, nil },
	}
}

// Keep changes nothing. Its Plan counts and lists the targets.
func Keep() Change {
	keep := func(old doc.Value, _ *doc.Style) (doc.Value, error) { return old, nil }
	return Change{verb: "Keep", appliesTo: doc.Value.Exists, result: keep}
}

// IsArithmetic reports whether typed text is meant as +5, -=5 or *2. A plain -5 is a number.
func IsArithmetic(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "+") || strings.HasPrefix(text, "*") || strings.HasPrefix(text, "-=")
}

// Parse reads what a user typed for many values: arithmetic, or else a new value as JSON.
func Parse(text string) (Change, error) {
	if !IsArithmetic(text) {
		v, err := input.Parse(text, doc.Missing, nil)
		return Set(v), err
	}
	text = strings.TrimSpace(text)
	operand, err := input.Parse(strings.TrimPrefix(text[1:], "="), doc.Number, nil)
	if err != nil {
		return Change{}, err
	}
	if !operand.IsFinite() {
		return Change{}, failure.Inputf("%s is not a finite number", operand.Raw())
	}
	switch text[0] {
	case '*':
		return arithmetic("Multiply by "+operand.Raw(), editor.Product, operand), nil
	case '+':
		return arithmetic("Add "+operand.Raw()+" to", editor.Sum, operand), nil
	}
	negated, err := editor.Product(operand, doc.Int(-1))
	return arithmetic("Subtract "+operand.Raw()+" from", editor.Sum, negated), err
}

func arithmetic(verb string, calculate func(a, b doc.Value) (doc.Value, error), operand doc.Value) Change {
	return Change{
		verb:      verb,
		wants:     "a number",
		appliesTo: doc.Value.IsFinite,
		result:    func(old doc.Value, _ *doc.Style) (doc.Value, error) { return calculate(old, operand) },
	}
}

// Replace puts other text in the place of what a search matches in each text value. After a regular expression, $1
// stands for its first group. After a search for a number, it puts another in the place of that number.
// Names are never changed.
func Replace(search editor.Search, with string) (Change, error) {
	if search.Mode == editor.ByNumber {
		return replaceNumber(search.Text, with)
	}
	pattern, err := search.Regexp()
	if err != nil {
		return Change{}, failure.Input(err)
	}
	replaceAll := pattern.ReplaceAllLiteralString
	if search.Mode == editor.ByRegexp {
		replaceAll = pattern.ReplaceAllString
	}
	return Change{
		verb:  "Replace",
		wants: "text with a match",
		appliesTo: func(old doc.Value) bool { // JSON in a string has hits of its own
			return old.Opened().Kind() == doc.String && pattern.MatchString(old.Text())
		},
		result: func(old doc.Value, style *doc.Style) (doc.Value, error) {
			return style.String(replaceAll(old.Text(), with)), nil
		},
	}, nil
}

func replaceNumber(number, with string) (Change, error) {
	sought, err := input.Parse(number, doc.Number, nil)
	if err != nil {
		return Change{}, err
	}
	v, err := input.Parse(with, doc.Number, nil)
	change := Set(v)
	change.verb = "Replace"
	change.wants = "that number"
	change.appliesTo = func(old doc.Value) bool { return doc.Equal(old, sought) }
	return change, err
}

// Of returns what the change makes of a value, before that is fitted to its place.
func (c Change) Of(old doc.Value, style *doc.Style) (doc.Value, error) {
	v, err := c.result(old, style)
	if err != nil || !c.Round || !losesWholeness(old, v) {
		return v, err
	}
	exact, _ := new(big.Rat).SetString(v.Raw())
	rounded, _ := new(big.Int).SetString(exact.FloatString(0), 10)
	return doc.BigInt(rounded), nil
}

// losesWholeness reports whether a number with a fraction would replace a whole one.
func losesWholeness(old, v doc.Value) bool {
	const mostDigits = 1000
	if !old.IsInteger() || !v.IsFinite() || v.IsInteger() {
		return false
	}
	_, places, hasFraction := strings.Cut(v.Decimal(), "e-")
	count, err := strconv.Atoi(places)
	return hasFraction && err == nil && count < mostDigits
}
