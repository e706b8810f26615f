package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/savewright/savewright/migrate/analysis"
	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
)

// typedValue is what typed() gives: a value to be stored as a named type.
type typedValue struct {
	value starlark.Value
	name  string
}

func (t *typedValue) String() string        { return fmt.Sprintf("<%s as %s>", t.value.Type(), t.name) }
func (t *typedValue) Type() string          { return "typed" }
func (t *typedValue) Freeze()               { t.value.Freeze() }
func (t *typedValue) Truth() starlark.Bool  { return t.value.Truth() }
func (t *typedValue) Hash() (uint32, error) { return 0, errors.New("a typed value cannot be a key") }

func newTypedValue(a library.Call) (starlark.Value, error) {
	t := new(typedValue)
	var name starlark.Value
	err := a.Unpack("v", &t.value, "type", &name)
	if err != nil {
		return nil, err
	}
	t.name, err = optionalText(name, "typed: type")
	if inner, ok := t.value.(*typedValue); ok {
		t.value = inner.value
	}
	if t.name == "" {
		return t.value, err
	}
	return t, nil
}

// typer gives a script's value its stored types. In order of precedence, a part of it has the type that the script
// names, that of the value that it replaces, or that which it was read with.
type typer struct {
	*formatTypes
	reads   *reads
	flows   *analysis.Flows
	written []syntax.Expr // what gave the value
}

// keepsTypes reports whether what the call reads has stored types, and may be written again.
func (c *call) keepsTypes() bool { return c.cursor.Style().Types != nil && !c.script.readOnly }

// position returns where the profile makes the call.
func (c *call) position() analysis.Position { return analysis.PositionOf(c.thread.CallFrame(1).Pos) }

func (c *call) remember(v doc.Value, given starlark.Value) {
	c.script.types(c.cursor.Style()).reads.add(c.position(), v, given)
}

// typer returns one for the call's second argument, or nil for JSON.
func (c *call) typer() *typer {
	if !c.keepsTypes() {
		return nil
	}
	t := c.script.types(c.cursor.Style())
	t.reads.round++
	t.written = append(t.written[:0], t.flows.Argument(c.position(), 1, "v", "state"))
	return t
}

// types returns the script's one typer. Verbs do not nest, so it serves them all.
func (s *script) types(style *doc.Style) *typer {
	if s.typer == nil {
		s.typer = &typer{formatTypes: newFormatTypes(style), reads: new(reads), flows: s.profile.flows()}
	}
	return s.typer
}

// forResult returns a typer for what a function makes of one value.
func (t *typer) forResult(fn starlark.Callable, v doc.Value, given starlark.Value) *typer {
	inner := &typer{formatTypes: t.formatTypes, reads: &reads{outer: t.reads}, flows: t.flows}
	if f, ok := fn.(*starlark.Function); ok {
		at := analysis.PositionOf(f.Position())
		inner.reads.add(at, v, given)
		inner.written = t.flows.Results(at)
	}
	return inner
}

// supplied is one part of a script's value.
type supplied struct {
	given   starlark.Value
	spelled doc.Value
	part    doc.Path // from the whole value
}

func (s supplied) entry(e doc.Entry) supplied {
	inner := supplied{spelled: e.Value, part: s.part.Join(e.Segment())}
	if members, ok := s.given.(*starlark.Dict); ok {
		inner.given, _, _ = members.Get(starlark.String(e.Key()))
	} else {
		inner.given = s.given.(starlark.Indexable).Index(e.Position)
	}
	return inner
}

// over types a value that takes the place of old, which may be missing.
func (t *typer) over(old doc.Value, s supplied) (doc.Value, error) {
	if named, ok := s.given.(*typedValue); ok {
		return t.named(old, s, named)
	}
	switch {
	case s.spelled.Kind() == doc.Object:
		return t.object(old, s)
	case s.spelled.Kind() == doc.Array:
		return t.list(old.AsList(), s)
	case old.IsData() || old.IsLoneItem():
		return s.spelled.TypedLike(old), nil
	}
	return s.spelled.TypedLike(t.asRead(s)), nil
}

func (t *typer) named(old doc.Value, s supplied, named *typedValue) (doc.Value, error) {
	s.given = named.value
	v, err := t.withNamedType(s.spelled, named.name)
	if err != nil || !v.IsContainer() {
		return v, err
	}
	if v.Type() != old.Type() && v.Kind() == doc.Array {
		old = doc.List().WithType(v.Type()) // the items are to be of the new type
	}
	inside, err := t.over(old, s)
	return inside.WithType(v.Type()), err
}

// asRead returns a plain value as the script read it, or nothing.
func (t *typer) asRead(s supplied) doc.Value {
	return t.reads.plain(t.flows.Trace(t.written, s.part), s.spelled)
}

func (t *typer) object(old doc.Value, s supplied) (doc.Value, error) {
	read := t.reads.container(s.given)
	oldMembers := membersOf(old)
	readMembers := membersOf(read)
	var members []doc.Member
	for e := range s.spelled.Entries {
		model, replaces := oldMembers[e.Key()]
		if was := readMembers[e.Key()]; !replaces && was.Kind() == e.Value.Kind() {
			model = was
		}
		v, err := t.over(model, s.entry(e))
		if err != nil {
			return doc.Value{}, err
		}
		members = append(members, doc.Member{Key: e.Key(), Value: v})
	}
	v := t.save.Style.Object(members...)
	if old.Kind() == doc.Object {
		return v.TypedLike(old).ArrangedLike(cmp.Or(read, old)), nil
	}
	return v.TypedLike(read), nil
}

func membersOf(v doc.Value) map[string]doc.Value {
	if v.Kind() != doc.Object {
		return nil
	}
	return v.Members()
}

func (t *typer) list(old doc.Value, s supplied) (doc.Value, error) {
	if old.Kind() != doc.Array {
		old = t.reads.container(s.given)
	}
	oldItems := old.Values()
	byText := make(map[string]doc.Value, len(oldItems))
	for _, item := range slices.Backward(oldItems) {
		byText[item.Canonical()] = item
	}
	decides := t.decidesTypes(old)
	last := lastAsNeighbour(old)
	var items []doc.Value
	for e := range s.spelled.Entries {
		neighbour := last
		if e.Position < len(oldItems) {
			neighbour = oldItems[e.Position]
		}
		same, isKnown := byText[e.Value.Canonical()]
		if isKnown && !doc.Equal(neighbour, e.Value) { // it has only moved
			neighbour = same
		}
		item, err := t.item(neighbour, decides || isKnown, s.entry(e))
		if err != nil {
			return doc.Value{}, err
		}
		items = append(items, item)
	}
	return doc.List(items...).TypedLike(old), nil
}

// item types an item of a list. One that was read keeps its own types, and a new one takes its neighbour's.
// If likeNeighbour is set, so does any plain one.
func (t *typer) item(neighbour doc.Value, likeNeighbour bool, s supplied) (doc.Value, error) {
	if read := t.reads.container(s.given); read.Exists() {
		return t.over(read, s)
	}
	if _, isNamed := s.given.(*typedValue); isNamed || s.spelled.IsContainer() {
		return t.over(neighbour, s)
	}
	if !likeNeighbour {
		if read := t.asRead(s); read.Exists() && !t.isOnlyForMembers(read) {
			return s.spelled.TypedLike(read), nil
		}
	}
	if t.isOnlyForMembers(neighbour) { // as in what get gives for a wildcard
		return s.spelled, nil
	}
	return s.spelled.TypedLike(neighbour), nil
}

// appended types a value that goes at the end of a list, which may be missing.
func (t *typer) appended(list doc.Value, s supplied) (doc.Value, error) {
	return t.item(lastAsNeighbour(list), t.decidesTypes(list), s)
}

func lastAsNeighbour(list doc.Value) doc.Value {
	if list.Kind() != doc.Array || list.Len() == 0 {
		return doc.Value{}
	}
	return list.At(list.Len() - 1).Value.AsNeighbour()
}

// changesTypes reports whether any part of v has another type than the same part of old.
func changesTypes(style *doc.Style, old, v doc.Value) bool {
	return style.Types != nil && retypes(old, v)
}

func retypes(old, v doc.Value) bool {
	switch {
	case old.Kind() != v.Kind() || doc.SameBytes(old, v):
		return false
	case v.StoredOtherwise(old):
		return true
	case v.Kind() == doc.Array:
		oldItems := old.Values()
		items := v.Values()
		for i := range min(len(oldItems), len(items)) {
			if retypes(oldItems[i], items[i]) {
				return true
			}
		}
	case v.Kind() == doc.Object:
		oldMembers := old.Members()
		for e := range v.Entries {
			if retypes(oldMembers[e.Key()], e.Value) {
				return true
			}
		}
	}
	return false
}

// become is Match.Become, which would keep an equal value even if its types are to change.
func become(m *doc.Match, v doc.Value) (doc.Action, error) {
	if changesTypes(m.Style, m.Value, v) {
		return doc.Write(v), nil
	}
	return m.Become(v)
}
