package glance

import (
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

const (
	sampledItems  = 16
	fieldsPerItem = 60
	longestLabel  = 80
)

// Labels names the items of one list. The zero value names none.
type Labels struct {
	Field string // the key whose value names an item; empty if there is none
}

// LabelsOf finds the field that best tells the items of a list apart: a name before an id, and either before any other
// text or number. A number that is the same in every item is never chosen.
func LabelsOf(list doc.Value) Labels {
	sample := Sample(list, sampledItems)
	var fields []*candidate
	byKey := map[string]*candidate{}
	for _, item := range sample {
		for key, v := range plainFields(item) {
			if byKey[key] == nil {
				byKey[key] = &candidate{key: key, weight: weight(key, v), values: map[string]bool{}}
				fields = append(fields, byKey[key])
			}
			byKey[key].values[v.Raw()] = true
		}
	}
	var labels Labels
	best := 0
	for _, field := range fields {
		if score := field.score(len(sample)); score > best {
			best = score
			labels.Field = field.key
		}
	}
	return labels
}

// Of returns what an item of the list is called, or "". A number comes with its key, or it would read as an index.
func (l Labels) Of(item doc.Value) string {
	if l.Field == "" {
		return ""
	}
	for key, v := range plainFields(item) {
		switch {
		case key != l.Field:
		case v.Kind() == doc.Number || strings.Trim(v.Text(), "-0123456789") == "":
			return key + " " + v.Text()
		default:
			return display.Brief(v, longestLabel)
		}
	}
	return ""
}

// plainFields yields an item's first numbers and short texts.
func plainFields(item doc.Value) func(yield func(string, doc.Value) bool) {
	return func(yield func(string, doc.Value) bool) {
		body := Body(item)
		if body.Kind() != doc.Object {
			return
		}
		for e := range body.Entries {
			if e.Position == fieldsPerItem {
				return
			}
			v, _ := Unwrap(e.Value)
			isPlain := v.Kind() == doc.Number || v.Kind() == doc.String
			if !isPlain || v.Size() > 8*longestLabel || v.Text() == "" || IsTag(e.Key()) {
				continue
			}
			if !yield(e.Key(), v) {
				return
			}
		}
	}
}

// How well a field would name an item, if its values differ.
const (
	anyNumber = 1
	anyText   = 4
	numericID = 6
	textID    = 16
	name      = 32
)

func weight(key string, v doc.Value) int {
	isText := v.Kind() == doc.String
	lower := strings.ToLower(key)
	switch {
	case isText && (strings.HasSuffix(lower, "name") || lower == "title" || lower == "label"):
		return name
	case isText && diff.IsIDKey(key):
		return textID
	case diff.IsIDKey(key):
		return numericID
	case isText:
		return anyText
	}
	return anyNumber
}

type candidate struct {
	key    string
	weight int
	values map[string]bool
}

func (c *candidate) score(items int) int {
	switch {
	case len(c.values) > 1:
		return c.weight * len(c.values)
	case items == 1 && c.weight >= numericID:
		return c.weight
	case c.weight >= textID: // it still says what the items are, if nothing tells them apart
		return 1
	}
	return 0
}
