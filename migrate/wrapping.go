package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/migrate/sandbox"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Wrapping is what a profile says about the bytes around its saves.
type Wrapping struct {
	Format    []wrap.Spec   // its stack, or the first of several
	Stacks    [][]wrap.Spec // all of them, in the order to try
	Checksums []format.Checksum
}

// unpackFormat takes a list of layers, or a list of such lists.
func (w *Wrapping) unpackFormat(v starlark.Value) (err error) {
	if items, ok := v.(starlark.Indexable); ok && items.Len() > 0 && items.Index(0).Type() == "list" {
		w.Stacks, err = listOf(asStack)(v)
	} else {
		w.Stacks, err = listOf(asStack)(starlark.Tuple{v})
	}
	w.Stacks = slices.DeleteFunc(w.Stacks, func(stack []wrap.Spec) bool { return len(stack) == 0 })
	if len(w.Stacks) > 0 {
		w.Format = w.Stacks[0]
	}
	return err
}

func newChecksum(a library.Call) (starlark.Value, error) {
	var c format.Checksum
	compute := byteFunction{doing: "the checksum", where: callerOf(a.Thread)}
	err := a.Unpack("path", one(&c.Path, asExactPath), "compute", &compute, "omit?", &c.Omit)
	if err == nil && len(c.Path) == 0 {
		err = errors.New("checksum: the path cannot be empty")
	}
	c.Compute = func(text, path string) (doc.Value, error) {
		sum, err := compute.call(context.Background(), text, path, starlark.None)
		switch sum := sum.(type) {
		case starlark.String:
			return new(doc.Style).String(string(sum)), nil
		case starlark.Int:
			return doc.ParseJSON(sum.String())
		}
		return doc.Value{}, cmp.Or(err, compute.wrongResult(sum, "a string or an int"))
	}
	return declare(a, c, err)
}

// unwrapData is the builtin unwrap, which takes layers off, outside in.
func unwrapData(a library.Call) (starlark.Value, error) {
	data, stack, err := unpackDataAndLayers(a)
	box := sandbox.Of(a.Thread)
	for i := 0; err == nil && i < len(stack); i++ {
		data, err = wrap.Remove(box.Context(), stack[i], data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.Name, err)
	}
	return starlark.String(blob.String(data)), nil
}

// wrapData is the builtin wrap, which is the inverse of unwrap with the same layers.
func wrapData(a library.Call) (starlark.Value, error) {
	data, stack, err := unpackDataAndLayers(a)
	for i := len(stack) - 1; err == nil && i >= 0; i-- {
		data, err = wrap.Apply(stack[i], data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.Name, err)
	}
	return starlark.String(blob.String(data)), nil
}

func unpackDataAndLayers(a library.Call) ([]byte, []wrap.Spec, error) {
	if len(a.Args) < 2 || len(a.Args) > 1+wrap.MaxLayers || len(a.Kwargs) > 0 {
		return nil, nil, fmt.Errorf("it takes the data, and then 1 to %d layers", wrap.MaxLayers)
	}
	data, err := asBytes(a.Args[0])
	if err != nil {
		return nil, nil, err
	}
	stack, err := asStack(a.Args[1:])
	if slices.ContainsFunc(stack, func(s wrap.Spec) bool { return s.Custom != nil }) {
		return nil, nil, errors.New("it takes no script or string layer; call that layer's functions")
	}
	return data, stack, err
}
