// Package library holds the functions that a profile may call and that know nothing of saves: big numbers,
// JavaScript's arithmetic, bit fields, regular expressions and hashes.
package library

import (
	"fmt"
	"maps"
	"math"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/savewright/savewright/migrate/sandbox"
)

// Names are what the library adds to every profile. They are frozen.
var Names = starlark.StringDict{
	"big":    Builtin("big", newBig),
	"bits":   module("bits", bitFunctions),
	"hashes": module("hashes", hashFunctions()),
	"js":     module("js", javaScriptFunctions),
	"math":   mathModule(),
	"raw":    module("raw", rawFunctions),
	"re":     module("re", patternFunctions),
	"sum":    Builtin("sum", sum),
}

// Call is one call of a builtin.
type Call struct {
	Thread *starlark.Thread
	Name   string
	Args   starlark.Tuple
	Kwargs []starlark.Tuple
}

// Function is the Go side of a builtin.
type Function = func(Call) (starlark.Value, error)

// Builtin makes a function callable from a profile.
func Builtin(name string, fn Function) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return fn(Call{Thread: thread, Name: name, Args: args, Kwargs: kwargs})
	})
}

// Unpack is starlark.UnpackArgs.
func (c Call) Unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.Name, c.Args, c.Kwargs, pairs...)
}

// allow refuses a result of too many items before it is made.
func (c Call) allow(items float64) error { return sandbox.Of(c.Thread).Allow(items) }

func module(name string, functions map[string]Function) *starlarkstruct.Module {
	members := starlark.StringDict{}
	for member, fn := range functions {
		members[member] = Builtin(name+"."+member, fn)
	}
	return &starlarkstruct.Module{Name: name, Members: members}
}

// number is an argument that may be an int or a float.
type number float64

func (n *number) Unpack(v starlark.Value) error {
	f, ok := starlark.AsFloat(v)
	if !ok {
		return fmt.Errorf("got %s, want a number", v.Type())
	}
	*n = number(f)
	return nil
}

// ofNumber makes a builtin of a function of one number.
func ofNumber(fn func(float64) float64) Function {
	return func(c Call) (starlark.Value, error) {
		var x number
		err := c.Unpack("x", &x)
		return starlark.Float(fn(float64(x))), err
	}
}

func mathModule() *starlarkstruct.Module {
	m := module("math", map[string]Function{"log10": ofNumber(log10), "log2": ofNumber(math.Log2)})
	maps.Copy(m.Members, starmath.Module.Members)
	return m
}

// log10 is exact for powers of ten, where math.Log10(1000) gives 2.9999999999999996. It keeps the binary exponent's
// share apart, with log10(2) in two parts so that the product with the first has no rounding error.
func log10(x float64) float64 {
	const (
		log10Of2High = 0.30102999566361177
		log10Of2Low  = 3.694239077158931e-13
	)
	fraction, exponent := math.Frexp(x)
	if exponent > 0 {
		fraction *= 2
		exponent--
	}
	twos := float64(exponent)
	small := float64(twos*log10Of2Low) + float64(math.Log10E*math.Log(fraction))
	return small + float64(twos*log10Of2High)
}

func sum(c Call) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := c.Unpack("items", &items, "start?", &total); err != nil {
		return nil, err
	}
	if starlark.Len(total) >= 0 {
		return nil, fmt.Errorf("sum: it adds numbers, not a %s", total.Type())
	}
	for item := range starlark.Elements(items) {
		var err error
		total, err = starlark.Binary(syntax.PLUS, total, item)
		if err != nil {
			return nil, fmt.Errorf("sum: %w", err)
		}
	}
	return total, nil
}

func stringList(texts []string) *starlark.List {
	values := make([]starlark.Value, len(texts))
	for i, text := range texts {
		values[i] = starlark.String(text)
	}
	return starlark.NewList(values)
}
