package search

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/savewright/savewright/model/doc"
)

func isModifier(name string) bool { return name != hookModifier && gjson.ModifierExists(name, nil) }

// prepareModifier leaves a modifier to gjson, but for those that work on a value's text, which the view does not have.
func (r *run) prepareModifier(name, argument string) (string, error) {
	reach := &r.view.reach
	switch name {
	case "this", "valid", "pretty", "ugly":
		return "@this", nil
	case "tostr":
		return r.step(r.toString), nil
	case "fromstr":
		return r.step(r.fromString), nil
	case "dig":
		reach.depth += doc.MaxDepth
		reach.everyContainer = true
		if argument == "" || strings.IndexByte("@![{.", argument[0]) >= 0 { // these match a plain value too
			reach.everyKey = true
		}
		prepared, err := r.prepare(argument)
		return r.step(stages{"@dig:" + r.counted(prepared.get)}.get), err
	case "flatten":
		reach.depth++
		if gjson.Get(argument, "deep").Bool() {
			reach.depth += doc.MaxDepth
		}
	default:
		reach.depth++
		reach.everyKey = true
	}
	modifier := "@" + name + ":" + argument
	return r.step(func(json string) string { return r.modify(json, modifier) }), nil
}

// modify shows gjson a plain value as a plain value, and not as the object that stands for it.
func (r *run) modify(json, modifier string) string {
	number, inView := numberOf(json)
	if inView && json[0] == '[' && strings.HasPrefix(modifier, "@values") {
		return "[" + strings.TrimLeft(json[1:], spaces) // without its number, so that its items are the rows
	}
	if !inView || r.view.nodes[number].value.Opened().IsContainer() {
		return gjson.Get(json, modifier).Raw
	}
	const placeholder = "0"
	return strings.Replace(gjson.Get(placeholder, modifier).Raw, placeholder, json, 1)
}

func (r *run) toString(json string) string {
	result := r.view.result(json)
	r.spend(result.size())
	if r.stopped() {
		return ""
	}
	return r.view.add(new(doc.Style).String(result.Text()), computed)
}

func (r *run) fromString(json string) string {
	text := r.view.result(json).value
	if text.Opened().Kind() != doc.String {
		return json // JSON in a string is open already
	}
	inner, err := doc.ParseJSON(text.Text())
	if err != nil {
		return json
	}
	return r.view.add(inner, computed)
}
