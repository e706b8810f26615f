package godottext

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
)

const (
	objectPrefix = "Object("
	sectionType  = "section"
)

type fit = func(doc.Value) (doc.Value, error)

// holdsOne has the constructors that are shown as their one argument, with a check of it as text.
var holdsOne = map[string]func(string) error{
	"NodePath":    anyText,
	"Resource":    anyText,
	"SubResource": anyText,
	"ExtResource": anyText,
	"PackedByteArray": func(text string) error {
		if _, err := base64.StdEncoding.DecodeString(text); err != nil {
			return errors.New("these bytes are written in Base64")
		}
		return nil
	},
}

func anyText(string) error { return nil }

func isReference(typeName string) bool { return typeName == "SubResource" || typeName == "ExtResource" }

func isConstructor(typeName string) bool {
	return typeName != "" && 'A' <= typeName[0] && typeName[0] <= 'Z'
}

var signs = map[string]string{"&": "StringName", "^": "NodePath", "@": "NodePath"}

// shape is what a constructor or a typed array takes.
type shape struct {
	item   fit
	count  int // 0 for any
	stride int // an array of vectors has their numbers in a row
}

func ofKind(kind doc.Kind) fit {
	return func(v doc.Value) (doc.Value, error) {
		if v.Kind() != kind {
			return v, fmt.Errorf("it must be %s, not %s", kind, v.Kind())
		}
		return v, nil
	}
}

var (
	anyNumber = ofKind(doc.Number)
	anyString = ofKind(doc.String)
	fitInt32  = engine.Signed(32).Fit
	fitInt64  = engine.Signed(64).Fit
)

// shapes goes by a constructor's name, without the Pool of Godot 3 or the Packed of Godot 4.
var shapes = map[string]shape{
	"Vector2":     {item: anyNumber, count: 2},
	"Vector3":     {item: anyNumber, count: 3},
	"Vector4":     {item: anyNumber, count: 4},
	"Vector2i":    {item: fitInt32, count: 2},
	"Vector3i":    {item: fitInt32, count: 3},
	"Vector4i":    {item: fitInt32, count: 4},
	"Rect2":       {item: anyNumber, count: 4},
	"Rect2i":      {item: fitInt32, count: 4},
	"Color":       {item: anyNumber, count: 4},
	"Plane":       {item: anyNumber, count: 4},
	"Quat":        {item: anyNumber, count: 4},
	"Quaternion":  {item: anyNumber, count: 4},
	"AABB":        {item: anyNumber, count: 6},
	"Transform2D": {item: anyNumber, count: 6},
	"Basis":       {item: anyNumber, count: 9},
	"Transform":   {item: anyNumber, count: 12},
	"Transform3D": {item: anyNumber, count: 12},
	"Projection":  {item: anyNumber, count: 16},

	"ByteArray":    {item: engine.Unsigned(8).Fit},
	"IntArray":     {item: fitInt32},
	"Int32Array":   {item: fitInt32},
	"Int64Array":   {item: fitInt64},
	"RealArray":    {item: anyNumber},
	"Float32Array": {item: anyNumber},
	"Float64Array": {item: anyNumber},
	"StringArray":  {item: anyString},
	"Vector2Array": {item: anyNumber, stride: 2},
	"Vector3Array": {item: anyNumber, stride: 3},
	"Vector4Array": {item: anyNumber, stride: 4},
	"ColorArray":   {item: anyNumber, stride: 4},
}

func shapeOf(typeName string) (shape, bool) {
	s, ok := shapes[strings.TrimPrefix(strings.TrimPrefix(typeName, "Pool"), "Packed")]
	return s, ok
}

// isGodots reports whether a type is one that no other format has.
func isGodots(typeName string) bool {
	_, known := shapeOf(typeName)
	return known || holdsOne[typeName] != nil || typeName == "&" || typeName == "^" ||
		strings.HasPrefix(typeName, objectPrefix) || isTypedContainer(typeName)
}

func describeType(name string) engine.Type {
	name, sort := cutKeySort(name)
	if !isConstructor(name) {
		return engine.Type{Label: signs[name], DigitKeys: digitKeysAs[sort]}
	}
	t := engine.Type{Label: strings.TrimPrefix(name, objectPrefix)}
	if s, ok := shapeOf(name); ok {
		t.Fit = func(v doc.Value) (doc.Value, error) { return v, s.check(name, v) }
	}
	return t
}

// check lets a value that is no list through, which then is written as what it is.
func (s shape) check(name string, v doc.Value) error {
	count := v.Len()
	switch {
	case v.Kind() == doc.String && holdsOne[name] != nil:
		return holdsOne[name](v.Text())
	case v.Kind() != doc.Array:
		return nil
	case s.count > 0 && count != s.count:
		return fmt.Errorf("a %s has %d numbers, not %d", name, s.count, count)
	case s.stride > 0 && count%s.stride != 0:
		return fmt.Errorf("a %s has %d numbers for each item, so it cannot have %d", name, s.stride, count)
	}
	for e := range v.Entries {
		if _, err := s.item(e.Value); err != nil {
			return fmt.Errorf("item %d of a %s: %w", e.Position, name, err)
		}
	}
	return nil
}
