package migrate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/savewright/savewright/model/cursor"
	"github.com/savewright/savewright/model/doc"
)

// script is one run of a profile's function over a document.
type script struct {
	*sandbox
	readOnly  bool
	current   call // verbs do not nest, so one serves them all
	recorder  recorder
	problems  *[]Problem // where a check reports; nil elsewhere
	fileName  string
	last      handle // the one used most recently, which an error probably concerns
	lastPlace *place
	busy      bool // inside convert's function, which must not use handles
}

// scope is what all handles from one call of each have in common. It parses each path once.
type scope struct {
	script    *script
	pattern   doc.Path // from the document's root to the cursors
	prefix    doc.Path // from a cursor to the handle's value: a domain's payload
	places    map[string]*place
	isPayload bool
}

// place is a path as a script wrote it.
type place struct {
	path    doc.Path // from the cursor
	pattern doc.Path // from the document's root
	inner   *scope   // of handles on its matches
	recent  []recentEffect
}

func (s *scope) place(text string) (*place, error) {
	if p := s.places[text]; p != nil {
		return p, nil
	}
	path, err := doc.ParsePath(text)
	if err != nil {
		return nil, err
	}
	p := &place{path: s.prefix.Join(path...)}
	p.pattern = s.pattern.Join(p.path...)
	if s.places == nil {
		s.places = map[string]*place{}
	}
	if len(s.places) < 4096 {
		s.places[text] = p
	}
	return p, nil
}

// handle is what a step or check gets: the verbs, on one value of the save.
type handle struct {
	*scope
	cursor *cursor.Cursor
}

func (h *handle) String() string        { return "<handle " + h.pathText() + ">" }
func (h *handle) Type() string          { return "handle" }
func (h *handle) Freeze()               {}
func (h *handle) Truth() starlark.Bool  { return true }
func (h *handle) Hash() (uint32, error) { return 0, errors.New("a handle cannot be a key") }

func (h *handle) pathText() string {
	path, _ := h.cursor.Path()
	return path.Join(h.prefix...).String()
}

func (h *handle) AttrNames() []string {
	return append(slices.Sorted(maps.Keys(verbs)), "file_name", "index", "key", "path")
}

func (h *handle) Attr(name string) (starlark.Value, error) {
	if v := verbs[name]; v != nil {
		return &method{*h, v}, nil
	}
	segment, named := h.cursor.Name()
	switch {
	case name == "path":
		return starlark.String(h.pathText()), nil
	case name == "file_name":
		return starlark.String(h.script.fileName), nil
	case name == "index" && named && segment.IsIndex():
		return starlark.MakeInt(segment.Index), nil
	case name == "key" && named && !segment.IsIndex():
		return starlark.String(segment.Key), nil
	case name == "index" || name == "key":
		return starlark.None, nil
	}
	return nil, nil
}

// verb is one method of a handle.
type verb struct {
	name     string
	params   []string // the first is a path; "why" and "confirm" are read into the call
	required int
	writes   bool
	needsWhy bool
	run      func(*call) (starlark.Value, error)
}

var verbs = map[string]*verb{}

func init() {
	for _, v := range slices.Concat(readingVerbs, writingVerbs, checkingVerbs) {
		if verbs[v.name] = v; v.writes {
			v.params = append(v.params, "why", "confirm")
		}
	}
}

// method is a verb bound to a handle.
type method struct {
	handle
	verb *verb
}

func (m *method) Name() string   { return m.verb.name }
func (m *method) Type() string   { return "verb" }
func (m *method) String() string { return "<verb " + m.verb.name + ">" }

// call is one use of a verb.
type call struct {
	handle
	thread   *starlark.Thread
	name     string
	args     [5]starlark.Value // in the order of the verb's params
	to, from *place
	why      string
	confirm  bool
}

func (m *method) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	switch {
	case m.script.busy:
		return nil, errors.New("convert's function cannot use a handle: read what it needs beforehand, or loop with each")
	case m.verb.writes && m.script.readOnly:
		return nil, fmt.Errorf("%s: this handle is read-only", m.verb.name)
	}
	c := &m.script.current
	*c = call{handle: m.handle, thread: thread, name: m.verb.name}
	if err := c.bind(m.verb, args, kwargs); err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	m.script.last, m.script.lastPlace = m.handle, c.to
	return m.verb.run(c)
}

func (c *call) bind(v *verb, args starlark.Tuple, kwargs []starlark.Tuple) (err error) {
	if len(args) > len(v.params) {
		return fmt.Errorf("takes at most %d arguments (%s)", len(v.params), strings.Join(v.params, ", "))
	}
	copy(c.args[:], args)
	for _, pair := range kwargs {
		i := slices.Index(v.params, string(pair[0].(starlark.String)))
		if i < 0 || c.args[i] != nil {
			return fmt.Errorf("unexpected argument %s; it takes %s", pair[0], strings.Join(v.params, ", "))
		}
		c.args[i] = pair[1]
	}
	if i := slices.Index(c.args[:v.required], nil); i >= 0 {
		return fmt.Errorf("missing argument %s", v.params[i])
	}
	if v.writes {
		confirm := c.args[len(v.params)-1]
		c.confirm = confirm != nil && bool(confirm.Truth())
		if c.why, err = c.text(len(v.params)-2, "why"); err != nil {
			return err
		}
		if c.why = strings.TrimSpace(c.why); c.why == "" && (v.needsWhy || c.confirm) {
			return errors.New(`this is lossy, so it needs why = "a reason that a player would understand"`)
		}
	}
	c.to, err = c.placeArg(0)
	return err
}

func (c *call) text(i int, name string) (string, error) {
	if c.args[i] == nil || c.args[i] == starlark.None {
		return "", nil
	}
	text, ok := c.args[i].(starlark.String)
	if !ok {
		return "", fmt.Errorf("%s must be a string, not %s", name, c.args[i].Type())
	}
	return string(text), nil
}

func (c *call) placeArg(i int) (*place, error) {
	text, ok := c.args[i].(starlark.String)
	if !ok && c.args[i] != nil {
		return nil, fmt.Errorf("a path must be a string, not %s", c.args[i].Type())
	}
	return c.place(string(text))
}

func (c *call) where() string { return callerOf(c.thread) }

func callerOf(thread *starlark.Thread) string {
	at := thread.CallFrame(1).Pos
	return fmt.Sprintf("%s:%d", at.Filename(), at.Line)
}

// handles is the result of each: a sequence that makes a handle only when one is asked for.
type handles struct {
	scope *scope
	set   *cursor.Set
}

func (h handles) String() string             { return fmt.Sprintf("<%d handles>", h.Len()) }
func (h handles) Type() string               { return "handles" }
func (h handles) Freeze()                    {}
func (h handles) Truth() starlark.Bool       { return h.Len() > 0 }
func (h handles) Hash() (uint32, error)      { return 0, errors.New("handles cannot be a key") }
func (h handles) Len() int                   { return h.set.Len() }
func (h handles) Index(i int) starlark.Value { return &handle{h.scope, h.set.At(i)} }
func (h handles) Iterate() starlark.Iterator { return &handleIterator{handles: h} }

func (h handles) Slice(start, end, step int) starlark.Value { return h.list().Slice(start, end, step) }

// Binary makes each(a) + each(b) a list.
func (h handles) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if more, ok := other.(handles); ok {
		other = more.list()
	}
	if side == starlark.Right {
		return starlark.Binary(op, other, h.list())
	}
	return starlark.Binary(op, h.list(), other)
}

func (h handles) list() *starlark.List { return starlark.NewList(slices.Collect(starlark.Elements(h))) }

type handleIterator struct {
	handles
	next int
}

func (it *handleIterator) Next(p *starlark.Value) bool {
	if it.next == it.Len() {
		return false
	}
	*p = it.Index(it.next)
	it.next++
	return true
}

func (it *handleIterator) Done() {}
