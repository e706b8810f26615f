package migrate

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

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

// findIgnoredArguments records the functions of a compiled file that never use their first parameter, or only hand it
// to another such function.
func (p *Profile) findIgnoredArguments(file *syntax.File) {
	u := usage{
		defs:     map[variable]*resolve.Function{},
		uses:     map[variable]int{},
		handedTo: map[variable][]variable{},
	}
	syntax.Walk(file, u.visit)
	for _, fn := range u.functions {
		if u.ignoresFirst(fn) {
			p.ignoresArgument[positionOf(fn.Pos)] = true
		}
	}
}

// variable is the identifier that declares one.
type variable = *syntax.Ident

func variableOf(e syntax.Expr) variable {
	if name, ok := e.(*syntax.Ident); ok {
		if binding, ok := name.Binding.(*resolve.Binding); ok {
			return binding.First
		}
	}
	return nil
}

// usage is how a file uses its variables.
type usage struct {
	functions []*resolve.Function
	defs      map[variable]*resolve.Function
	uses      map[variable]int
	handedTo  map[variable][]variable // the functions that get it as their first argument
}

func (u *usage) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.DefStmt:
		u.defs[variableOf(n.Name)] = n.Function.(*resolve.Function)
		u.functions = append(u.functions, n.Function.(*resolve.Function))
	case *syntax.LambdaExpr:
		u.functions = append(u.functions, n.Function.(*resolve.Function))
	case *syntax.CallExpr:
		if len(n.Args) > 0 {
			argument := variableOf(n.Args[0])
			u.handedTo[argument] = append(u.handedTo[argument], variableOf(n.Fn))
		}
	case *syntax.Ident:
		if v := variableOf(n); v != n {
			u.uses[v]++
		}
	}
	return true
}

func (u *usage) ignoresFirst(fn *resolve.Function) bool {
	if fn == nil || len(fn.Params) == 0 {
		return false
	}
	parameter := fn.Locals[0].First // parameters come first among the locals
	callees := u.handedTo[parameter]
	if u.uses[parameter] > len(callees) {
		return false
	}
	delete(u.handedTo, parameter) // so that recursion counts as a use, and ends
	for _, callee := range callees {
		if !u.ignoresFirst(u.defs[callee]) {
			return false
		}
	}
	delete(u.uses, parameter)
	return true
}
