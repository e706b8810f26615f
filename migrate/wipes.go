package migrate

import (
	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/analysis"
	"github.com/savewright/savewright/model/doc"
)

// A function that subtracts, divides, caps or cuts keeps something of at least one of these.
var trialValues = map[doc.Kind][]starlark.Value{
	doc.Number: {starlark.MakeInt(1), starlark.MakeInt(2), starlark.MakeInt(-1), starlark.MakeInt64(1e18 + 7)},
	doc.String: {starlark.String("1"), starlark.String("Some_text.of/no-use, 2: a b")},
}

// trial is one function, tried on the values of one kind.
type trial struct {
	function analysis.Position
	kind     doc.Kind
}

// wipes reports whether a conversion has made a value 0 or "", and would any other too, as v * 0 does. The profile's
// text cannot show that, so the function is tried. One that is not pure could notice the trial, and is left alone.
func (s *script) wipes(fn starlark.Callable, before, after doc.Value) bool {
	if !isEmptyValue(after) || before.Kind() != after.Kind() || isEmptyValue(before) || !isPure(fn) {
		return false
	}
	t := trial{function: analysis.PositionOf(fn.(*starlark.Function).Position()), kind: before.Kind()}
	wipes, isKnown := s.trials.Load(t)
	if !isKnown {
		wipes = s.emptiesAll(fn, trialValues[t.kind])
		s.trials.Store(t, wipes)
	}
	return wipes.(bool)
}

func isEmptyValue(v doc.Value) bool {
	if v.Kind() == doc.Number {
		f, _ := v.Float()
		return f == 0
	}
	return v.Kind() == doc.String && v.Raw() == `""`
}

func (s *script) emptiesAll(fn starlark.Callable, values []starlark.Value) bool {
	thread := s.Trial()
	thread.SetLocal(codecKey, s.child())
	for _, v := range values {
		result, err := starlark.Call(thread, fn, starlark.Tuple{v}, nil)
		if err != nil || result.Truth() {
			return false
		}
	}
	return true
}
