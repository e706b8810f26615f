package analysis

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Links says where a profile's steps may take values. It is read from their source, so it also covers the steps that
// a save is past, or does not reach. It errs towards too many links.
type Links struct {
	Computed bool // a step moves or copies by a path that it works out, so a link may be missing

	links note.Moves // each may start anywhere in the save
}

// maxLinked bounds the paths that one value is followed to, since links can form a loop.
const maxLinked = 2000

// FindLinks reads the files with some names, and those that they load, out of all the files of a profile.
func FindLinks(names []string, files []*syntax.File) Links {
	r := linkReader{
		unread:    map[string]*syntax.File{},
		constants: map[string]string{},
		variables: map[string][]doc.Path{},
	}
	for _, file := range files {
		r.unread[file.Path] = file
	}
	for _, name := range names {
		r.readFile(name)
	}
	if r.Computed {
		r.links = append(r.links, r.pairs...)
	}
	return r.Links
}

// Follow returns a pattern, and the places that its values may have at any other generation.
func (l Links) Follow(pattern doc.Path) []doc.Path {
	backwards := make(note.Moves, len(l.links))
	for i, forward := range l.links {
		backwards[i] = forward.Reversed()
	}
	return follow(follow([]doc.Path{pattern}, backwards), l.links)
}

func follow(patterns []doc.Path, links note.Moves) []doc.Path {
	const deepest = 12
	limit := len(patterns) + maxLinked
	for i := 0; i < len(patterns) && len(patterns) < limit; i++ {
		for _, l := range links {
			for start := range patterns[i] {
				linked, ok := reachFrom(l, patterns[i], start)
				known := func(p doc.Path) bool { return p.Contains(linked) }
				if ok && len(linked) <= deepest && !slices.ContainsFunc(patterns, known) {
					patterns = append(patterns, linked)
				}
			}
		}
	}
	return patterns
}

// reachFrom applies a link as if its paths started after the first segments of a pattern.
func reachFrom(link note.Move, pattern doc.Path, start int) (doc.Path, bool) {
	reached, ok := link.Reach(pattern[start:])
	if !ok || len(reached) == 0 {
		return nil, false
	}
	return pattern[:start].Join(reached...), true
}

type linkReader struct {
	Links
	unread    map[string]*syntax.File
	constants map[string]string     // names that were given a string
	variables map[string][]doc.Path // where the value or handle of each name came from
	pairs     note.Moves            // strings side by side, as in a table of old and new names
}

func (r *linkReader) readFile(name string) {
	file := r.unread[name]
	if file == nil {
		return
	}
	delete(r.unread, name)
	for _, statement := range file.Stmts {
		if load, ok := statement.(*syntax.LoadStmt); ok {
			r.readFile(load.ModuleName())
		}
		clear(r.variables)
		syntax.Walk(statement, r.visit)
	}
}

func (r *linkReader) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.AssignStmt:
		r.assign(node.LHS, node.RHS)
	case *syntax.ForStmt:
		r.assign(node.Vars, node.X)
	case *syntax.CallExpr:
		r.call(node)
		r.notePairs(node.Args...)
	case *syntax.DictExpr:
		r.flow(nil, node)
	case *syntax.DictEntry:
		r.notePairs(node.Key, node.Value)
	case *syntax.TupleExpr:
		r.notePairs(node.List...)
	case *syntax.ListExpr:
		r.notePairs(node.List...)
	}
	return true
}

func (r *linkReader) assign(target, value syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Ident:
		if text, ok := r.text(value); ok {
			r.constants[target.Name] = text
		}
		sources := append(r.variables[target.Name], r.sources(value)...)
		r.variables[target.Name] = sources[:min(len(sources), 32)] // x = x + x doubles them
	case *syntax.IndexExpr:
		for _, to := range r.below(target.X, target.Y) {
			r.flow(to, value)
		}
	case *syntax.TupleExpr:
		for _, part := range target.List {
			r.assign(part, value)
		}
	}
}

func (r *linkReader) call(call *syntax.CallExpr) {
	method, ok := call.Fn.(*syntax.DotExpr)
	if !ok || len(call.Args) < 2 {
		return
	}
	switch method.Name.Name {
	case "move", "copy":
		from := r.below(method.X, call.Args[0])
		to := r.below(method.X, call.Args[1])
		if len(from) == 0 || len(to) != len(from) {
			r.Computed = true
			return
		}
		for i := range from {
			r.links = append(r.links, note.Move{From: from[i], To: to[i]})
		}
	case "set", "default", "defaults", "assume":
		for _, to := range r.below(method.X, call.Args[0]) {
			r.flow(to, call.Args[1])
		}
	case "append":
		for _, to := range r.below(method.X, call.Args[0]) {
			r.flow(to.Join(doc.EveryElement), call.Args[1])
		}
	}
}

// flow links all that an expression reads to the place that it is stored in.
func (r *linkReader) flow(to doc.Path, value syntax.Expr) {
	switch value := withoutKeyword(value).(type) {
	case *syntax.DictExpr:
		for _, item := range value.List {
			entry := item.(*syntax.DictEntry)
			if key, ok := r.text(entry.Key); ok {
				r.flow(to.Join(doc.Key(key)), entry.Value)
			}
		}
	case *syntax.ListExpr:
		for _, item := range value.List {
			r.flow(to.Join(doc.EveryElement), item)
		}
	default:
		for _, from := range r.sources(value) {
			r.links = append(r.links, note.Move{From: from, To: to})
		}
	}
}

// sources returns the paths that an expression reads.
func (r *linkReader) sources(expression syntax.Expr) []doc.Path {
	var paths []doc.Path
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			paths = append(paths, r.variables[node.Name]...)
		case *syntax.CondExpr: // the condition only chooses
			syntax.Walk(node.True, visit)
			syntax.Walk(node.False, visit)
			return false
		case *syntax.IndexExpr:
			if _, named := r.text(node.Y); named {
				paths = append(paths, r.below(node.X, node.Y)...)
				return false
			}
		case *syntax.CallExpr:
			method, ok := node.Fn.(*syntax.DotExpr)
			if ok && len(node.Args) > 0 && slices.Contains([]string{"get", "take", "each", "pop"}, method.Name.Name) {
				paths = append(paths, r.below(method.X, node.Args[0])...)
				for _, fallback := range node.Args[1:] {
					syntax.Walk(fallback, visit)
				}
				return false
			}
		}
		return true
	}
	syntax.Walk(expression, visit)
	return paths
}

// below returns where a path leads from a handle or value, and nothing if the path is worked out.
func (r *linkReader) below(holder, argument syntax.Expr) []doc.Path {
	if list, ok := argument.(*syntax.ListExpr); ok {
		var paths []doc.Path
		for _, item := range list.List {
			paths = append(paths, r.below(holder, item)...)
		}
		return paths
	}
	path, ok := r.path(argument)
	if !ok {
		return nil
	}
	var paths []doc.Path
	for _, start := range r.sources(holder) {
		paths = append(paths, start.Join(path...))
	}
	if paths == nil {
		return []doc.Path{path}
	}
	return paths
}

func (r *linkReader) notePairs(expressions ...syntax.Expr) {
	var paths []doc.Path
	for _, expression := range expressions {
		if path, ok := r.path(expression); ok && len(path) > 0 {
			paths = append(paths, path)
		}
	}
	if len(paths) == 2 {
		r.pairs = append(r.pairs, note.Move{From: paths[0], To: paths[1]})
	}
}

func (r *linkReader) path(expression syntax.Expr) (doc.Path, bool) {
	text, ok := r.text(expression)
	if !ok {
		return nil, false
	}
	path, err := doc.ParsePath(text)
	return path, err == nil
}

func (r *linkReader) text(expression syntax.Expr) (text string, ok bool) {
	switch expression := withoutKeyword(expression).(type) {
	case *syntax.Literal:
		text, ok = expression.Value.(string)
	case *syntax.Ident:
		text, ok = r.constants[expression.Name]
	}
	return text, ok
}
