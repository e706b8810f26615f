package godottext

import (
	"errors"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// Godot 4's typed containers name what they hold: Array[int], Dictionary[String, Vector2].
const (
	typedArray      = "Array["
	typedDictionary = "Dictionary["
)

func isTypedContainer(typeName string) bool {
	return strings.HasPrefix(typeName, typedArray) || strings.HasPrefix(typeName, typedDictionary)
}

// element is the type of a typed array's items or a typed dictionary's values. It is "" in any other container.
type element string

// elementOf takes what a container starts with, such as "Array[int]([".
func elementOf(opener string) element {
	if !isTypedContainer(opener) {
		return ""
	}
	types := opener[strings.IndexByte(opener, '[')+1 : strings.LastIndexByte(opener, ']')]
	return element(strings.TrimSpace(types[strings.LastIndexByte(types, ',')+1:]))
}

var plainElements = map[element]fit{
	"int":        fitInt64,
	"float":      anyNumber,
	"bool":       ofKind(doc.Bool),
	"String":     anyString,
	"StringName": anyString,
	"Array":      ofKind(doc.Array),
	"Dictionary": ofKind(doc.Object),
}

// fit gives a value the element's constructor, if that has one, or says why the container cannot hold the value.
func (e element) fit(v doc.Value) (doc.Value, error) {
	listed, isListed := shapeOf(string(e))
	switch {
	case e == "" || e == "Variant":
		return v, nil
	case plainElements[e] != nil:
		_, err := plainElements[e](v)
		return v, err
	case e == "NodePath" || e == "PackedByteArray" && v.Kind() == doc.String:
		return anyString(v.WithType(string(e)))
	case isListed:
		if _, err := ofKind(doc.Array)(v); err != nil {
			return v, err
		}
		return v.WithType(string(e)), listed.check(string(e), v)
	case v.Kind() != doc.Null && !isConstructor(v.Type()): // what is left names a class, or refers to its script
		return v, errors.New("it must be an object or null; to refer to one, name the type SubResource or ExtResource")
	}
	return v, nil
}
