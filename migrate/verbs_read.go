package migrate

import (
	"cmp"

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
		return c.getAll()
	}
	v, err := c.cursor.Get(c.to.path)
	if err != nil {
		return nil, err
	}
	if !v.Exists() && c.args[1] != nil {
		return c.args[1], nil
	}
	return c.script.toScript(v)
}

func (c *call) getAll() (starlark.Value, error) {
	var values []starlark.Value
	var valueErr error
	err := c.cursor.Read(c.to.path, func(m *doc.Match) {
		v, err := c.script.toScript(m.Value)
		values = append(values, v)
		valueErr = cmp.Or(valueErr, err)
	})
	return starlark.NewList(values), cmp.Or(err, valueErr)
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
			keys = append(keys, starlark.String(e.Key()))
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
	case doc.Bool:
		return starlark.String("bool"), err
	case doc.Null:
		return starlark.String("NoneType"), err
	}
	if v.IsInteger() {
		return starlark.String("int"), err
	}
	return starlark.String("float"), err
}

func (c *call) each() (starlark.Value, error) {
	if c.to.inner == nil {
		c.to.inner = &scope{script: c.script, pattern: c.to.pattern, snapshot: c.snapshot}
	}
	set, err := c.cursor.Each(c.to.path)
	return handles{c.to.inner, set}, err
}
