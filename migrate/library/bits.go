package library

import (
	"fmt"
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

var bitFunctions = map[string]Function{"pack": packBits, "unpack": unpackBits, "words": packWords}

// widestWord bounds the bits of one field.
const widestWord = 4096

// positions is an argument that lists bits, of which 0 is the lowest.
type positions []int

func (p *positions) Unpack(v starlark.Value) error {
	items, ok := v.(starlark.Iterable)
	if !ok {
		return fmt.Errorf("got %s, want a list", v.Type())
	}
	for item := range starlark.Elements(items) {
		position, err := starlark.AsInt32(item)
		if err != nil || position < 0 {
			return fmt.Errorf("%s is not the position of a bit", item)
		}
		*p = append(*p, position)
	}
	return nil
}

func packBits(c Call) (starlark.Value, error) {
	var set positions
	if err := c.Unpack("positions", &set); err != nil {
		return nil, err
	}
	field := new(big.Int)
	for _, position := range set {
		if position >= widestWord {
			return nil, fmt.Errorf("%s: a field has at most %d bits, so no bit %d", c.Name, widestWord, position)
		}
		field.SetBit(field, position, 1)
	}
	return starlark.MakeBigInt(field), nil
}

// packWords spreads bits over a list of fields, each of one width.
func packWords(c Call) (starlark.Value, error) {
	var set positions
	var width, length int
	if err := c.Unpack("positions", &set, "width", &width, "length?", &length); err != nil {
		return nil, err
	}
	if width < 1 || width > 64 || length < 0 {
		return nil, fmt.Errorf("%s: the width is from 1 to 64, and the length at least 0", c.Name)
	}
	for _, position := range set {
		length = max(length, position/width+1)
	}
	if err := c.allow(float64(length)); err != nil {
		return nil, err
	}
	words := make([]uint64, length)
	for _, position := range set {
		words[position/width] |= 1 << (position % width)
	}
	values := make([]starlark.Value, length)
	for i, word := range words {
		values[i] = starlark.MakeUint64(word)
	}
	return starlark.NewList(values), nil
}

// unpackBits lists the bits that are set. A negative field is read as 32 bits, or 64 if it needs more.
func unpackBits(c Call) (starlark.Value, error) {
	var v starlark.Value
	if err := c.Unpack("field", &v); err != nil {
		return nil, err
	}
	whole, err := starlark.NumberToInt(v)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	field := whole.BigInt()
	width := field.BitLen()
	if field.Sign() < 0 {
		width = 32
		if field.Cmp(big.NewInt(math.MinInt32)) < 0 {
			width = 64
		}
	}
	var set []starlark.Value
	for position := range width {
		if field.Bit(position) == 1 {
			set = append(set, starlark.MakeInt(position))
		}
	}
	return starlark.NewList(set), nil
}
