package migrate

import (
	"encoding/json"

	"github.com/savewright/savewright/model/doc"
)

// reach is how far into a value a schema looks, so that the rest of a large save is never decoded.
// Nil is all the way.
type reach struct {
	members map[string]*reach
	rest    *reach // the other members, or the elements
	opens   bool   // it looks inside a container
}

var shallow = &reach{}

func reachOf(schema doc.Value) *reach {
	r := &reach{rest: shallow}
	for e := range schema.Entries {
		switch e.Key() {
		case "type", "title", "description", "$comment", "$defs", "definitions", "default", "format", "pattern",
			"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "$schema":
		case "required", "minItems", "maxItems", "minProperties", "maxProperties":
			r.opens = true
		case "properties":
			r.opens, r.members = true, map[string]*reach{}
			for member := range e.Value.Entries {
				r.members[member.Key()] = reachOf(member.Value)
			}
		case "items", "additionalProperties":
			if r.rest != shallow || e.Value.Kind() == doc.Array {
				return nil
			}
			r.opens, r.rest = true, reachOf(e.Value)
		default:
			return nil
		}
	}
	return r
}

func (r *reach) into(key string, object bool) *reach {
	if r == nil {
		return nil
	} else if member, ok := r.members[key]; ok && object {
		return member
	}
	return r.rest
}

// instance gives a value in the untyped form that the validator takes.
func (r *reach) instance(v doc.Value) any {
	opens := r == nil || r.opens
	switch v.Kind() {
	case doc.Bool:
		return v.IsTrue()
	case doc.Number:
		if v.IsFinite() {
			return json.Number(v.Raw())
		}
		return json.Number("0.5") // NaN and Infinity are fractions to the game, and the validator knows neither
	case doc.String:
		return v.Text()
	case doc.Array:
		elements := []any{}
		for e := range v.Entries {
			if !opens {
				break
			}
			elements = append(elements, r.into("", false).instance(e.Value))
		}
		return elements
	case doc.Object:
		members := map[string]any{}
		for e := range v.Entries {
			if !opens {
				break
			}
			members[e.Key()] = r.into(e.Key(), true).instance(e.Value)
		}
		return members
	}
	return nil
}
