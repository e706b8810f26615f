package sandbox

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Dialect is the Starlark that profiles are written in.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}

// Compile adds the guards to a parsed file, in place, and compiles it. Builtins must be among the predeclared names.
func Compile(file *syntax.File, predeclared starlark.StringDict) (*starlark.Program, error) {
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.BinaryExpr:
			n.Y = guardOperand(n.Op, n.OpPos, n.Y)
		case *syntax.AssignStmt:
			n.RHS = guardOperand(n.Op, n.OpPos, n.RHS)
		case *syntax.DotExpr:
			if n.Name.Name == "replace" || n.Name.Name == "join" || n.Name.Name == "format" {
				n.X = guardCall(guardMethod, n.Dot, n.X)
			}
		}
		return true
	})
	return starlark.FileProgram(file, predeclared.Has)
}

// guardOperand wraps the right side of an operator. The left side and the operator stay as they were written,
// so Starlark still evaluates each side once, and in its own order.
func guardOperand(op syntax.Token, at syntax.Position, operand syntax.Expr) syntax.Expr {
	literal, isLiteral := operand.(*syntax.Literal)
	switch op {
	case syntax.STAR, syntax.STAR_EQ:
		if !isLiteral || !isSmallFactor(literal) {
			return guardCall(guardFactor, at, operand)
		}
	case syntax.PLUS, syntax.PLUS_EQ:
		if !isLiteral {
			return guardCall(guardAddend, at, operand)
		}
	case syntax.PERCENT, syntax.PERCENT_EQ:
		if !isLiteral {
			return guardCall(guardFormat, at, operand)
		}
	}
	return operand
}

func guardCall(name string, at syntax.Position, arg syntax.Expr) syntax.Expr {
	fn := &syntax.Ident{Name: name, NamePos: at}
	return &syntax.CallExpr{Fn: fn, Lparen: at, Args: []syntax.Expr{arg}, Rparen: at}
}

// isSmallFactor reports whether a product grows slowly enough for the watch to notice in time.
func isSmallFactor(literal *syntax.Literal) bool {
	n, isInt := literal.Value.(int64)
	return literal.Token == syntax.FLOAT || isInt && n <= 4
}
