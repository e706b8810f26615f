package library

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Big is a number past the range of float64, which incremental games store as text such as "2.5e+4000".
// It rounds and spells as break_infinity.js does, so that a migrated save has the digits that such a game would write.
//
// Products are wrapped in float64() so that no processor fuses them with an addition and rounds differently.
type Big struct {
	mantissa float64 // 0, or from 1 up to 10 in size
	exponent float64 // a whole number
}

// infiniteExponent is where a big number counts as infinite.
const infiniteExponent = 9e15

// powerOfTen is correctly rounded, which math.Pow10 is not for every n.
func powerOfTen(n float64) float64 {
	f, _ := strconv.ParseFloat("1e"+strconv.Itoa(int(n)), 64)
	return f
}

// scaled returns mantissa × 10^exponent.
func scaled(mantissa, exponent float64) Big {
	switch {
	case mantissa == 0:
		return Big{}
	case math.IsNaN(mantissa) || math.IsNaN(exponent):
		return Big{mantissa: math.NaN()}
	case math.IsInf(mantissa, 0):
		return Big{mantissa: math.Copysign(1, mantissa), exponent: infiniteExponent}
	case mantissa >= 1 && mantissa < 10:
		return Big{mantissa: mantissa, exponent: exponent}
	}
	const smallestPower = -323
	shift := max(math.Floor(log10(math.Abs(mantissa))), smallestPower)
	return Big{mantissa: mantissa / powerOfTen(shift), exponent: exponent + shift}
}

func bigOf(f float64) Big {
	first := scaled(f, 0) // its mantissa is just under 1 where the logarithm was rounded up
	return scaled(first.mantissa, first.exponent)
}

func parseBig(text string) (Big, error) {
	text = strings.TrimSpace(text)
	if !numberText().MatchString(text) {
		return Big{}, fmt.Errorf("%.40q is not a number", text)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && !strings.Contains(text, "e") {
		return bigOf(f), nil
	}
	digits, power, _ := strings.Cut(strings.ToLower(text), "e")
	mantissa, _ := strconv.ParseFloat(digits, 64) // out of range gives an infinity
	exponent, _ := strconv.ParseFloat(power, 64)
	return scaled(mantissa, exponent), nil
}

// IsNaN reports whether the number is the result of something such as the root of a negative number.
func (b Big) IsNaN() bool { return math.IsNaN(b.mantissa) }

// String returns the number as a save holds it.
func (b Big) String() string {
	switch {
	case b.exponent >= infiniteExponent:
		return SpellNumber(math.Copysign(math.Inf(1), b.mantissa))
	case b.exponent <= -infiniteExponent:
		return "0"
	case b.exponent > -7 && b.exponent < 21:
		return SpellNumber(b.float())
	}
	return fmt.Sprintf("%se%+d", SpellNumber(b.mantissa), int64(b.exponent))
}

// float is infinite past the range of float64. It undoes the error that splitting put into a whole number.
func (b Big) float() float64 {
	const outOfRange = 400
	f := float64(b.mantissa * powerOfTen(max(-outOfRange, min(b.exponent, outOfRange))))
	if whole := roundHalfUp(f); b.exponent >= 0 && math.Abs(whole-f) < 1e-10 {
		return whole
	}
	return f
}

func (b Big) negated() Big { return Big{mantissa: -b.mantissa, exponent: b.exponent} }

// plus keeps 15 digits.
func (b Big) plus(other Big) Big {
	larger, smaller := b, other
	if b.mantissa == 0 || other.mantissa != 0 && other.exponent > b.exponent {
		larger, smaller = other, b
	}
	distance := larger.exponent - smaller.exponent
	if smaller.mantissa == 0 || distance > 17 {
		return larger
	}
	digits := float64(1e14*larger.mantissa) + float64(1e14*smaller.mantissa*powerOfTen(-distance))
	return scaled(roundHalfUp(digits), larger.exponent-14)
}

func (b Big) times(other Big) Big {
	return scaled(b.mantissa*other.mantissa, b.exponent+other.exponent)
}

func (b Big) reciprocal() Big { return scaled(1/b.mantissa, -b.exponent) }

func (b Big) pow(power float64) Big {
	exponent := float64(b.exponent * power)
	whole, fraction := math.Modf(exponent)
	direct := roundedPow(b.mantissa, power)
	if b.mantissa == 0 || math.IsNaN(direct) || fraction == 0 && direct != 0 && !math.IsInf(direct, 0) {
		return scaled(direct, exponent)
	}
	// The mantissa's power does not fit a float64, so it goes by logarithms.
	carried, rest := math.Modf(float64(power*log10(math.Abs(b.mantissa))) + fraction)
	return scaled(math.Copysign(math.Pow(10, rest), direct), whole+carried)
}

// roundedPow is math.Pow without the error that it gathers over a large whole power.
func roundedPow(base, power float64) float64 {
	rough := math.Pow(base, power)
	if power < 2 || power > math.MaxInt32 || power != math.Trunc(power) || math.IsInf(rough, 0) || math.IsNaN(rough) {
		return rough
	}
	const precision = 160
	result := big.NewFloat(1).SetPrec(precision)
	square := big.NewFloat(base).SetPrec(precision)
	for n := int(power); n > 0; n /= 2 {
		if n%2 == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	f, _ := result.Float64()
	return f
}

func (b Big) log10() float64 { return b.exponent + log10(b.mantissa) }

func (b Big) compare(other Big) int {
	sign := cmp.Compare(b.mantissa, 0)
	return cmp.Or(
		cmp.Compare(sign, cmp.Compare(other.mantissa, 0)),
		sign*cmp.Compare(b.exponent, other.exponent),
		cmp.Compare(b.mantissa, other.mantissa),
	)
}

// Ratio divides the number in one text by that in another. ok is false if either is no number, or the second is 0.
func Ratio(a, b string) (ratio float64, ok bool) {
	x, xErr := parseBig(a)
	y, yErr := parseBig(b)
	if xErr != nil || yErr != nil || y.mantissa == 0 {
		return 0, false
	}
	return x.mantissa / y.mantissa * math.Pow(10, x.exponent-y.exponent), true
}
