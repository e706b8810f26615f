package lua

import (
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// Append implements engine.Writer for the whole file.
func (f *file) Append(out []byte, e *engine.Entry) ([]byte, error) {
	write := f.rootTable
	if f.close == 0 {
		write = f.allStatements
	}
	out, err := write(append(out, f.Src[:f.Start]...), e)
	return append(out, f.Zeros...), err
}

func (f *file) allStatements(out []byte, e *engine.Entry) ([]byte, error) {
	out, err := statementsWriter{f}.Append(out, e)
	return append(out, f.Src[f.end:]...), err
}

var errEntangled = errors.New("these Lua statements build on each other, so only the values in them can change")

func (f *file) rootTable(out []byte, e *engine.Entry) ([]byte, error) {
	if !e.Value.IsContainer() {
		return nil, errors.New("this Lua file must stay a table")
	}
	isShared := func(e *engine.Entry) bool { return e.Key == sharedKey && e.Old.Exists() && e.Old.Offset() < f.open }
	if f.end > f.Start {
		var err error
		out, err = f.shared(out, e, isShared)
		if err != nil {
			return nil, err
		}
	}
	out = append(out, f.Src[f.end:f.open+1]...)
	block := textual.Block{Model: textual.Model(e), Outside: isShared}
	if block.Model.Exists() {
		block.Start = f.open + 1
		block.End = f.close
	}
	if strings.Contains(f.Src[f.open:f.close], "{"+f.LineEnd) {
		e.Gap = f.LineEnd // only to lay out its fields
	}
	out, err := f.fields(out, e, block)
	return append(out, f.Src[f.close:]...), err
}

// shared writes the statements before the table.
func (f *file) shared(out []byte, root *engine.Entry, isShared func(*engine.Entry) bool) ([]byte, error) {
	for e := range root.Entries {
		if isShared(e) {
			return e.AppendTo(out, statementsWriter{f})
		}
	}
	return nil, &doc.PathError{Path: doc.Path{doc.Key(sharedKey)}, Err: errEntangled}
}

// statementsWriter writes an object of statements.
type statementsWriter struct{ *file }

func (w statementsWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	if e.Value.Kind() != doc.Object || e.Value.Len() == 0 {
		return nil, errors.New("this Lua file must stay an object of at least one variable")
	}
	if w.entangled {
		return w.inPlace(out, e)
	}
	block := textual.Block{
		Src:         w.Src,
		Model:       e.Old,
		Start:       w.Start,
		End:         w.end,
		Fresh:       textual.Spacing{Next: w.LineEnd, Inline: w.LineEnd},
		SeparatorAt: func(offset int) string { return scannerAt(w.Src, offset).semicolon() },
		Write:       w.statement,
	}
	return block.Append(out, e)
}

// statement keeps a name apart from a number or a word before it.
func (w statementsWriter) statement(out []byte, e *engine.Entry) ([]byte, error) {
	if len(out) > 0 && inNumeral[out[len(out)-1]] {
		out = append(out, ' ')
	}
	return e.AppendTo(out, statementWriter(w))
}

// inPlace writes statements of which none may come, go or move, and whose tables must stay tables.
func (w statementsWriter) inPlace(out []byte, statements *engine.Entry) ([]byte, error) {
	if statements.Value.Len() != statements.Old.Value.Len() {
		return nil, errEntangled
	}
	copied := w.Start
	for e := range statements.Entries {
		isSame := textual.KeepsKey(e) && e.Old.Offset() >= copied
		if !isSame || e.Old.Value.IsContainer() && !e.Value.IsContainer() {
			return nil, &doc.PathError{Path: doc.Path{doc.Key(e.Key)}, Err: errEntangled}
		}
		var err error
		out, err = w.statement(append(out, w.Src[copied:e.Old.Offset()]...), e)
		if err != nil {
			return nil, err
		}
		copied = textual.End(e.Old)
	}
	return append(out, w.Src[copied:w.end]...), nil
}

// statementWriter writes one statement.
type statementWriter struct{ *file }

func splitStatement(stored engine.Stored) textual.Parts {
	text := stored.Text()
	s, _ := scannerAt(text, 0).assignment() // it has been read before
	return textual.Parts{Key: text[:s.value], Value: text[s.value:]}
}

func (w statementWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	model := textual.Template(e)
	lead := splitStatement(model).Key
	if !textual.KeepsKey(e) {
		if !isName(e.Key) {
			return nil, fmt.Errorf("%.60q is not a name for a Lua variable, which has letters, digits and _", e.Key)
		}
		lead = e.Key + textual.Parts{Equals: strings.TrimPrefix(lead, model.Key)}.EqualsOr(" = ")
	}
	if lead == "return" && !e.Value.IsContainer() {
		lead += " "
	}
	if e.Gap == "" && strings.Contains(model.Text(), "\n") {
		e.Gap = w.LineEnd // only to lay out its fields
	}
	return w.value(append(out, lead...), e, splitStatement)
}
