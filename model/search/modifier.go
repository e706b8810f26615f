package search

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/savewright/savewright/model/doc"
)

func isModifier(name string) bool { return gjson.ModifierExists(name, nil) }

func parseModifier(name, argument string) (step, error) {
	s := step{kind: modifierStep, text: name, argument: argument}
	if name != "dig" {
		return s, nil
	}
	q, err := parseQuery(argument)
	s.parts = []query{q}
	return s, err
}

// modify runs one of gjson's modifiers. What it picks keeps its path.
func (e *evaluator) modify(s *step, r Result) Result {
	opened := r.opened()
	switch s.text {
	case "fromstr":
		if inner, err := doc.ParseJSON(r.value.Text()); err == nil && opened.kind() == doc.String {
			return Result{value: inner}
		}
		return opened
	case "tostr":
		return Result{value: new(doc.Style).String(r.Text())}
	case "dig":
		found, _ := e.dig(s.parts[0], r, nil, 0)
		return listOf(found)
	}
	if opened.kind() < doc.Array {
		return modifyPlain(s.text, r)
	}
	return modifyContainer(s, r, opened)
}

func modifyPlain(name string, r Result) Result {
	switch name {
	case "values":
		return listOf([]Result{r})
	case "keys":
		return listOf([]Result{{value: doc.NullValue}})
	case "group":
		return Result{}
	}
	return r
}

func modifyContainer(s *step, r, opened Result) Result {
	isList := opened.kind() == doc.Array
	switch {
	case s.text == "values":
		return listOf(opened.items())
	case s.text == "keys":
		return keysOf(opened)
	case s.text == "reverse":
		return reversed(opened)
	case s.text == "flatten" && isList:
		return listOf(flatten(nil, opened, gjson.Get(s.argument, "deep").Bool()))
	case s.text == "join" && isList:
		return joined(opened)
	case s.text == "group" && isList:
		return Result{}
	case s.text == "group":
		return grouped(opened)
	}
	return r
}

func keysOf(container Result) Result {
	var keys []Result
	for key := range container.entries {
		if container.kind() == doc.Array {
			keys = append(keys, Result{value: doc.NullValue})
		} else {
			keys = append(keys, Result{value: new(doc.Style).String(key)})
		}
	}
	return listOf(keys)
}

func reversed(container Result) Result {
	var items []Result
	keys := []string{}
	for key, item := range container.entries {
		items, keys = append(items, item), append(keys, key)
	}
	if slices.Reverse(items); container.kind() == doc.Array {
		return listOf(items)
	}
	slices.Reverse(keys)
	return build(items, keys)
}

func flatten(flat []Result, list Result, deep bool) []Result {
	for _, item := range list.entries {
		switch {
		case item.kind() != doc.Array:
			flat = append(flat, item)
		case deep:
			flat = flatten(flat, item, true)
		default:
			flat = append(flat, item.items()...)
		}
	}
	return flat
}

// joined makes one object of a list of them. A later value replaces an earlier one with its key.
func joined(list Result) Result {
	var items []Result
	keys, positions := []string{}, map[string]int{}
	for _, object := range list.entries {
		if object.kind() != doc.Object {
			continue
		}
		for key, member := range object.entries {
			if _, seen := positions[key]; !seen {
				positions[key], keys, items = len(keys), append(keys, key), append(items, Result{})
			}
			items[positions[key]] = member
		}
	}
	return build(items, keys)
}

// grouped turns an object of lists into a list of objects.
func grouped(object Result) Result {
	var groups []built
	for key, list := range object.entries {
		if list.kind() != doc.Array {
			continue
		}
		for i, item := range list.items() {
			if i == len(groups) {
				groups = append(groups, built{})
			}
			groups[i].items, groups[i].keys = append(groups[i].items, item), append(groups[i].keys, key)
		}
	}
	items := make([]Result, len(groups))
	for i, group := range groups {
		items[i] = build(group.items, group.keys)
	}
	return listOf(items)
}

// dig runs a query on a value and on all below it. It also returns the size of what was found so far.
func (e *evaluator) dig(q query, r Result, found []Result, size int) ([]Result, int) {
	if match := e.query(q, r); match.Exists() {
		found, size = append(found, match), size+match.size()
	}
	for _, child := range r.opened().entries {
		if e.checkSize(size); e.stopped() {
			break
		}
		found, size = e.dig(q, child, found, size)
	}
	return found, size
}
