package library

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/lazy"
)

var javaScriptFunctions = map[string]Function{
	"number": toNumber,
	"string": toString,
	"round":  ofNumber(roundHalfUp),
	"keys":   orderKeys,
}

// SpellNumber writes a number as JavaScript does: 15, 0.000001, 1e-7 and 1e+21.
func SpellNumber(f float64) string {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size == 0:
		return "0"
	case size >= 1e-6 && size < 1e21:
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)
}

func roundHalfUp(x float64) float64 {
	below := math.Floor(x)
	if x-below >= 0.5 {
		return below + 1
	}
	return below
}

var numberText = lazy.Regexp(`^[-+]?(Infinity|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)$`)

// toNumber is JavaScript's Number(x), for decimal text.
func toNumber(c Call) (starlark.Value, error) {
	var x starlark.Value
	if err := c.Unpack("x", &x); err != nil {
		return nil, err
	}
	switch x := x.(type) {
	case starlark.NoneType:
		return starlark.Float(0), nil
	case starlark.Bool:
		if x {
			return starlark.Float(1), nil
		}
		return starlark.Float(0), nil
	case starlark.Int, starlark.Float:
		f, _ := starlark.AsFloat(x)
		return starlark.Float(f), nil
	case Big:
		return starlark.Float(x.float()), nil
	case starlark.String:
		if text := cmp.Or(strings.TrimSpace(string(x)), "0"); numberText().MatchString(text) {
			f, _ := strconv.ParseFloat(text, 64) // out of range gives an infinity, as in JavaScript
			return starlark.Float(f), nil
		}
	}
	return starlark.Float(math.NaN()), nil
}

func toString(c Call) (starlark.Value, error) {
	var x number
	err := c.Unpack("x", &x)
	return starlark.String(SpellNumber(float64(x))), err
}

// orderKeys puts keys in the order of Object.keys: whole numbers first, ascending, then the rest as they came.
func orderKeys(c Call) (starlark.Value, error) {
	var items starlark.Iterable
	if err := c.Unpack("keys", &items); err != nil {
		return nil, err
	}
	var keys []string
	for item := range starlark.Elements(items) {
		key, ok := starlark.AsString(item)
		if !ok {
			return nil, fmt.Errorf("%s: got %s, want a string", c.Name, item.Type())
		}
		keys = append(keys, key)
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(keyRank(a), keyRank(b)) })
	return stringList(keys), nil
}

func keyRank(key string) uint64 {
	n, err := strconv.ParseUint(key, 10, 32)
	if err != nil || strconv.FormatUint(n, 10) != key {
		return math.MaxUint32
	}
	return n
}
