// Package playerprefs reads the two texts in which Unity's PlayerPrefs come. Each shows as an object with a member for
// each key.
package playerprefs

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	// XML is the file that Unity keeps on Linux.
	XML = engine.Format(prefs{prefsXML{}})
	// Reg is an export of the registry key that Unity keeps on Windows.
	Reg = engine.Format(prefs{prefsReg{}})
)

// The types.
const (
	intType    = "int"
	floatType  = "float"
	stringType = "string"
	quotedType = "quoted" // a string of the registry's own, which Unity reads but does not write
	opaqueType = "other"
)

func quote(text string) string { return new(doc.Style).String(text).Raw() }

// prefEntry is one key as it was read.
type prefEntry struct {
	name       string
	value      string // as JSON
	typeName   string
	start, end int
}

// syntax is one of the two texts.
type syntax interface {
	Describe() engine.Info
	starts(text string) bool
	// ending is what follows the last entry.
	ending(lineEnd string) string
	// margin is what goes before an entry that has no neighbour.
	margin(lineEnd string) string
	// scan returns the whole entries, and the place where a first one would go.
	scan(text string) (entries []prefEntry, insertAt int, err error)
	// spell returns the text of an entry that is to have a type.
	spell(text string, e *engine.Entry, typeName string) (string, error)
}

// prefs is the codec of a syntax.
type prefs struct{ syntax }

func (p prefs) Sniff(data []byte) wrap.Confidence {
	if p.starts(blob.String(data)) {
		return wrap.Certain
	}
	return wrap.No
}

func (prefs) Type(name string) engine.Type {
	switch name {
	case intType:
		return engine.Type{Label: "32-bit integer"}
	case floatType:
		return engine.Type{Label: "32-bit float"}
	}
	return engine.Type{Opaque: name == opaqueType}
}

func (p prefs) Read(src string, b *engine.Builder) (engine.Writer, error) {
	entries, insertAt, fault := p.scan(src)
	w := writer{syntax: p.syntax, src: src, start: insertAt, end: insertAt}
	if len(entries) > 0 {
		w.start = len(strings.TrimRight(src[:entries[0].start], blob.Spaces))
		w.end = entries[len(entries)-1].end
	}
	if err := b.Begin("", 0); err != nil {
		return nil, err
	}
	b.Object(w.start)
	for _, e := range entries {
		if err := b.Begin(e.name, e.start); err != nil {
			return nil, err
		}
		b.JSON(e.value)
		b.End(e.end, e.typeName)
	}
	if fault != nil {
		return nil, fault
	}
	b.End(len(src), "")
	return w, nil
}

func (p prefs) Close(kept string, _ []int) string { return p.ending(blob.LineEnd(kept)) }

// Frames yields all that is not an entry, since the name of a registry key can be private too.
func (p prefs) Frames(src string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		entries, _, _ := p.scan(src)
		start := 0
		for _, e := range entries {
			if !yield(start, e.start) {
				return
			}
			start = e.end
		}
		yield(start, len(src))
	}
}

type writer struct {
	syntax
	src        string
	start, end int // of the entries
}

func (w writer) Append(out []byte, e *engine.Entry) ([]byte, error) {
	switch {
	case e.Parent == nil:
		return w.file(out, e)
	case e.Unchanged():
		return append(out, e.Old.Text()...), nil
	}
	typeName, err := typeFor(e.Value)
	if err != nil {
		return nil, err
	}
	text, err := w.spell(w.src, e, typeName)
	return append(out, text...), err
}

// file keeps the file's order, which in an export says which registry key an entry is under. New entries go last.
func (w writer) file(out []byte, root *engine.Entry) ([]byte, error) {
	if root.Value.Kind() != doc.Object {
		return nil, errors.New("PlayerPrefs must stay an object with one member per key")
	}
	var entries []engine.Entry
	for e := range root.Entries {
		entries = append(entries, *e)
	}
	place := func(e engine.Entry) int {
		if !e.Old.Exists() {
			return math.MaxInt
		}
		return e.Old.Offset()
	}
	slices.SortStableFunc(entries, func(a, b engine.Entry) int { return cmp.Compare(place(a), place(b)) })
	out = append(out, w.src[:w.start]...)
	for _, e := range entries {
		if !e.Old.Exists() && !e.Like.Exists() {
			e.Gap = w.margin(blob.LineEnd(w.src))
		}
		var err error
		out, err = e.AppendTo(append(out, e.Gap...), w)
		if err != nil {
			return nil, err
		}
	}
	return append(out, engine.JoinGaps(root.Orphans(), w.src[w.end:])...), nil
}

// typeFor returns how Unity is to store a value. A number keeps its type, since the game reads a key of another type
// as missing.
func typeFor(value doc.Value) (string, error) {
	raw := value.Raw()
	_, notInt := strconv.ParseInt(raw, 10, 32)
	_, notFloat := strconv.ParseFloat(raw, 32)
	was := value.Type()
	switch {
	case was == opaqueType:
		return "", errors.New("this entry is not text or a number, so it can be deleted but not changed or renamed")
	case value.Kind() == doc.String:
		return stringType, nil
	case notFloat != nil || !value.IsFinite():
		return "", errors.New("PlayerPrefs hold only strings, 32-bit integers and finite floats")
	case was == floatType:
		return floatType, nil
	case notInt == nil:
		return intType, nil
	case was == intType || value.IsInteger():
		return "", fmt.Errorf("%s is not a 32-bit integer", raw)
	}
	return floatType, nil
}
