package migrate

import (
	"fmt"
	"runtime"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/savewright/savewright/model/doc"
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
			workers = append(workers, converter{thread: c.script.Worker(n), codec: c.script.child()})
		}
	}
	alone := converter{thread: c.thread, codec: &c.script.codec}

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
		v, err := worker.apply(fn, m)
		if err != nil {
			return doc.Action{}, err
		}
		action, err := m.Become(v)
		if overwrites && m.Value.IsData() || shrinks(m.Value, v) {
			action = action.Tagged()
		}
		return action, err
	}
	outcome, err := c.cursor.Rewrite(doc.Update{Path: c.to.path, Parallel: workers != nil, Visit: visit})
	return c.conclude(&outcome, err, Derived, Replaced, Lost)
}

// converter is what one goroutine needs to call convert's function.
type converter struct {
	thread *starlark.Thread
	codec  *codec
}

func (c converter) apply(fn starlark.Callable, m *doc.Match) (doc.Value, error) {
	argument, err := c.codec.toScript(m.Value)
	if err != nil {
		return doc.Value{}, err
	}
	result, err := starlark.Call(c.thread, fn, starlark.Tuple{argument}, nil)
	if err != nil {
		return doc.Value{}, err
	}
	return c.codec.toSave(result, m.Style)
}

// isPure reports whether a function can reach nothing mutable, so that several cores may run it. Globals are frozen.
func isPure(fn starlark.Callable) bool {
	f, ok := fn.(*starlark.Function)
	return ok && f.NumFreeVars() == 0 && f.NumParams() == 1 && f.ParamDefault(0) == nil
}

func (p *Profile) ignoresItsArgument(fn starlark.Callable) bool {
	f, ok := fn.(*starlark.Function)
	return ok && p.ignoresArgument[positionOf(f.Position())]
}

// position is a syntax.Position that can be a key.
type position struct {
	file         string
	line, column int32
}

func positionOf(p syntax.Position) position {
	return position{file: p.Filename(), line: p.Line, column: p.Col}
}

// findIgnoredArguments records the functions of a compiled file that never use their first parameter.
func (p *Profile) findIgnoredArguments(file *syntax.File) {
	var functions []*resolve.Function
	used := map[*syntax.Ident]bool{} // by the identifier that declares a variable
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.DefStmt:
			functions = append(functions, n.Function.(*resolve.Function))
		case *syntax.LambdaExpr:
			functions = append(functions, n.Function.(*resolve.Function))
		case *syntax.Ident:
			if binding, ok := n.Binding.(*resolve.Binding); ok && binding.First != n {
				used[binding.First] = true
			}
		}
		return true
	})
	for _, fn := range functions {
		if len(fn.Params) > 0 && !used[fn.Locals[0].First] { // parameters come first among the locals
			p.ignoresArgument[positionOf(fn.Pos)] = true
		}
	}
}
