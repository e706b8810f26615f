package migrate

import (
	"slices"
	"strings"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/savewright/savewright/model/doc"
)

// Starlark can allocate without bound in one instruction: [0] * n, s + s, s.replace(a, b), s.join(parts), list(range(n)),
// and the printing of a value that holds another many times.
// These are routed through builtins that size the result first. No script can spell the builtins' names.
const (
	guardFactor = "·factor"
	guardMethod = "·method"
	guardAddend = "·addend"
	guardFormat = "·format"
)

// bytesPerItem is how much text takes the memory of one element of a list.
const bytesPerItem = 16

var guards = starlark.StringDict{
	"str":   guardPrinter(starlark.Universe["str"]),
	"repr":  guardPrinter(starlark.Universe["repr"]),
	"print": guardPrinter(starlark.Universe["print"]),
	"fail":  guardPrinter(starlark.Universe["fail"]),
	"json":  &starlarkstruct.Module{Name: "json", Members: guardedJSON()},
	guardFormat: starlark.NewBuiltin("%", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return args[0], sandboxOf(thread).allowPrinting(args, nil)
	}),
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

func guardedJSON() starlark.StringDict {
	members := starlark.StringDict{}
	for name, fn := range starjson.Module.Members {
		members[name] = guardPrinter(fn)
	}
	return members
}

func guardPrinter(fn starlark.Value) *starlark.Builtin {
	printer := fn.(*starlark.Builtin)
	return starlark.NewBuiltin(printer.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := sandboxOf(thread).allowPrinting(args, kwargs); err != nil {
			return nil, err
		}
		return printer.CallInternal(thread, args, kwargs)
	})
}

// allowPrinting counts a shared value each time that it would be printed, and stops at the limit.
func (s *sandbox) allowPrinting(args starlark.Tuple, kwargs []starlark.Tuple) error {
	items := 0
	err := s.countPrinted(args, 0, &items)
	for i := 0; i < len(kwargs) && err == nil; i++ {
		err = s.countPrinted(kwargs[i], 0, &items)
	}
	return err
}

func (s *sandbox) countPrinted(values starlark.Tuple, depth int, items *int) error {
	if depth > doc.MaxDepth+1 {
		return errTooDeep
	}
	for _, v := range values {
		var inside starlark.Tuple
		switch v := v.(type) {
		case starlark.String, starlark.Bytes:
			*items += starlark.Len(v) / bytesPerItem
		case starlark.Tuple:
			inside = v
		case *starlark.List, *starlark.Set:
			inside = slices.Collect(starlark.Elements(v.(starlark.Iterable)))
		case *starlark.Dict:
			inside = slices.Concat(v.Items()...)
		}
		*items++
		if err := s.allow(float64(*items)); err != nil {
			return err
		}
		if err := s.countPrinted(inside, depth+1, items); err != nil {
			return err
		}
	}
	return nil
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

// guardedString is a string about to have replace, join or format called on it.
type guardedString struct{ text }

type text = starlark.String

func (g guardedString) Attr(name string) (starlark.Value, error) {
	method, err := g.text.Attr(name)
	if name == "format" {
		return guardPrinter(method), err
	}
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
				n.Y = guardedOperand(guardAddend, n.OpPos, n.Y)
			} else if n.Op == syntax.PERCENT {
				n.Y = guardedOperand(guardFormat, n.OpPos, n.Y)
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.STAR_EQ && !isSmallFactor(n.RHS) {
				n.Op, n.RHS = syntax.EQ, guardCall(guardFactor, n.OpPos, n.LHS, n.RHS)
			} else if n.Op == syntax.PLUS_EQ {
				n.RHS = guardedOperand(guardAddend, n.OpPos, n.RHS)
			} else if n.Op == syntax.PERCENT_EQ {
				n.RHS = guardedOperand(guardFormat, n.OpPos, n.RHS)
			}
		case *syntax.DotExpr:
			if n.Name.Name == "replace" || n.Name.Name == "join" || n.Name.Name == "format" {
				n.X = guardCall(guardMethod, n.Dot, n.X)
			}
		}
		return true
	})
}

// guardedOperand sizes one side only, which is enough to stop a value from doubling.
func guardedOperand(guard string, at syntax.Position, e syntax.Expr) syntax.Expr {
	if _, isLiteral := e.(*syntax.Literal); isLiteral {
		return e
	}
	return guardCall(guard, at, e)
}

func isSmallFactor(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	if !ok {
		return false
	}
	n, isInt := literal.Value.(int64)
	return literal.Token == syntax.FLOAT || isInt && n <= 4
}
