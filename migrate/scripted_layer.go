package migrate

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// byteFunction is a profile's function of a file's bytes. It may take the file as a second argument.
type byteFunction struct {
	doing, where string
	fn           *starlark.Function
}

// Unpack implements starlark.Unpacker.
func (f *byteFunction) Unpack(v starlark.Value) error {
	fn, ok := v.(*starlark.Function)
	if !ok || fn.NumParams() < 1 {
		return fmt.Errorf("got %s, want a function of the data, or of the data and the file", v.Type())
	}
	fn.Freeze()
	f.fn = fn
	return nil
}

func (f byteFunction) call(ctx context.Context, data, path string, kept starlark.Value) (starlark.Value, error) {
	result, err := runScript(ctx, nil, len(data), func(s *script) (starlark.Value, error) {
		s.readOnly = true
		if f.fn.NumParams() == 1 {
			return s.Call(f.fn, starlark.String(data))
		}
		return s.Call(f.fn, starlark.String(data), fileValue(path, kept))
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, scriptError(f.doing, f.where, nil, err)
	}
	return result, nil
}

func (f byteFunction) wrongResult(result starlark.Value, want string) error {
	at := f.fn.Position()
	got := "nothing"
	if result != nil {
		got = result.Type()
	}
	return &ScriptError{
		Doing:   f.doing,
		Where:   fmt.Sprintf("%s:%d", at.Filename(), at.Line),
		Message: fmt.Sprintf("it returned %s, and must return %s", got, want),
	}
}

// fileValue is what a byteFunction may know of its file.
func fileValue(path string, kept starlark.Value) starlark.Value {
	var folders starlark.Tuple
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(path)), "/") {
		folders = append(folders, starlark.String(folder))
	}
	return starlarkstruct.FromStringDict(starlark.String("file"), starlark.StringDict{
		"path":    starlark.String(filepath.ToSlash(path)),
		"name":    starlark.String(filepath.Base(path)),
		"folders": folders,
		"kept":    kept,
	})
}

// scriptedLayer is a layer that a profile takes off and puts back itself.
type scriptedLayer struct {
	label          string
	decode, encode byteFunction
}

func newScriptedLayer(a library.Call) (wrap.Spec, error) {
	l := &scriptedLayer{
		label:  "script",
		decode: byteFunction{doing: "decode", where: callerOf(a.Thread)},
		encode: byteFunction{doing: "encode", where: callerOf(a.Thread)},
	}
	err := a.Unpack("kind", new(string), "decode", &l.decode, "encode", &l.encode, "label?", &l.label)
	return wrap.Spec{Kind: wrap.KindCustom, Custom: l}, err
}

func (l *scriptedLayer) Label() string { return l.label }

func (l *scriptedLayer) Decode(ctx context.Context, data []byte, path string) ([]byte, wrap.Encoder, error) {
	var kept starlark.Value = starlark.None
	result, err := l.decode.call(ctx, blob.String(data), path, kept)
	if err != nil {
		return nil, nil, err
	}
	if result == starlark.None {
		return nil, nil, wrap.ErrStackMismatch
	}
	if pair, ok := result.(starlark.Tuple); ok && len(pair) == 2 {
		result = pair[0]
		kept = pair[1]
		kept.Freeze()
	}
	content, err := asBytes(result)
	if err != nil {
		return nil, nil, l.decode.wrongResult(result, "the content, (content, kept) or None")
	}
	encode := func(ctx context.Context, content []byte, path string) ([]byte, error) {
		result, err := l.encode.call(ctx, blob.String(content), path, kept)
		if err != nil {
			return nil, err
		}
		encoded, err := asBytes(result)
		if err != nil {
			return nil, l.encode.wrongResult(result, "a string or bytes")
		}
		return encoded, nil
	}
	return content, encode, nil
}
