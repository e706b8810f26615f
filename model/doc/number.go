package doc

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// IsInteger reports whether the value is a number spelled with digits alone.
func (v Value) IsInteger() bool {
	digits := strings.TrimPrefix(v.token(), "-")
	return digits != "" && skipDigits(digits, 0) == len(digits)
}

// IsFinite reports whether the value is a number other than NaN and Infinity.
func (v Value) IsFinite() bool {
	token := v.token()
	return v.Kind() == Number && isDigit(token[len(token)-1])
}

// Int returns the value of an integer that fits 64 bits.
func (v Value) Int() (int64, bool) {
	if !v.IsInteger() {
		return 0, false
	}
	n, err := strconv.ParseInt(v.token(), 10, 64)
	return n, err == nil
}

// Float returns the nearest float64 to a number, which is infinite beyond that type's range.
func (v Value) Float() (float64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	if v.token() == "-nan" {
		return math.NaN(), true
	}
	f, _ := strconv.ParseFloat(v.token(), 64)
	return f, true
}

// Int returns an integer value.
func Int(n int64) Value { return Value{text: strconv.FormatInt(n, 10)} }

// BigInt returns an integer value of any size.
func BigInt(n *big.Int) Value { return Value{text: n.String()} }

// Boolean returns true or false.
func Boolean(b bool) Value { return Value{text: strconv.FormatBool(b)} }

// NullValue is null.
var NullValue = Value{text: "null"}

// Float spells a fraction with the fewest digits that read back the same.
func (s *Style) Float(f float64) Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		word := strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+")
		if s.ShortNonFinite {
			return Value{text: strings.ToLower(word)}
		}
		return Value{text: strings.Replace(word, "Inf", "Infinity", 1)}
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e15) {
		if s.UpperExponent {
			return Value{text: strconv.FormatFloat(f, 'E', -1, 64)}
		}
		return Value{text: strconv.FormatFloat(f, 'e', -1, 64)}
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !s.BareWholeFloats && !strings.Contains(text, ".") {
		text += ".0"
	}
	return Value{text: text}
}

// Decimal returns one spelling for all spellings of a number's exact value, such as "15e-1" for 1.50.
func (v Value) Decimal() string {
	if !v.IsFinite() {
		f, _ := v.Float()
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
	text, negative := strings.CutPrefix(strings.ToLower(v.token()), "-")
	mantissa, power, _ := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, err := strconv.ParseInt(power, 10, 48)
	if err != nil && power != "" {
		return v.token()
	}
	padded := strings.TrimLeft(whole+fraction, "0")
	digits := strings.TrimRight(padded, "0")
	if digits == "" {
		return "0"
	}
	trailingZeros := len(padded) - len(digits)
	exponent += int64(trailingZeros - len(fraction))
	if negative {
		digits = "-" + digits
	}
	return digits + "e" + strconv.FormatInt(exponent, 10)
}
