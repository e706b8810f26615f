// Package input reads what a user types or pastes: values, paths, and new entries for a list or an object.
package input

import (
	"fmt"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

var groupedDigits = lazy.Regexp(`^[-+]?\d[\d.,' _]*[,' _]\d*([.,]\d+)?$`)

// Parse reads what a user typed for a value of a kind: text as it is, anything else as JSON of that kind.
// With doc.Missing for the kind, it takes any JSON. The error is an *InputError that says how to write it.
func Parse(text string, kind doc.Kind, style *doc.Style) (doc.Value, error) {
	if kind == doc.String {
		return style.String(text), nil
	}
	text = strings.TrimSpace(text)
	v, err := doc.ParseJSON(text)
	switch {
	case err == nil && (kind == doc.Missing || v.Kind() == kind):
		return v, nil
	case groupedDigits().MatchString(text):
		err = fmt.Errorf(
			"%s is not a number as saves write it: use a dot for decimals and no thousands separator, as in %s",
			text,
			plainDigits(text),
		)
	case kind == doc.Number:
		err = fmt.Errorf("%q is not a number: write digits, such as 12 or 0.5", text)
	case err == nil:
		err = fmt.Errorf("that is %s, and this value is %s", v.Kind(), kind)
	case text != "" && !strings.ContainsAny(text[:1], `{["`):
		err = fmt.Errorf(
			"%s is not JSON: text goes in double quotes, as in %s", text, new(doc.Style).String(text).Raw(),
		)
	default:
		err = fmt.Errorf("not valid JSON: %w", err)
	}
	return doc.Value{}, failure.Input(err)
}

// plainDigits suggests the spelling of 1,5 or 1,500. A lone comma before three digits could be either.
func plainDigits(text string) string {
	digits := strings.NewReplacer(",", "", ".", "", "'", "", " ", "", "_", "", "+", "")
	last := strings.LastIndexAny(text, ".,")
	if last < 0 || strings.Count(text, text[last:last+1]) > 1 {
		return digits.Replace(text)
	}
	decimal := digits.Replace(text[:last]) + "." + text[last+1:]
	if len(text)-last == 4 && strings.IndexAny(text, ".,") == last {
		return decimal + " or " + digits.Replace(text)
	}
	return decimal
}
