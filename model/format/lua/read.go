package lua

import (
	"slices"
	"strconv"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

type reader struct {
	scanner
	b    *engine.Builder
	file *file

	variables map[string]bool  // that statements have set
	mixed     map[int]bool     // where each table starts that has both [5] and ["5"] or the like
	deepLists map[int]deepList // by where they start
	depth     int
}

// value gives the entry its value, and returns its type.
func (r *reader) value() (string, error) {
	if r.Has("{") {
		if list, ok := r.deepLists[r.At]; ok {
			return numberedType, r.deepList(list)
		}
		r.b.Object(r.At + 1)
		return r.table(&table{start: r.At})
	}
	value, err := r.literal()
	switch {
	case err != nil:
		return "", err
	case value.isString:
		r.b.Text(value.text)
	case value.exists():
		r.b.JSON(value.text)
	default:
		return referenceType, r.reference()
	}
	return "", nil
}

func (r *reader) reference() error {
	start := r.At
	variable, err := r.target()
	if err == nil && r.variables[variable] && !r.Has("(") {
		r.b.Text(r.Src[start:r.At])
		r.file.references[r.Src[start:r.At]] = true
		return nil
	}
	if r.AtEnd() {
		return r.EndsEarly()
	}
	r.At = start
	return r.orProgram(r.Fail("expected a value"))
}

// expression is arithmetic, or a 64-bit number that only LuaJIT reads.
var expression = lazy.Regexp(`^(?:[\d.]*\s*[-+*/^%]\s*(?:\(|[\d.]+\b)|-?\d\w*LL\b)`)

// orProgram returns a fault, unless what comes next is code.
func (r *reader) orProgram(fault error) error {
	place := r.Place()
	isExpression := expression().MatchString(r.Rest())
	r.keyword("local")
	first, _ := r.target()
	isCall := first != "" && (r.Has("(") || r.Has(":"))
	if !isCall && !isExpression && !r.Has("..") && !slices.Contains([]string{"function", "if", "for", "while"}, first) {
		return fault
	}
	return &wrap.UnknownFormatError{
		Name:   "a Lua program",
		Advice: "It has code at " + place + ", and nothing in a save is ever run; open it in a text editor",
	}
}

// target passes a name with any indexes, and returns the name.
func (s scanner) target() (string, error) {
	variable := s.name()
	if variable == "" {
		return "", s.Fail("expected a name")
	}
	for {
		switch {
		case s.Has("["):
			if _, err := s.bracketed(); err != nil {
				return variable, err
			}
		case !s.Has("..") && s.Take("."):
			if s.name() == "" {
				return variable, s.Fail("expected a name")
			}
		default:
			return variable, nil
		}
	}
}

// table is what is known of the keys of one.
type table struct {
	start   int
	fields  int
	keyless int
	indexes []int // the keys that are positive integers
	gaps    []int // where that of each field starts, if the table is deep

	hasIntegers, hasDigitStrings bool
}

// table reads the fields of an entry that is an Object already, and returns its type.
func (r *reader) table(t *table) (string, error) {
	r.At++
	r.depth++
	defer func() { r.depth-- }()
	for more := true; ; {
		if r.depth > deepestCopied {
			t.gaps = append(t.gaps, r.At)
		}
		if err := r.gap(); err != nil {
			return "", err
		}
		if r.Take("}") {
			return r.endTable(t), nil
		}
		if !more {
			return "", r.orProgram(r.Fail("expected a comma or }"))
		}
		if err := r.field(t); err != nil {
			return "", err
		}
		separator := r.separator()
		r.b.Skip(r.At)
		r.file.noteSeparator(separator, r.Rest())
		more = separator != ""
	}
}

func (r *reader) field(t *table) error {
	start := r.At
	key, keyEnd, err := r.key()
	if err != nil {
		return err
	}
	r.file.noteKey(key, r.Src[start:keyEnd], r.Src[keyEnd:r.At])
	if !key.exists() && r.Has("nil") {
		r.file.hasHoles = true
	}
	if err := r.b.Begin(t.add(key, r.mixed[t.start]), start); err != nil {
		return err
	}
	typeName, err := r.value()
	if err != nil {
		return err
	}
	if r.AtEnd() && inNumeral[r.Src[r.At-1]] {
		return r.EndsEarly() // a number may have lost digits
	}
	r.b.End(r.At, typeName)
	return nil
}

// add counts a field, and returns its key as the document has it.
func (t *table) add(key literal, isMixed bool) string {
	t.fields++
	if !key.exists() {
		t.keyless++
		t.hasIntegers = true
		t.indexes = append(t.indexes, t.keyless)
		return strconv.Itoa(t.keyless)
	}
	digits, isInteger := key.integer()
	if !isInteger {
		t.hasDigitStrings = t.hasDigitStrings || textual.IsInteger(key.text)
		return key.shown(isMixed)
	}
	t.hasIntegers = true
	index, err := strconv.Atoi(digits)
	if err != nil || index < 1 {
		return digits
	}
	if index <= t.keyless {
		return "[" + digits + "]" // the item without a key wins, so this one must not hide it
	}
	t.indexes = append(t.indexes, index)
	return digits
}

func (r *reader) endTable(t *table) string {
	if t.hasIntegers && t.hasDigitStrings {
		r.mixed[t.start] = true
	}
	switch {
	case t.fields == 0:
		return doc.Either
	case !t.hasIntegers && t.hasDigitStrings:
		return quotedType
	case !t.hasIntegers:
		return ""
	}
	order, isList := t.listOrder()
	if !isList {
		return numberedType
	}
	r.file.keysItems = t.keyless == 0
	if r.depth > deepestCopied {
		r.noteDeepList(t, order)
	} else {
		r.b.AsList(order)
	}
	return numberedType
}

// listOrder returns the position of each key from 1 to n, if those are the keys.
func (t *table) listOrder() ([]int, bool) {
	const missing = -1
	if len(t.indexes) < t.fields {
		return nil, false
	}
	order := slices.Repeat([]int{missing}, t.fields)
	for position, index := range t.indexes {
		if index > len(order) || order[index-1] != missing {
			return nil, false
		}
		order[index-1] = position
	}
	return order, true
}
