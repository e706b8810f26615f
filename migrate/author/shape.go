package author

import (
	"errors"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// FrozenShape returns the JSON Schema that some payloads of one generation share. A key that all have is required and
// one that none has is refused, except where keys are data. What was only seen null or empty is left open, and so is
// what the open paths match, such as nested domains, which have generations of their own.
func FrozenShape(payloads []doc.Value, open ...doc.Path) (string, error) {
	if len(payloads) == 0 || !all(payloads, doc.Value.Exists) {
		return "", errors.New("a shape needs at least one sample, and each must have the domain's payload")
	}
	opened := make([]doc.Value, len(payloads))
	for i, payload := range payloads {
		opened[i] = payload.Opened()
	}
	schema := slices.Insert(
		shaper{open}.schema(nil, opened), 0, member("$schema", text("https://json-schema.org/draft/2020-12/schema")),
	)
	return object(schema...).Pretty() + "\n", nil
}

// AddShape returns a profile's text with a domain's shape at a generation read from a file of the profile's folder.
func AddShape(profile, domain, generation, file string) (string, error) {
	s := parseSource(profile)
	declared := s.domain(domain)
	key := spellGeneration(generation, s.argument(declared(), "versions") != nil)
	if !s.setEntry(declared(), "shapes", key, "data("+quote(file)+")") {
		s.extend(declared, "shapes", "{}", fmt.Sprintf("%s: data(%s)", key, quote(file)))
	}
	if s.err != nil {
		return profile, s.err
	}
	return s.text, nil
}

func text(s string) doc.Value                   { return new(doc.Style).String(s) }
func object(members ...doc.Member) doc.Value    { return new(doc.Style).Object(members...) }
func member(key string, v doc.Value) doc.Member { return doc.Member{Key: key, Value: v} }

type shaper struct{ open []doc.Path }

var schemaTypes = [...]string{
	doc.Null:   "null",
	doc.Bool:   "boolean",
	doc.Number: "number",
	doc.String: "string",
	doc.Array:  "array",
	doc.Object: "object",
}

func (s shaper) schema(at doc.Path, values []doc.Value) (schema []doc.Member) {
	if len(at) > deepestScope || !slices.ContainsFunc(values, doc.Value.IsData) ||
		slices.ContainsFunc(s.open, func(p doc.Path) bool { return p.Contains(at) }) {
		return nil
	}
	var seen [len(schemaTypes)]bool
	var objects, items []doc.Value
	for _, v := range values {
		seen[v.Kind()] = true
		if v.Kind() == doc.Object {
			objects = append(objects, v)
		} else {
			items = appendVaried(items, v)
		}
	}
	var types []doc.Value
	for kind, name := range schemaTypes {
		if seen[kind] {
			types = append(types, text(name))
		}
	}
	schema = []doc.Member{member("type", doc.List(types...))}
	if len(types) == 1 {
		schema[0].Value = types[0]
	}
	if len(items) > 0 {
		schema = append(schema, member("items", object(s.schema(at.Join(doc.EveryElement), items)...)))
	}
	return append(schema, s.members(at, objects)...)
}

// appendVaried appends a list's items, but no plain value that says nothing more than the one before it.
func appendVaried(items []doc.Value, list doc.Value) []doc.Value {
	for e := range list.Entries {
		if last := len(items) - 1; last < 0 || e.Value.IsContainer() || e.Value.Kind() != items[last].Kind() {
			items = append(items, e.Value)
		}
	}
	return items
}

func (s shaper) members(at doc.Path, objects []doc.Value) []doc.Member {
	var keys []string
	var values []doc.Value
	byKey := map[string][]doc.Value{}
	for _, o := range objects {
		for key, v := range membersOf(o) {
			if byKey[key] == nil {
				keys = append(keys, key)
			}
			byKey[key] = append(byKey[key], v)
		}
	}
	if keys == nil {
		return nil
	}
	if roleOfKeys(lastKey(at), len(at) == 0, objects) != fields {
		for _, key := range keys {
			values = append(values, byKey[key]...)
		}
		return []doc.Member{member("additionalProperties", object(s.schema(at.Join(doc.EveryMember), values)...))}
	}
	var properties []doc.Member
	var required []doc.Value
	series := seriesOf(keys)
	isOpen := false
	for _, key := range keys {
		properties = append(properties, member(key, object(s.schema(at.Join(doc.Key(key)), byKey[key])...)))
		if series.isData(key) {
			isOpen = true
		} else if len(byKey[key]) == len(objects) {
			required = append(required, text(key))
		}
	}
	return []doc.Member{
		member("required", doc.List(required...)),
		member("properties", object(properties...)),
		member("additionalProperties", doc.Boolean(isOpen)),
	}
}
