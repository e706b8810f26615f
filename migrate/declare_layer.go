package migrate

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

func newLayer(a library.Call) (starlark.Value, error) {
	var s wrap.Spec
	var text []byte
	err := a.Unpack("kind", &s.Kind, "text?", one(&text, asBytes), "pairs?", unpacker(func(v starlark.Value) error {
		return unpackPairs(v, &s)
	}),
		"key?", one(&s.Key, asBytes), "mode?", &s.Mode, "iv?", one(&s.IV, asBytes),
		"no_padding?", &s.NoPadding, "url_safe?", &s.URLSafe, "password?", &s.Password)
	s.Text = string(text)
	if err == nil {
		err = format.Validate(s)
	}
	return declare(a, s, err)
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
