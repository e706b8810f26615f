package engine

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// Signed is the type of an integer of some bits.
func Signed(bits int) Type {
	half := new(big.Int).Lsh(big.NewInt(1), uint(bits-1))
	return integer(fmt.Sprintf("%d-bit integer", bits), new(big.Int).Neg(half), half)
}

// Unsigned is the type of an integer of some bits that is never negative.
func Unsigned(bits int) Type {
	past := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	return integer(fmt.Sprintf("unsigned %d-bit integer", bits), new(big.Int), past)
}

func integer(label string, least, past *big.Int) Type {
	const mostDigits = 40
	most := new(big.Int).Sub(past, big.NewInt(1))
	fit := func(v doc.Value) (doc.Value, error) {
		if whole := v.AsInteger(); whole.IsInteger() && len(whole.Raw()) <= mostDigits {
			n, _ := new(big.Int).SetString(whole.Raw(), 10)
			if n.Cmp(least) >= 0 && n.Cmp(most) <= 0 {
				return whole, nil
			}
		}
		return v, fmt.Errorf("%s does not fit the stored type, %s (%d to %d)", Brief(v), label, least, most)
	}
	return Type{Label: label, Fit: fit}
}

// Float is the type of a floating-point number of 32 or 64 bits. Fitting rounds to it.
func Float(bits int) Type {
	label := fmt.Sprintf("%d-bit float", bits)
	fit := func(v doc.Value) (doc.Value, error) {
		if v.Kind() == doc.Number && !v.IsFinite() {
			return v, nil
		}
		f, err := strconv.ParseFloat(v.Raw(), bits)
		if err != nil {
			return v, fmt.Errorf("%s does not fit the stored type, %s", Brief(v), label)
		}
		return doc.ParseJSON(string(appendFloat(nil, f, bits)))
	}
	return Type{Label: label, Fit: fit}
}

// appendFloat spells a fraction with the fewest digits that read back the same at its size.
func appendFloat(out []byte, f float64, bits int) []byte {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return append(out, new(doc.Style).Float(f).Raw()...)
	case size != 0 && (size < 1e-4 || size >= 1e15):
		return strconv.AppendFloat(out, f, 'e', -1, bits)
	}
	out = strconv.AppendFloat(out, f, 'f', -1, bits)
	if f == math.Trunc(f) {
		out = append(out, ".0"...)
	}
	return out
}

// Brief names a value in an error: a short number as it is, and any other by its kind.
func Brief(v doc.Value) string {
	if v.Kind() == doc.Number && len(v.Raw()) <= 40 {
		return v.Raw()
	}
	return v.Kind().String()
}

// IsNumber reports whether a text is exactly a JSON number.
func IsNumber(text string) bool {
	text = strings.TrimPrefix(text, "-")
	rest, ok := cutDigits(text)
	if !ok || text[0] == '0' && len(text)-len(rest) > 1 {
		return false
	}
	if strings.HasPrefix(rest, ".") {
		rest, ok = cutDigits(rest[1:])
	}
	if ok && len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		rest = rest[1:]
		if rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		rest, ok = cutDigits(rest)
	}
	return ok && rest == ""
}

func cutDigits(text string) (rest string, found bool) {
	i := 0
	for i < len(text) && '0' <= text[i] && text[i] <= '9' {
		i++
	}
	return text[i:], i > 0
}
