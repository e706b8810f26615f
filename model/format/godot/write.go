package godot

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
)

// writer writes the entries of one container, or the root.
type writer struct {
	*version
	layout layout

	parent       string // its type's name; "" for the root
	keys, values constraint
}

// Append implements engine.Writer. It writes what goes before a variant in its container, and then the variant.
func (w writer) Append(out []byte, e *engine.Entry) ([]byte, error) {
	old := e.Old.Text()
	switch {
	case w.parent == dictionary:
		out, err := w.appendKey(out, e, w.keys)
		if err != nil {
			return nil, err
		}
		return w.variant(out, e, old[w.keySize(e.Old):])
	case w.parent == object:
		return w.variant(appendText(out, e.Key), e, old[textSize(old):])
	case w.parent == array || w.layout == bare:
		return w.variant(out, e, old)
	case w.parent == recordList || w.layout == oneRecord:
		return w.record(out, e)
	case e.Value.Kind() != doc.Array || e.Value.Len() == 0:
		return nil, errors.New("the file must stay a list of one or more records")
	}
	return e.AppendEntries(out, writer{version: w.version, parent: recordList})
}

func (w writer) record(out []byte, e *engine.Entry) ([]byte, error) {
	old := e.Old.Text()
	start := len(out) + 4
	out, err := w.variant(order.Append(out, 0, 4), e, old[min(4, len(old)):])
	if err != nil {
		return nil, err
	}
	order.Put(out[start-4:start], uint64(len(out)-start))
	return out, nil
}

// variant writes an entry's value. Old is the variant that it was, if any.
func (w writer) variant(out []byte, e *engine.Entry, old string) ([]byte, error) {
	v := e.Value
	name, detail, _ := strings.Cut(w.typeOf(e), " ")
	hasVariants := isContainer(name) || name == object && v.IsContainer()
	if !hasVariants && doc.SameBytes(v, e.Old.Value) {
		return append(out, old...), nil
	}
	if err := w.values.check(name); err != nil {
		return nil, err
	}
	if isOpaque(name) {
		return wire.AppendHex(out, v)
	}
	if !slices.Contains(w.names, name) {
		return nil, fmt.Errorf("a file of %s cannot be given the type %s", w.label, name)
	}
	switch {
	case hasVariants:
		return w.container(out, e, name, detail)
	case v.IsContainer():
		return w.appendPacked(out, name, detail, v)
	}
	return w.appendScalar(out, name, v)
}

// typeOf returns the type to write a value as: its own if that can hold it, or else its container's or its kind's.
func (w writer) typeOf(e *engine.Entry) string {
	v := e.Value
	own := v.Type()
	name, _, _ := strings.Cut(own, " ")
	if w.values.kind == builtIn && name != w.values.name && holds(w.values.name, v) {
		return w.values.name
	}
	// A vector that loses or gains a member is refused, and does not quietly become a dictionary.
	_, isTuple := tuples[name]
	isReshaped := isTuple && e.Old.Value.Type() == own && e.Old.Value.Kind() == v.Kind()
	if holds(own, v) || isReshaped {
		return own
	}
	if v.Kind() == doc.Number && (own == "f32" || own == "f64") {
		return float
	}
	return plainType(v)
}

// holds reports whether a value is of the kind and shape that a type of variant shows as.
func holds(typeName string, v doc.Value) bool {
	name, detail, _ := strings.Cut(typeName, " ")
	if t, ok := tuples[name]; ok {
		return t.holds(v)
	}
	switch v.Kind() {
	case doc.Null:
		return name == null || typeName == object
	case doc.Bool:
		return name == boolean
	case doc.Number:
		return name == integer || name == float
	case doc.String:
		return name == text || name == stringName || name == nodePath || name == byteArray || isOpaque(name)
	case doc.Array:
		return name == array || name == textArray || packed[name] != ""
	}
	return name == dictionary || name == object && detail != ""
}

// plainType is the type of a value that has none.
func plainType(v doc.Value) string {
	if v.IsInteger() {
		return integer
	}
	return [...]string{
		doc.Null:   null,
		doc.Bool:   boolean,
		doc.Number: float,
		doc.String: text,
		doc.Array:  array,
		doc.Object: dictionary,
	}[v.Kind()]
}

// check refuses a type that the container does not take.
func (c constraint) check(name string) error {
	wantsObject := c.kind != builtIn || c.name == object
	isObject := name == object || name == objectID || name == null
	if c.kind == anyVariant || wantsObject && isObject || !wantsObject && name == c.name {
		return nil
	}
	return fmt.Errorf("its container takes only %s, and this is %s", c, name)
}

func (w writer) container(out []byte, e *engine.Entry, name, detail string) ([]byte, error) {
	inner := writer{version: w.version, parent: name}
	if name == object {
		out = appendText(w.appendHeader(out, name, 0), detail)
	} else {
		first, second := constraintsOf(detail)
		out = w.appendHeader(out, name, first.kind|second.kind<<2)
		out = w.appendConstraint(w.appendConstraint(out, first), second)
		inner.values = first
		if name == dictionary {
			inner.keys = first
			inner.values = second
		}
	}
	return e.AppendEntries(appendCount(out, e.Value.Len()), inner)
}

func (v *version) appendConstraint(out []byte, c constraint) []byte {
	switch c.kind {
	case anyVariant:
		return out
	case builtIn:
		return v.appendHeader(out, c.name, 0)
	}
	return appendText(out, c.name)
}

func (v *version) appendHeader(out []byte, name string, flags int) []byte {
	return appendCount(out, slices.Index(v.names, name)|flags<<16)
}

func appendCount(out []byte, n int) []byte { return order.Append(out, uint64(n), 4) }

func appendText(out []byte, s string) []byte {
	out = append(appendCount(out, len(s)), s...)
	return append(out, make([]byte, padding(len(s)))...)
}

// textSize returns the size of the stored text that starts src, which may be empty.
func textSize(src string) int {
	if src == "" {
		return 0
	}
	size := int(order.Uint(src[:4]))
	return 4 + size + padding(size)
}

// appendScalar writes numbers in 32 bits if those hold them exactly, as the engine does.
func (v *version) appendScalar(out []byte, name string, value doc.Value) ([]byte, error) {
	if name == integer {
		if n, ok := value.Int(); ok && n == int64(int32(n)) {
			return wire.Int32.Append(v.appendHeader(out, name, 0), value, order)
		}
		return wire.Int64.Append(v.appendHeader(out, name, wide), value, order)
	}
	if name == float {
		if f, ok := value.Float(); ok && f == float64(float32(f)) && math.IsInf(f, 0) != value.IsFinite() {
			return wire.Float32.Append(v.appendHeader(out, name, 0), value, order)
		}
		return wire.Float64.Append(v.appendHeader(out, name, wide), value, order)
	}
	out = v.appendHeader(out, name, 0)
	switch name {
	case null:
		return out, nil
	case object:
		return appendText(out, ""), nil
	case boolean:
		if value.IsTrue() {
			return appendCount(out, 1), nil
		}
		return appendCount(out, 0), nil
	case byteArray:
		data, err := wire.AppendHex(nil, value)
		return appendText(out, string(data)), err
	case nodePath:
		return appendNodePath(out, value.Text()), nil
	}
	return appendText(out, value.Text()), checkText(value.Text())
}

func appendNodePath(out []byte, path string) []byte {
	nodes, properties, _ := strings.Cut(path, ":")
	names := strings.FieldsFunc(nodes, func(r rune) bool { return r == '/' })
	subnames := strings.FieldsFunc(properties, func(r rune) bool { return r == ':' })
	isAbsolute := 0
	if strings.HasPrefix(path, "/") {
		isAbsolute = 1
	}
	out = order.Append(out, uint64(len(names))|topBit, 4)
	out = appendCount(appendCount(out, len(subnames)), isAbsolute)
	for _, name := range slices.Concat(names, subnames) {
		out = appendText(out, name)
	}
	return out
}

// appendPacked writes a tuple or a packed array, whose parts are not variants.
func (v *version) appendPacked(out []byte, name, detail string, value doc.Value) ([]byte, error) {
	flags := 0
	if detail == double {
		flags = wide
	}
	out = v.appendHeader(out, name, flags)
	if t, ok := tupleOf(name, detail); ok {
		return t.append(out, name, value)
	}
	out = appendCount(out, value.Len())
	for item := range value.Entries {
		var err error
		out, err = appendPackedItem(out, packed[name], detail, item.Value)
		if err != nil {
			return nil, wire.Below(item.Segment(), err)
		}
	}
	return out, nil
}

// appendPackedItem writes a number, a tuple, or else text.
func appendPackedItem(out []byte, name, detail string, item doc.Value) ([]byte, error) {
	if n, ok := numbers[name]; ok {
		return n.Append(out, item, order)
	}
	if t, ok := tupleOf(name, detail); ok {
		return t.append(out, name, item)
	}
	if item.Kind() != doc.String {
		return nil, fmt.Errorf("a %s takes only text, and this is %s", textArray, engine.Brief(item))
	}
	return appendText(out, item.Text()+"\x00"), checkText(item.Text())
}

func (t tuple) append(out []byte, name string, v doc.Value) ([]byte, error) {
	if !t.holds(v) && t.names == nil {
		return nil, fmt.Errorf("the stored type, %s, is a list of %d numbers", name, t.count)
	}
	if !t.holds(v) {
		return nil, fmt.Errorf("the stored type, %s, has exactly these members: %s", name, strings.Join(t.names, ", "))
	}
	for i := range t.count {
		step := doc.Index(i)
		if t.names != nil {
			step = doc.Key(t.names[i])
		}
		var err error
		out, err = numbers[t.number].Append(out, v.Get(doc.Path{step}), order)
		if err != nil {
			return nil, wire.Below(step, err)
		}
	}
	return out, nil
}
