package migrate

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/doc"
)

var errTooDeep = errors.New("the value is nested too deeply, or holds itself")

// toScript gives a script a save's value. Integers are exact at any size.
func (s *sandbox) toScript(v doc.Value) starlark.Value {
	switch v.Kind() {
	case doc.Bool:
		return starlark.Bool(v.IsTrue())
	case doc.String:
		return s.textOf(v.Text())
	case doc.Number:
		if n, ok := v.Int(); ok {
			return starlark.MakeInt64(n)
		} else if v.IsInteger() {
			n, _ := new(big.Int).SetString(v.Raw(), 10)
			return starlark.MakeBigInt(n)
		}
		f, _ := v.Float()
		if math.IsNaN(f) || math.IsInf(f, 0) {
			s.sawNonFinite.Store(true)
		}
		return starlark.Float(f)
	case doc.Array:
		var elements []starlark.Value
		for e := range v.Entries {
			elements = append(elements, s.toScript(e.Value))
		}
		return starlark.NewList(elements)
	case doc.Object:
		members := new(starlark.Dict)
		for e := range v.Entries {
			_ = members.SetKey(s.textOf(e.Key()), s.toScript(e.Value)) // fails only for a frozen dict
		}
		return members
	}
	return starlark.None
}

// toKey is toScript for looking a value up in a dict, whose keys may be tuples but never lists.
func (s *sandbox) toKey(v doc.Value) starlark.Value {
	switch v.Kind() {
	case doc.String:
		return starlark.String(v.Text())
	case doc.Array:
		var key starlark.Tuple
		for e := range v.Entries {
			key = append(key, s.toKey(e.Value))
		}
		return key
	}
	return s.toScript(v)
}

func (s *sandbox) textOf(text string) starlark.String {
	if !utf8.ValidString(text) {
		s.sawOddText.Store(true)
	}
	return starlark.String(text)
}

// toSave spells a script's value for a save.
func (s *sandbox) toSave(v starlark.Value, style *doc.Style) (doc.Value, error) {
	return s.spell(v, style, 0)
}

func (s *sandbox) spell(v starlark.Value, style *doc.Style, depth int) (doc.Value, error) {
	if depth > doc.MaxDepth {
		return doc.Value{}, errTooDeep
	}
	switch v := v.(type) {
	case starlark.NoneType:
		return doc.NullValue, nil
	case starlark.Bool:
		return doc.Boolean(bool(v)), nil
	case starlark.String:
		if !utf8.ValidString(string(v)) && !s.sawOddText.Load() {
			return doc.Value{}, errors.New("this text has part of a character: an index counts bytes, so cut list(text.codepoints()) instead")
		}
		return style.String(string(v)), nil
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return doc.Int(n), nil
		}
		return doc.BigInt(v.BigInt()), nil
	case starlark.Float:
		if f := float64(v); (math.IsNaN(f) || math.IsInf(f, 0)) && !s.sawNonFinite.Load() {
			return doc.Value{}, fmt.Errorf("%s is not a number that this save can hold", v)
		}
		return style.Float(float64(v)), nil
	case *starlark.Dict:
		return s.spellObject(v, style, depth)
	case *starlark.List, starlark.Tuple:
		return s.spellList(v.(starlark.Indexable), style, depth)
	}
	return doc.Value{}, fmt.Errorf("a save cannot hold a value of type %s", v.Type())
}

func (s *sandbox) spellList(list starlark.Indexable, style *doc.Style, depth int) (_ doc.Value, err error) {
	values, size := make([]doc.Value, list.Len()), 0
	for i := range values {
		if values[i], err = s.spell(list.Index(i), style, depth+1); err != nil {
			return doc.Value{}, err
		}
		if size += values[i].Size(); size > baseItems {
			if err := s.allow(float64(size) / 8); err != nil {
				return doc.Value{}, err
			}
		}
	}
	return doc.List(values...), nil
}

func (s *sandbox) spellObject(dict *starlark.Dict, style *doc.Style, depth int) (doc.Value, error) {
	members, size := make([]doc.Member, 0, dict.Len()), 0
	for _, item := range dict.Items() {
		key, ok := starlark.AsString(item[0])
		if !ok {
			return doc.Value{}, fmt.Errorf("the keys of an object are strings, not %s", item[0].Type())
		}
		v, err := s.spell(item[1], style, depth+1)
		if size += v.Size(); err == nil {
			err = s.allow(float64(size) / 8)
		}
		if err != nil {
			return doc.Value{}, err
		}
		members = append(members, doc.Member{Key: key, Value: v})
	}
	return style.Object(members...), nil
}
