package doc

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Match is one place that a path leads to. It is valid only during the call that receives it.
type Match struct {
	Value    Value // missing if the path could be created
	Path     Path
	Margin   Margin
	Style    *Style // of the text around the value, which differs inside a string
	HasRival bool   // the same object has the key Update.Rival
	Worker   int    // below GOMAXPROCS; calls with the same worker never overlap
	Part     int    // rises through the file; the matches of one part come in order, from one worker
}

type verb uint8

const (
	keep verb = iota
	write
	carry
	verbatim
	remove
	rename
)

// Action is what to do with a match. The zero Action keeps it. At four words, it stays in registers.
type Action struct {
	value Value // of a rename, the text is the new key
	verb  verb
	tag   uint8
}

// Write puts a new value there, laid out like its neighbours. Missing parents are created.
func Write(v Value) Action { return Action{verb: write, value: v} }

// Carry puts a value from elsewhere in the document there, changing only its indentation.
func Carry(v Value) Action { return Action{verb: carry, value: v} }

// Verbatim puts a value there exactly as it is spelled.
func Verbatim(v Value) Action { return Action{verb: verbatim, value: v} }

// Remove takes the entry out of its container.
func Remove() Action { return Action{verb: remove} }

// Rename gives a member another key, in place.
func Rename(key string) Action { return Action{verb: rename, value: Value{text: key}} }

// Tagged counts the action in the second of the Tallies.
func (a Action) Tagged() Action {
	a.tag = 1
	return a
}

// Tally counts the matches that were acted on.
type Tally struct {
	Count int
	First Path // in file order
}

// Tallies count the plain actions, and then the tagged ones.
type Tallies [2]Tally

// Outcome is the result of an update.
type Outcome struct {
	Value   Value
	Tallies Tallies
}

// Changed reports whether any match was acted on.
func (o *Outcome) Changed() bool { return o.Tallies[0].Count+o.Tallies[1].Count > 0 }

// Update is one pass over all that a path matches. Every read and edit by pattern is one of these.
//
// Visit also gets the places that the path could create, as missing values. A wildcard over null or nothing
// matches nothing, and so does a path that goes on below a null that a wildcard matched: an empty slot stays empty.
type Update struct {
	Path     Path
	Visit    func(*Match) (Action, error)
	Style    *Style
	Margin   Margin          // of the value that the update starts from
	Context  context.Context // optional
	Parallel bool            // Visit may be called from several goroutines, in any order
	Lenient  bool            // a wildcard over the wrong kind of value matches nothing, and is no error
	Rival    *string         // see Match.HasRival

	wanted func(first, count int) bool // narrows the first wildcard to some runs
}

// PathError is a failure at one place in a document.
type PathError struct {
	Path Path
	Err  error
}

func (e *PathError) Error() string {
	if len(e.Path) == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("at %s: %v", e.Path, e.Err)
}

func (e *PathError) Unwrap() error { return e.Err }

// ErrAmbiguous refuses a write to a key that its object holds more than once.
var ErrAmbiguous = errors.New("this key appears more than once, so a write to it would be ambiguous")

// walker carries one update through one goroutine's share of a value.
type walker struct {
	Update
	match   Match
	at      Path
	tallies Tallies
	changes int
	renames int
	err     error
	buffers [][]byte
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

func newWalker(u *Update, at Path) *walker {
	w := walkers.Get().(*walker)
	w.Update = *u
	w.at = append(w.at[:0], at...)
	if w.Style == nil {
		w.Style = new(Style)
	}
	return w
}

func (w *walker) release() {
	w.Visit = nil
	w.match.Value = Value{} // these could keep a whole document alive
	w.match.Worker = 0
	w.match.Part = 0
	w.changes = 0
	w.err = nil
	for i := range w.tallies {
		if w.tallies[i].Count > 0 {
			w.tallies[i] = Tally{}
		}
	}
	walkers.Put(w)
}

// Apply runs the update on v. The error is a *PathError or the context's.
func (u *Update) Apply(v Value) (Outcome, error) {
	w := newWalker(u, nil)
	defer w.release()
	if len(u.Path) > 0 {
		v = w.value(v, u.Path, u.Margin)
	} else if action := w.visit(v, u.Margin, false); action.verb >= remove {
		w.fail(errors.New("the whole document cannot be removed or renamed"))
	} else if action.verb != keep {
		v = w.spell(action, v, u.Margin)
	}
	if w.err != nil {
		return Outcome{}, w.err
	}
	return Outcome{v, w.tallies}, nil
}

func (w *walker) fail(err error) {
	if w.err != nil {
		return
	}
	at := slices.Clone(w.at)
	if inner, ok := err.(*PathError); ok { //nolint:errorlint // a wrapped one keeps its own wording
		at = append(at, inner.Path...)
		err = inner.Err
	}
	w.err = &PathError{at, err}
}

func (w *walker) visit(v Value, margin Margin, hasRival bool) Action {
	if w.err != nil {
		return Action{}
	}
	m := &w.match
	m.Value = v
	m.Path = w.at
	m.Margin = margin
	m.Style = w.Style
	m.HasRival = hasRival
	action, err := w.Visit(m)
	if err != nil {
		w.fail(err)
		return Action{}
	}
	if action.verb == keep || action.verb >= remove && !v.Exists() {
		return Action{}
	}
	tally := &w.tallies[action.tag]
	if tally.Count == 0 {
		tally.First = w.Path
		if !slices.Equal(w.Path, w.at) {
			tally.First = slices.Clone(w.at)
		}
	}
	tally.Count++
	w.changes++
	return action
}

// spell returns the text that an action puts in place of old.
func (w *walker) spell(action Action, old Value, margin Margin) Value {
	v := action.value
	switch {
	case !v.Exists():
		w.fail(errors.New("there is no value to write"))
		return NullValue
	case action.verb == verbatim:
		return v
	case action.verb == carry:
		return shift(v, margin)
	case !v.IsContainer():
		return w.Style.respell(v)
	case old.IsContainer() && old.Size() > 2 && marginOf(old.closing()) == "":
		margin = ""
	}
	return assemble(string(w.Style.format(nil, v, margin)))
}

// value applies the rest of the path, which is not empty, below v.
func (w *walker) value(v Value, path Path, margin Margin) Value {
	if v.rope != nil {
		return w.rope(v.rope, path)
	}
	if !v.Exists() {
		return w.create(path, margin)
	}
	t := w.newSplicer(v.text)
	if v.IsContainer() {
		w.container(&t, 0, path, margin)
	} else {
		w.plain(&t, 0, len(v.text), path, margin)
	}
	if text, changed := w.finish(&t); changed {
		return assemble(text)
	}
	return v
}

// create visits a path that does not exist, and returns the value to put where it starts, if any.
func (w *walker) create(path Path, margin Margin) Value {
	if path.HasWildcard() {
		return Value{}
	}
	inner := margin
	for range path {
		inner = w.Style.inside(inner)
	}
	w.at = append(w.at, path...)
	defer func() { w.at = w.at[:len(w.at)-len(path)] }()
	action := w.visit(Value{}, inner, false)
	if action.verb == keep {
		return Value{}
	}
	return w.nest(w.spell(action, Value{}, inner), path, margin)
}

func (w *walker) nest(v Value, path Path, margin Margin) Value {
	if len(path) == 0 {
		return v
	}
	if path[0].IsIndex() && path[0].Index > 0 {
		w.fail(errors.New("the list that should hold this element is missing"))
	}
	inner := w.Style.inside(margin)
	return assemble(w.Style.only(path[0], w.nest(v, path[1:], inner), margin, ""))
}

// only spells a container with one entry. Comments from the empty container that it replaces come first.
func (s *Style) only(name Segment, v Value, margin Margin, comments string) string {
	inner := s.inside(margin)
	if inner == "" {
		margin = ""
	}
	if comments != "" {
		inner = ""
	}
	if name.IsIndex() {
		return "[" + comments + string(inner) + v.Raw() + string(margin) + "]"
	}
	return "{" + comments + string(inner) + string(s.appendKey(nil, name.Key, "")) + s.colon() + v.Raw() +
		string(margin) + "}"
}

// blocked visits a path that cannot exist below a value of this kind. Only a write to it is an error.
func (w *walker) blocked(kind Kind, path Path, length int) {
	if path[0].IsWildcard() {
		if !w.Lenient {
			w.fail(fmt.Errorf("%s cannot go through %s", path[0], kind))
		}
		return
	}
	switch {
	case !w.create(path, "").Exists():
	case kind == Array && path[0].Index >= 0:
		w.fail(fmt.Errorf("cannot write element %d of a list of %d", path[0].Index, length))
	default:
		w.fail(fmt.Errorf("cannot write %s inside %s", path, kind))
	}
}

// canAdd reports whether a missing segment can be added to a container: any key, or the element after the last.
func canAdd(s Segment, object bool, count int) bool {
	if object {
		return s.form == keyForm
	}
	return s.form == indexForm && s.Index == count
}

func kindOf(object bool) Kind {
	if object {
		return Object
	}
	return Array
}

// wildcardFits reports whether a wildcard goes through this kind of container.
func wildcardFits(s Segment, object bool) bool { return object == (s.form == membersForm) }

// Removes reports whether the action takes the entry away.
func (a Action) Removes() bool { return a.verb == remove }

// Replaces reports whether the action puts another value there.
func (a Action) Replaces() bool { return a.verb >= write && a.verb <= verbatim }
