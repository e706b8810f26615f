package migrate

import (
	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/doc"
)

var readingVerbs = []*verb{
	{name: "get", params: []string{"path", "default"}, required: 1, run: (*call).get},
	{name: "has", params: []string{"path"}, required: 1, run: (*call).has},
	{name: "count", params: []string{"path"}, run: (*call).count},
	{name: "keys", params: []string{"path"}, run: (*call).keys},
	{name: "kind", params: []string{"path"}, run: (*call).kind},
	{name: "each", params: []string{"path"}, required: 1, run: (*call).each},
}

// get gives a list for a path with wildcards.
func (c *call) get() (starlark.Value, error) {
	if c.to.path.HasWildcard() {
		var values []starlark.Value
		err := c.cursor.Read(c.to.path, func(m *doc.Match) { values = append(values, c.script.toScript(m.Value)) })
		return starlark.NewList(values), err
	}
	v, err := c.cursor.Get(c.to.path)
	if !v.Exists() && c.args[1] != nil {
		return c.args[1], err
	}
	return c.script.toScript(v), err
}

func (c *call) matches() (n int, err error) {
	err = c.cursor.Read(c.to.path, func(*doc.Match) { n++ })
	return n, err
}

func (c *call) has() (starlark.Value, error) {
	if c.to.path.HasWildcard() {
		n, err := c.matches()
		return starlark.Bool(n > 0), err
	}
	v, err := c.cursor.Get(c.to.path)
	return starlark.Bool(v.Exists()), err
}

// count gives the number of a pattern's matches, or of a container's entries.
func (c *call) count() (starlark.Value, error) {
	if c.to.path.HasWildcard() {
		n, err := c.matches()
		return starlark.MakeInt(n), err
	}
	v, err := c.cursor.GetOpened(c.to.path)
	return starlark.MakeInt(v.Len()), err
}

func (c *call) keys() (starlark.Value, error) {
	v, err := c.cursor.GetOpened(c.to.path)
	var keys []starlark.Value
	if v.Kind() == doc.Object {
		for e := range v.Effective {
			keys = append(keys, c.script.textOf(e.Key()))
		}
	}
	return starlark.NewList(keys), err
}

// kind gives what type() would say of the value, without building it, and None where there is none.
func (c *call) kind() (starlark.Value, error) {
	v, err := c.cursor.Get(c.to.path)
	switch v.Kind() {
	case doc.Missing:
		return starlark.None, err
	case doc.String:
		return starlark.String("string"), err
	case doc.Array:
		return starlark.String("list"), err
	case doc.Object:
		return starlark.String("dict"), err
	}
	return starlark.String(c.script.toScript(v).Type()), err
}

func (c *call) each() (starlark.Value, error) {
	if c.to.inner == nil {
		c.to.inner = &scope{script: c.script, pattern: c.to.pattern}
	}
	set, err := c.cursor.Each(c.to.path)
	return handles{c.to.inner, set}, err
}
