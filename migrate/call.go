package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// verb is one method of a handle.
type verb struct {
	name     string
	params   []string // the first is a path; "why" and "confirm" are read into the call
	required int
	writes   bool
	needsWhy bool
	run      func(*call) (starlark.Value, error)
}

var verbs []*verb

func init() {
	verbs = slices.Concat(readingVerbs, writingVerbs, checkingVerbs)
	for _, v := range verbs {
		if v.writes {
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
	to, from *parsedPath
	why      string
	confirm  bool
}

func (m *method) CallInternal(
	thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	switch {
	case m.script.converting:
		return nil, errors.New(
			"convert's function cannot use a handle: read what it needs beforehand, or loop with each",
		)
	case m.verb.writes && m.script.readOnly:
		return nil, fmt.Errorf("%s: this handle is read-only", m.verb.name)
	}
	c := &m.script.current
	*c = call{handle: m.handle, thread: thread, name: m.verb.name}
	if err := c.bind(m.verb, args, kwargs); err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	m.script.last = m.handle
	m.script.lastPath = c.to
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
		c.why, err = c.text(len(v.params)-2, "why")
		if err != nil {
			return err
		}
		c.why = strings.TrimSpace(c.why)
		if c.why == "" && (v.needsWhy || c.confirm) {
			return errors.New(`this is lossy, so it needs why = "a reason that a player would understand"`)
		}
	}
	c.to, err = c.pathArg(0)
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

func (c *call) pathArg(i int) (*parsedPath, error) {
	text, ok := c.args[i].(starlark.String)
	if !ok && c.args[i] != nil {
		return nil, fmt.Errorf("a path must be a string, not %s", c.args[i].Type())
	}
	return c.parsePath(string(text))
}

func (c *call) where() string { return callerOf(c.thread) }

func callerOf(thread *starlark.Thread) string {
	at := thread.CallFrame(1).Pos
	return fmt.Sprintf("%s:%d", at.Filename(), at.Line)
}
