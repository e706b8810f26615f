package display

import (
	"math/big"
	"strings"

	"github.com/savewright/savewright/model/lazy"
)

// plainDecimal leaves out exponents and very long numbers, whose difference would be no easier to read than they are.
var plainDecimal = lazy.Regexp(`^-?[0-9]{1,30}(\.[0-9]{1,20})?$`)

// Difference says exactly by how much a number changed, such as "+5,000" or "−0.25". It is empty unless both texts
// are plain decimals that differ.
func Difference(before, after string) string {
	if !plainDecimal().MatchString(before) || !plainDecimal().MatchString(after) {
		return ""
	}
	from, _ := new(big.Rat).SetString(before)
	to, _ := new(big.Rat).SetString(after)
	difference := new(big.Rat).Sub(to, from)
	places, _ := difference.FloatPrec()
	amount := Grouped(strings.TrimPrefix(difference.FloatString(places), "-"))
	switch difference.Sign() {
	case 1:
		return "+" + amount
	case -1:
		return "−" + amount
	}
	return ""
}
