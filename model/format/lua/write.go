package lua

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

func splitField(stored engine.Stored) textual.Parts {
	text := stored.Text()
	s := scannerAt(text, 0)
	_, keyEnd, _ := s.key() // it has been read before
	return textual.Parts{Key: text[:keyEnd], Equals: text[keyEnd:s.At], Value: s.Rest()}
}

// value writes what follows a key. Split takes the entry's old bytes apart, and its neighbours'.
func (f *file) value(out []byte, e *engine.Entry, split func(engine.Stored) textual.Parts) ([]byte, error) {
	v := e.Value
	if v.IsContainer() {
		block := textual.Block{Model: textual.Model(e)}
		if block.Model.Exists() {
			block.End = textual.End(block.Model) - len("}")
			block.Start = textual.End(block.Model) - len(split(block.Model).Value) + len("{")
		}
		out, err := f.fields(append(out, '{'), e, block)
		return append(out, '}'), err
	}
	old := split(e.Old).Value
	switch {
	case textual.Keeps(e):
		return append(out, old...), nil
	case v.Type() == referenceType && v.Kind() == doc.String && f.references[v.Text()]:
		return append(out, v.Text()...), nil
	case v.Kind() == doc.String && strings.HasPrefix(old, "'"):
		return appendQuoted(out, v.Text(), '\''), nil
	case v.Kind() == doc.String:
		return appendQuoted(out, v.Text(), '"'), nil
	case v.Kind() == doc.Null && e.Parent.Value.Kind() == doc.Array && !f.hasHoles:
		return nil, errors.New("a list in Lua ends at its first nil; remove the item instead")
	case v.Kind() == doc.Null:
		return append(out, "nil"...), nil
	case v.Kind() == doc.Number && !v.IsFinite():
		return append(out, nonFinite(v)...), nil
	}
	return append(out, v.Raw()...), nil
}

// nonFinite divides by zero, since Lua has no word for these numbers.
func nonFinite(v doc.Value) string {
	f, _ := v.Float()
	switch {
	case math.IsNaN(f):
		return "0/0"
	case f < 0:
		return "-1/0"
	}
	return "1/0"
}

// fields writes the inside of a table.
func (f *file) fields(out []byte, table *engine.Entry, block textual.Block) ([]byte, error) {
	keyless := 0
	block.Src = f.Src
	block.Fresh = f.spacing(table)
	block.SeparatorAt = func(offset int) string { return scannerAt(f.Src, offset).separator() }
	block.Write = func(out []byte, e *engine.Entry) ([]byte, error) {
		w := fieldWriter{file: f, key: e.Key, amongIntegers: table.Value.Type() == numberedType}
		if table.Value.Kind() == doc.Array {
			w.key = strconv.Itoa(e.Position + 1)
			w.amongIntegers = true
		}
		twin, hasTwin := otherSpelling(e.Key, w.amongIntegers)
		if hasTwin && !textual.KeepsKey(e) && table.Value.Member(twin).Exists() {
			return nil, fmt.Errorf("the keys %s and %s would be one key in Lua", e.Key, twin)
		}
		if !w.wantsNoKey(e) {
			return e.AppendTo(out, w)
		}
		// Without a key, a field can only be the next of those that have none.
		if w.amongIntegers && w.key == strconv.Itoa(keyless+1) {
			keyless++
		} else {
			out = w.appendKey(out, textual.Parts{})
		}
		w.valueOnly = true
		return e.AppendTo(out, w)
	}
	return block.Append(out, table)
}

// fieldWriter writes one field of a table.
type fieldWriter struct {
	*file
	key           string
	amongIntegers bool
	valueOnly     bool
}

// wantsNoKey reports whether a field had no key, or is a new item among such.
func (w fieldWriter) wantsNoKey(e *engine.Entry) bool {
	switch {
	case e.Old.Exists():
		return splitField(e.Old).Key == ""
	case e.Parent.Value.Kind() != doc.Array:
		return false
	case e.Like.Exists():
		return splitField(e.Like).Key == ""
	}
	return !w.keysItems
}

func (w fieldWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	old := splitField(e.Old)
	switch {
	case w.valueOnly:
	case !e.Old.Exists():
		out = w.appendKey(out, splitField(e.Like))
	case e.Key == e.Old.Key && e.Position == e.Old.Position:
		out = append(out, old.Key...)
		out = append(out, old.Equals...)
	default:
		out = w.appendKey(out, old)
	}
	return w.value(out, e, splitField)
}

// appendKey writes a new key and its =, in the way of another field.
func (w fieldWriter) appendKey(out []byte, like textual.Parts) []byte {
	mayBeBare := w.bareKeys
	if quoted, ok := strings.CutPrefix(like.Key, `["`); ok && isName(strings.TrimSuffix(quoted, `"]`)) {
		mayBeBare = false
	}
	out = appendKey(out, w.key, w.amongIntegers, mayBeBare)
	return append(out, like.EqualsOr(cmp.Or(w.equals, "="))...)
}
