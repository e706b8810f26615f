package format

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// A string may hold a whole save. If its layers are known by their marks, it stays a string, and package doc opens it
// when a path goes in. If they need a key, a profile names the string, and a layer opens it in place.

func init() { doc.RegisterUnwrapper(markedStrings{}) }

type markedStrings struct{}

// Starts knows, in Base64, the starts of JSON, gzip, zlib and LZ-String, and percent-encoded JSON.
func (markedStrings) Starts(spelling string) bool {
	if len(spelling) < len(`eyJhIjoxfQ"`) {
		return false
	}
	switch spelling[:3] {
	case "eyJ", "eyA", "ewo", "ew0", "W3s", "W1s", "WyJ", "Wwo", "Ww0", "H4s", "N4I", "N4K", "Nob", "%7B", "%5B", "JTd":
		return true
	}
	return spelling[0] == 'e' && strings.IndexByte("JNAF", spelling[1]) >= 0 && len(spelling) > 16
}

func (markedStrings) Unwrap(text string) (string, func(string) string, bool) {
	ctx := context.Background()
	u, err := Unwrap(ctx, blob.Bytes(text), Options{})
	if err != nil || u.Damage != nil || len(u.Layers) == 0 {
		return "", nil, false
	}
	rewrap := func(content string) string {
		wrapped, _ := u.Layers.Apply(ctx, blob.Bytes(content), "") // in memory, these layers cannot fail
		return string(wrapped)
	}
	return u.Text, rewrap, true
}

// InStrings returns the layer that opens, in place, each string at a path of a JSON text that has a stack's layers.
func InStrings(path doc.Path, stack []wrap.Spec) wrap.Custom {
	return &stringsLayer{path: path, stack: stack}
}

type stringsLayer struct {
	path  doc.Path
	stack []wrap.Spec
}

// openedString is one string as it was found.
type openedString struct {
	stored doc.Value
	layers wrap.Layers
	inner  doc.Document
}

func (l *stringsLayer) Label() string { return "save in " + l.path.String() }

// each replaces each value at the layer's path in a JSON text.
func (l *stringsLayer) each(data []byte, replace func(*doc.Match) (doc.Value, error)) ([]byte, error) {
	d, err := jsontext.Parse(codec.Source{Text: blob.String(data)})
	if err != nil {
		return nil, wrap.ErrStackMismatch
	}
	var changes []doc.Change
	for path, v := range d.Root.Select(l.path) {
		path = slices.Clone(path)
		replacement, err := replace(&doc.Match{Path: path, Value: v, Style: &d.Style})
		if err != nil {
			return nil, err
		}
		changes = append(changes, doc.Change{Path: path, Action: doc.Verbatim(replacement)})
	}
	root, err := doc.Batch(d.Root, changes, &d.Style, "")
	return blob.Bytes(d.With(root).Text()), err
}

func (l *stringsLayer) Decode(ctx context.Context, data []byte, path string) ([]byte, wrap.Encoder, error) {
	opened := map[string]*openedString{} // nil for an object or a list that was never in a string
	var first *openedString
	content, err := l.each(data, func(m *doc.Match) (doc.Value, error) {
		if m.Value.IsContainer() {
			opened[m.Path.String()] = nil
		}
		s, ok := l.open(ctx, m.Value, path)
		if !ok {
			return m.Value, ctx.Err()
		}
		opened[m.Path.String()] = s
		first = cmp.Or(first, s)
		return s.inner.Root, nil
	})
	if err != nil || first == nil {
		return nil, nil, cmp.Or(err, wrap.ErrStackMismatch)
	}
	encode := func(ctx context.Context, content []byte, path string) ([]byte, error) {
		return l.each(content, func(m *doc.Match) (doc.Value, error) {
			s, known := opened[m.Path.String()]
			if !known {
				s = first
			}
			if s == nil || !m.Value.IsContainer() {
				return m.Value, nil
			}
			return s.store(ctx, m, path)
		})
	}
	return content, encode, nil
}

func (l *stringsLayer) open(ctx context.Context, v doc.Value, path string) (*openedString, bool) {
	if v.Kind() != doc.String {
		return nil, false
	}
	u, err := Unwrap(ctx, blob.Bytes(v.Text()), Options{Stack: l.stack, Path: path})
	if err != nil || u.Damage != nil {
		return nil, false
	}
	inner, err := jsontext.Parse(u.source(u.Text))
	return &openedString{stored: v, layers: u.Layers, inner: inner}, err == nil && inner.Root.IsContainer()
}

func (s *openedString) store(ctx context.Context, m *doc.Match, path string) (doc.Value, error) {
	if doc.SameBytes(m.Value, s.inner.Root) {
		return s.stored, nil
	}
	wrapped, err := s.layers.Apply(ctx, blob.Bytes(s.inner.With(m.Value).Text()), path)
	return m.Style.Requote(s.stored, string(wrapped)), err
}
