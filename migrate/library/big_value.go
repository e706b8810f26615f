package library

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func newBig(c Call) (starlark.Value, error) {
	var x Big
	err := c.Unpack("x", &x)
	return x, err
}

// Unpack reads a number, its text, or None, which is 0.
func (b *Big) Unpack(v starlark.Value) (err error) {
	switch v := v.(type) {
	case Big:
		*b = v
	case starlark.NoneType:
		*b = Big{}
	case starlark.String:
		*b, err = parseBig(string(v))
	default:
		var f number
		err = f.Unpack(v)
		*b = bigOf(float64(f))
	}
	return err
}

// These make Big a starlark.Value.

func (b Big) Type() string          { return "big" }
func (b Big) Freeze()               {}
func (b Big) Truth() starlark.Bool  { return b.mantissa != 0 }
func (b Big) Hash() (uint32, error) { return starlark.String(b.String()).Hash() }

// Cmp orders two big numbers.
func (b Big) Cmp(other starlark.Value, _ int) (int, error) { return b.compare(other.(Big)), nil }

// Unary gives the signs.
func (b Big) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.MINUS:
		return b.negated(), nil
	case syntax.PLUS:
		return b, nil
	}
	return nil, nil
}

// Binary gives the four operations, with an ordinary number or a big one.
func (b Big) Binary(op syntax.Token, operand starlark.Value, side starlark.Side) (starlark.Value, error) {
	left := b
	var right Big
	if operand == starlark.None || right.Unpack(operand) != nil {
		return nil, nil // Starlark then asks the other operand, or reports the two types
	}
	if side == starlark.Right {
		left, right = right, left
	}
	switch op {
	case syntax.PLUS:
		return left.plus(right), nil
	case syntax.MINUS:
		return left.plus(right.negated()), nil
	case syntax.STAR:
		return left.times(right), nil
	case syntax.SLASH:
		if right.mantissa == 0 {
			return nil, errors.New("division by zero")
		}
		return left.times(right.reciprocal()), nil
	}
	return nil, nil
}

// AttrNames lists what Attr gives.
func (b Big) AttrNames() []string { return []string{"exponent", "log", "log10", "mantissa", "pow"} }

// Attr gives the parts and the methods.
func (b Big) Attr(name string) (starlark.Value, error) {
	switch name {
	case "mantissa":
		return starlark.Float(b.mantissa), nil
	case "exponent":
		return starlark.NumberToInt(starlark.Float(b.exponent))
	case "log10":
		return Builtin(name, func(c Call) (starlark.Value, error) { return starlark.Float(b.log10()), c.Unpack() }), nil
	case "log":
		return Builtin(
			name, ofNumber(func(base float64) float64 { return math.Ln10 / math.Log(base) * b.log10() }),
		), nil
	case "pow":
		return Builtin(name, b.callPow), nil
	}
	return nil, nil
}

func (b Big) callPow(c Call) (starlark.Value, error) {
	var power number
	if err := c.Unpack("x", &power); err != nil {
		return nil, err
	}
	result := b.pow(float64(power))
	if result.IsNaN() {
		return nil, fmt.Errorf("pow: %s to the power %v is not a number", b, power)
	}
	return result, nil
}
