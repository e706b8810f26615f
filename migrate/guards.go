package migrate

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark can allocate without bound in one instruction: [0] * n, s + s, s.replace(a, b), s.join(parts), list(range(n)).
// These are routed through builtins that size the result first. No script can spell the builtins' names.
const (
	guardFactor = "·factor"
	guardMethod = "·method"
	guardAddend = "·addend"
)

// bytesPerItem is how much text takes the memory of one element of a list.
const bytesPerItem = 16

var guards = starlark.StringDict{
	"range": starlark.NewBuiltin("range", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		numbers, err := starlark.Universe["range"].(starlark.Callable).CallInternal(thread, args, kwargs)
		if err != nil {
			return nil, err
		}
		return numbers, sandboxOf(thread).allow(float64(starlark.Len(numbers)))
	}),
	guardFactor: starlark.NewBuiltin("*", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		if items := productSize(args[0], args[1]); items > baseItems {
			if err := sandboxOf(thread).allow(items); err != nil {
				return nil, err
			}
		}
		return starlark.Binary(syntax.STAR, args[0], args[1])
	}),
	guardAddend: starlark.NewBuiltin("+", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		items := starlark.Len(args[0])
		if _, isText := args[0].(starlark.String); isText {
			items /= bytesPerItem
		}
		if items < baseItems {
			return args[0], nil
		}
		return args[0], sandboxOf(thread).allow(float64(items) * 2)
	}),
	guardMethod: starlark.NewBuiltin("method", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		if text, ok := args[0].(starlark.String); ok {
			return guardedString{text}, nil
		}
		return args[0], nil
	}),
}

func productSize(a, b starlark.Value) float64 {
	x, aIsInt := a.(starlark.Int)
	y, bIsInt := b.(starlark.Int)
	switch {
	case aIsInt && bIsInt:
		if _, small := x.Int64(); small {
			return 0
		}
		return float64(x.BigInt().BitLen()+y.BigInt().BitLen()) * 8
	case aIsInt:
		return float64(x.Float()) * float64(max(0, starlark.Len(b)))
	case bIsInt:
		return float64(y.Float()) * float64(max(0, starlark.Len(a)))
	}
	return 0
}

// guardedString is a string about to have replace or join called on it.
type guardedString struct{ text }

type text = starlark.String

func (g guardedString) Attr(name string) (starlark.Value, error) {
	method, err := g.text.Attr(name)
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		text, size := string(g.text), 0
		if name == "replace" && len(args) >= 2 {
			old, _ := starlark.AsString(args[0])
			size = strings.Count(text, old) * starlark.Len(args[1])
		} else if name == "join" && len(args) == 1 {
			if parts, ok := args[0].(starlark.Indexable); ok {
				for i := range parts.Len() {
					size += len(text) + starlark.Len(parts.Index(i))
				}
			}
		}
		if err := sandboxOf(thread).allow(float64(size) / bytesPerItem); err != nil {
			return nil, err
		}
		return method.(starlark.Callable).CallInternal(thread, args, kwargs)
	}), err
}

func guardCall(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{Name: name, NamePos: at}, Lparen: at, Args: args, Rparen: at}
}

// addGuards rewrites a parsed file. A node cannot be replaced while walking, so a * b becomes guard(a, b) * 1.
func addGuards(file *syntax.File) {
	one := func(at syntax.Position) syntax.Expr {
		return &syntax.Literal{Token: syntax.INT, TokenPos: at, Raw: "1", Value: int64(1)}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.BinaryExpr:
			if n.Op == syntax.STAR && !isSmallFactor(n.X) && !isSmallFactor(n.Y) {
				n.X, n.Y = guardCall(guardFactor, n.OpPos, n.X, n.Y), one(n.OpPos)
			} else if n.Op == syntax.PLUS {
				n.Y = guardedAddend(n.OpPos, n.Y)
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.STAR_EQ && !isSmallFactor(n.RHS) {
				n.Op, n.RHS = syntax.EQ, guardCall(guardFactor, n.OpPos, n.LHS, n.RHS)
			} else if n.Op == syntax.PLUS_EQ {
				n.RHS = guardedAddend(n.OpPos, n.RHS)
			}
		case *syntax.DotExpr:
			if n.Name.Name == "replace" || n.Name.Name == "join" {
				n.X = guardCall(guardMethod, n.Dot, n.X)
			}
		}
		return true
	})
}

// guardedAddend sizes one side only, which is enough to stop a value from doubling.
func guardedAddend(at syntax.Position, e syntax.Expr) syntax.Expr {
	if _, isLiteral := e.(*syntax.Literal); isLiteral {
		return e
	}
	return guardCall(guardAddend, at, e)
}

func isSmallFactor(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	if !ok {
		return false
	}
	n, isInt := literal.Value.(int64)
	return literal.Token == syntax.FLOAT || isInt && n <= 4
}
