package migrate

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
)

// declaration carries what step(), child() and the like return to profile() and domain().
type declaration[T any] struct {
	kind  string
	value T
}

func declare[T any](a library.Call, value T, err error) (starlark.Value, error) {
	return &declaration[T]{a.Name, value}, err
}

func (d *declaration[T]) String() string        { return d.kind + "(…)" }
func (d *declaration[T]) Type() string          { return d.kind }
func (d *declaration[T]) Freeze()               {}
func (d *declaration[T]) Truth() starlark.Bool  { return true }
func (d *declaration[T]) Hash() (uint32, error) { return 0, errors.New("it cannot be a key") }

// unpacker adapts a function to starlark.UnpackArgs.
type unpacker func(starlark.Value) error

func (u unpacker) Unpack(v starlark.Value) error { return u(v) }

func one[T any](into *T, read func(starlark.Value) (T, error)) unpacker {
	return func(v starlark.Value) (err error) {
		*into, err = read(v)
		return err
	}
}

func many[T any](into *[]T, read func(starlark.Value) (T, error)) unpacker {
	return one(into, listOf(read))
}

func listOf[T any](read func(starlark.Value) (T, error)) func(starlark.Value) ([]T, error) {
	return func(v starlark.Value) ([]T, error) {
		items, ok := v.(starlark.Iterable)
		if !ok {
			return nil, fmt.Errorf("got %s, want a list", v.Type())
		}
		list := []T{}
		for item := range starlark.Elements(items) {
			value, err := read(item)
			if err != nil {
				return nil, err
			}
			list = append(list, value)
		}
		return list, nil
	}
}

func declared[T any](kind string) func(starlark.Value) (T, error) {
	return func(v starlark.Value) (value T, err error) {
		if d, ok := v.(*declaration[T]); ok {
			return d.value, nil
		}
		return value, fmt.Errorf("got %s, want %s(…)", v.Type(), kind)
	}
}

func asString(v starlark.Value) (string, error) {
	if s, ok := v.(starlark.String); ok {
		return string(s), nil
	}
	return "", fmt.Errorf("got %s, want a string", v.Type())
}

func asBytes(v starlark.Value) ([]byte, error) {
	if b, ok := v.(starlark.Bytes); ok {
		return []byte(b), nil
	}
	s, err := asString(v)
	return []byte(s), err
}

func asPath(v starlark.Value) (doc.Path, error) {
	text, err := asString(v)
	if err != nil {
		return nil, err
	}
	return doc.ParsePath(text)
}

func asExactPath(v starlark.Value) (doc.Path, error) {
	path, err := asPath(v)
	if path.HasWildcard() {
		return nil, errors.New("this path cannot have a wildcard")
	}
	return path, err
}

func asFunction(v starlark.Value) (starlark.Callable, error) {
	if fn, ok := v.(starlark.Callable); ok {
		return fn, nil
	}
	return nil, fmt.Errorf("got %s, want a function", v.Type())
}

func asValue(v starlark.Value) (starlark.Value, error) { return v, nil }
