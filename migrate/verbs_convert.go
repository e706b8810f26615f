package migrate

import (
	"fmt"
	"runtime"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

func (c *call) convert() (starlark.Value, error) {
	fn, ok := c.args[1].(starlark.Callable)
	if !ok {
		return nil, fmt.Errorf("convert: fn must be a function, not %s", c.args[1].Type())
	}
	// Like set, a function that ignores its argument overwrites the value, which needs a reason.
	overwrites := c.why == "" && c.script.profile.ignoresItsArgument(fn)
	var workers []converter
	if c.to.path.HasWildcard() && isPure(fn) {
		for n := range runtime.GOMAXPROCS(0) {
			worker := converter{thread: c.script.Worker(n), codec: c.script.child()}
			worker.thread.SetLocal(codecKey, worker.codec)
			workers = append(workers, worker)
		}
	}
	isDefault := c.defaultTest()
	alone := converter{thread: c.thread, codec: &c.script.codec}
	types := c.typer()

	c.script.converting = true
	defer func() { c.script.converting = false }()
	visit := func(m *doc.Match) (doc.Action, error) {
		if !m.Value.Exists() {
			return doc.Action{}, nil
		}
		worker := alone
		if workers != nil {
			worker = workers[m.Worker]
			clear(worker.codec.numbers) // a pure function cannot keep them
		}
		v, err := worker.apply(fn, m, types)
		if err != nil {
			return doc.Action{}, err
		}
		action, err := become(m, v)
		isOverwritten := overwrites && m.Value.IsData() || c.why == "" && c.script.wipes(fn, m.Value, v)
		loses := isOverwritten || losesEntries(m.Value, v) && !c.onlyReshapes(m.Value, v)
		if loses && (!m.Value.IsData() || isDefault.holdsData(c.to.path, m)) {
			action = action.Tagged()
		}
		return action, err
	}
	outcome, err := c.cursor.Rewrite(doc.Update{Path: c.to.path, Parallel: workers != nil, Visit: visit})
	return c.conclude(&outcome, err, note.Derived, note.Replaced, note.Lost)
}

// onlyReshapes reports whether a conversion is no loss although entries are gone. One with a why is declared to be one.
func (c *call) onlyReshapes(before, after doc.Value) bool {
	return c.why == "" && keepsEveryLeaf(before, after)
}

// converter is what one goroutine needs to call convert's function.
type converter struct {
	thread *starlark.Thread
	codec  *codec
}

func (c converter) apply(fn starlark.Callable, m *doc.Match, types *typer) (doc.Value, error) {
	argument, err := c.codec.toScript(m.Value)
	if err != nil {
		return doc.Value{}, err
	}
	if types != nil && m.Value.IsContainer() { // before the function can change it
		types = types.forResult(fn, m.Value, argument)
	}
	result, err := starlark.Call(c.thread, fn, starlark.Tuple{argument}, nil)
	if err != nil {
		return doc.Value{}, err
	}
	if types != nil && !m.Value.IsContainer() && result.Type() != argument.Type() { // it may now be inside the result
		types = types.forResult(fn, m.Value, argument)
	}
	rule := doc.KeepIntegers
	if builtin, ok := fn.(*starlark.Builtin); ok && builtin == starlark.Universe["float"] {
		rule = doc.ExactKinds // changing the kind is all that this conversion is for
	}
	return c.codec.fitTo(m, result, types, rule)
}

// isPure reports whether a function can reach nothing mutable, so that several cores may run it. Globals are frozen.
func isPure(fn starlark.Callable) bool {
	f, ok := fn.(*starlark.Function)
	return ok && f.NumFreeVars() == 0 && f.NumParams() == 1 && f.ParamDefault(0) == nil
}
