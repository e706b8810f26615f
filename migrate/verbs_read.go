package migrate

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
)

var readingVerbs = []*verb{
	{name: "get", params: []string{"path", "default"}, required: 1, run: (*call).get},
	{name: "has", params: []string{"path"}, required: 1, run: (*call).has},
	{name: "count", params: []string{"path"}, run: (*call).count},
	{name: "keys", params: []string{"path"}, run: (*call).keys},
	{name: "paths_to", params: []string{"path", "key"}, required: 2, run: (*call).pathsTo},
	{name: "kind", params: []string{"path"}, run: (*call).kind},
	{name: "stored_type", params: []string{"path"}, run: (*call).storedType},
	{name: "each", params: []string{"path"}, required: 1, run: (*call).each},
}

// get gives a list for a path with wildcards.
func (c *call) get() (starlark.Value, error) {
	c.readAt()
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
	given, err := c.script.toScript(v)
	if err == nil && c.keepsTypes() {
		c.remember(v, given)
	}
	return given, err
}

func (c *call) getAll() (starlark.Value, error) {
	var values []starlark.Value
	var stored []doc.Value
	var valueErr error
	keepsTypes := c.keepsTypes()
	err := c.cursor.Read(c.to.path, func(m *doc.Match) {
		if keepsTypes {
			stored = append(stored, m.Value)
		}
		v, err := c.script.toScript(m.Value)
		values = append(values, v)
		valueErr = cmp.Or(valueErr, err)
	})
	given := starlark.NewList(values)
	err = cmp.Or(err, valueErr)
	if err == nil && keepsTypes {
		c.remember(doc.List(stored...), given)
	}
	return given, err
}

// storedType gives the name that typed() takes, and None where the format stores none.
func (c *call) storedType() (starlark.Value, error) {
	c.glanceAt()
	v, err := c.cursor.Get(c.to.path)
	if v.Type() == "" || v.Type() == doc.Plain {
		return starlark.None, err
	}
	return starlark.String(engine.NameOfType(doc.Document{Style: *c.cursor.Style()}, v)), err
}

func (c *call) matches() (n int, err error) {
	err = c.cursor.Read(c.to.path, func(*doc.Match) { n++ })
	return n, err
}

func (c *call) has() (starlark.Value, error) {
	c.glanceAt()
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

// pathsTo gives the path, from a container, of each member with a key, at any depth.
func (c *call) pathsTo() (starlark.Value, error) {
	key, err := optionalText(c.args[1], "key")
	if err != nil {
		return nil, err
	}
	container, err := c.cursor.GetOpened(c.to.path)
	var paths []starlark.Value
	var walk func(at doc.Path, v doc.Value)
	walk = func(at doc.Path, v doc.Value) {
		for e := range v.Entries {
			if v.Kind() == doc.Object && e.Key() == key {
				paths = append(paths, starlark.String(at.Join(e.Segment()).String()))
			}
			if e.Value.IsContainer() && mayHoldKey(e.Value, key) {
				walk(append(at, e.Segment()), e.Value)
			}
		}
	}
	walk(nil, container)
	return starlark.NewList(paths), err
}

// mayHoldKey rules out a small container by its text, unless an escape may spell the key another way.
func mayHoldKey(container doc.Value, key string) bool {
	const small = 8 << 10
	if container.Size() > small {
		return true
	}
	text := container.Raw()
	return strings.Contains(text, key) || strings.Contains(text, `\`)
}

// kind gives what type() would say of the value, without building it, and None where there is none.
func (c *call) kind() (starlark.Value, error) {
	c.glanceAt()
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
