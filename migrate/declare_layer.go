package migrate

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

func newLayer(a library.Call) (starlark.Value, error) {
	unpack := newPlainLayer
	switch layerKind(a) {
	case starlark.String("script"):
		unpack = newScriptedLayer
	case starlark.String("string"):
		unpack = newStringLayer
	}
	s, err := unpack(a)
	return declare(a, s, err)
}

func layerKind(a library.Call) starlark.Value {
	if len(a.Args) > 0 {
		return a.Args[0]
	}
	for _, pair := range a.Kwargs {
		if pair[0] == starlark.String("kind") {
			return pair[1]
		}
	}
	return nil
}

func newPlainLayer(a library.Call) (wrap.Spec, error) {
	var s wrap.Spec
	var text []byte
	err := a.Unpack(
		"kind", &s.Kind,
		"text?", one(&text, asBytes),
		"pairs?", unpacker(func(v starlark.Value) error { return unpackPairs(v, &s) }),
		"key?", one(&s.Key, asBytes),
		"mode?", &s.Mode,
		"iv?", one(&s.IV, asBytes),
		"no_padding?", &s.NoPadding,
		"url_safe?", &s.URLSafe,
		"password?", &s.Password,
		"name?", &s.Name,
	)
	if err != nil {
		return s, err
	}
	s.Text = string(text)
	return s, format.Validate(s)
}

func newStringLayer(a library.Call) (wrap.Spec, error) {
	var path doc.Path
	var stack []wrap.Spec
	err := a.Unpack("kind", new(string), "path", one(&path, asPath), "layers", one(&stack, asStack))
	if err == nil && (len(path) == 0 || len(stack) == 0) {
		err = errors.New("layer: a string layer needs a path and at least one layer")
	}
	return wrap.Spec{Kind: wrap.KindCustom, Custom: format.InStrings(path, stack)}, err
}

// asStack reads a list of layers. A kind that needs no settings may be given by its name.
func asStack(v starlark.Value) ([]wrap.Spec, error) {
	return listOf(func(v starlark.Value) (wrap.Spec, error) {
		if kind, ok := v.(starlark.String); ok {
			s := wrap.Spec{Kind: string(kind)}
			return s, format.Validate(s)
		}
		return declared[wrap.Spec]("layer")(v)
	})(v)
}

func unpackPairs(v starlark.Value, s *wrap.Spec) error {
	if table, ok := v.(*starlark.Dict); ok {
		items := starlark.Tuple{}
		for _, item := range table.Items() {
			items = append(items, item)
		}
		v = items
	}
	pairs, err := listOf(listOf(asString))(v)
	for _, pair := range pairs {
		if len(pair) != 2 {
			return errors.New("each pair is (as stored, as meant)")
		}
		s.Pairs = append(s.Pairs, [2]string(pair))
	}
	return err
}
