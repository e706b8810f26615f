package lua

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// outline is where the parts of a file lie.
type outline struct {
	end int // of the statements that the document shows
	// open and close are at the brackets of the table that is the document. If close is 0, the statements are.
	open, close int
	// entangled is true if statements build on each other, so that only their values may change.
	entangled bool
}

// statement is where one lies.
type statement struct {
	target     string // "return" for that statement
	isLocal    bool
	value, end int
}

// parse reads a file once if it is one table or only assignments. It starts again if the first reading shows that the
// document is a table that other statements lead up to, that some table's keys must be shown in another way, or that
// it has deep lists.
func parse(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	r := reader{
		scanner:   scanner{s},
		b:         b,
		file:      newFile(s),
		variables: map[string]bool{},
		mixed:     map[int]bool{},
		deepLists: map[int]deepList{},
	}
	f := r.file
	if err := r.gap(); err != nil {
		return nil, "", err
	}
	inBlock := r.keyword("do")
	f.Start = r.At
	f.end = r.At
	mark := b.Mark()
	rootType, isRead, err := r.outline(inBlock)
	if err != nil || isRead && len(r.mixed) == 0 && len(r.deepLists) == 0 {
		return f, rootType, err
	}
	b.Reset(mark)
	r.At = f.Start
	if f.close == 0 {
		_, err = r.statements(f.end)
	} else {
		rootType, err = r.rootTable()
	}
	return f, rootType, err
}

// outline reads the whole file, and reports whether what it read is the document.
func (r *reader) outline(inBlock bool) (rootType string, isRead bool, err error) {
	f := r.file
	r.keyword("return")
	if r.Has("{") {
		f.open = r.At
		rootType, err = r.rootTable()
		if err != nil {
			return "", false, err
		}
		return rootType, true, r.ending(inBlock)
	}
	r.At = f.Start
	all, err := r.statements(len(r.Src))
	if err != nil {
		return "", false, err
	}
	f.end = len(r.Src)
	if len(all) > 0 && all[len(all)-1].target == "return" {
		f.end = r.At
		r.findRootTable(all)
		return "", f.close == 0, r.ending(inBlock)
	}
	if len(all) == 0 || inBlock || all[0].isLocal {
		return "", false, r.EndsEarly()
	}
	return "", true, r.NoHole()
}

// ending reads what follows the returned value.
func (r *reader) ending(inBlock bool) error {
	r.separator()
	if err := r.gap(); err != nil {
		return err
	}
	if inBlock && !r.keyword("end") {
		return r.Fail("expected end")
	}
	return r.Ended()
}

// findRootTable looks for a table that is returned, at once or by the statement after its own.
func (r *reader) findRootTable(all []statement) {
	last := len(all) - 1
	if last > 0 && r.Src[all[last].value:all[last].end] == all[last-1].target && isName(all[last-1].target) {
		last--
	}
	if r.Src[all[last].value] != '{' {
		return
	}
	f := r.file
	f.open = all[last].value
	f.close = all[last].end - 1
	f.end = f.Start
	for _, s := range all[:last] {
		if strings.Trim(r.Src[s.value:s.end], "{} \t\r\n") != "" {
			f.end = all[last-1].end
		}
	}
}

// rootTable reads the table that is the document. Statements before it that hold data are its first member.
func (r *reader) rootTable() (string, error) {
	f := r.file
	t := table{start: f.open}
	r.b.Object(f.Start)
	if f.end > f.Start {
		if err := r.b.Begin(sharedKey, f.Start); err != nil {
			return "", err
		}
		if _, err := r.statements(f.end); err != nil {
			return "", err
		}
		r.b.End(f.end, "")
		t.fields++
	}
	r.At = f.open
	r.b.Skip(f.open + 1)
	rootType, err := r.table(&t)
	f.close = r.At - 1
	return rootType, err
}

// statements makes the entry an object of those that start before an offset, up to a return.
func (r *reader) statements(end int) ([]statement, error) {
	var all []statement
	r.b.Object(r.At)
	for r.At < end {
		s, err := r.statement()
		if err != nil {
			return nil, err
		}
		all = append(all, s)
		if s.isLocal || !isName(s.target) {
			r.file.entangled = true
		}
		r.semicolon()
		r.b.Skip(r.At)
		if s.target == "return" {
			break
		}
		if err := r.gap(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// semicolon is separator for statements.
func (s scanner) semicolon() string {
	start := s.At
	if !strings.HasSuffix(s.separator(), ";") {
		s.At = start
	}
	return s.Src[start:s.At]
}

func (r *reader) statement() (statement, error) {
	start := r.At
	s, err := r.assignment()
	if err != nil {
		r.At = start
		return s, r.orProgram(err)
	}
	if err := r.b.Begin(s.target, start); err != nil {
		return s, err
	}
	typeName, err := r.value()
	if err != nil {
		return s, err
	}
	if typeName == referenceType {
		r.file.entangled = true
	}
	r.variables[s.target] = true
	s.end = r.At
	r.b.End(r.At, typeName)
	return s, nil
}

// assignment passes a statement up to its value.
func (s scanner) assignment() (statement, error) {
	if s.keyword("return") {
		return statement{target: "return", value: s.At}, nil
	}
	isLocal := s.keyword("local")
	start := s.At
	if _, err := s.target(); err != nil {
		return statement{}, err
	}
	target := s.Src[start:s.At]
	err := s.symbol("=")
	return statement{target: target, isLocal: isLocal, value: s.At}, err
}

// closing ends the tables that a cut has left open, and returns the one that was being set as a local.
func closing(kept string, open []int) string {
	s := scanner{textual.NewScanner(kept)}
	_ = s.gap() // it has been read before
	inBlock := s.keyword("do")
	tables := len(open)
	if !s.keyword("return") && !s.Has("{") {
		tables-- // the root is the statements
	}
	end := strings.Repeat("}", tables)
	if tables < len(open) && tables > 0 {
		if last, _ := scannerAt(kept, open[1]).assignment(); last.isLocal {
			end += " return " + last.target
		}
	}
	if inBlock {
		end += " end"
	}
	return end
}
