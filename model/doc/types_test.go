package doc_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

// bytesOnly has one type with a range.
type bytesOnly struct{}

func (bytesOnly) FitType(v doc.Value) (doc.Value, error) {
	if n, _ := v.Int(); v.Type() == "i8" && n > 127 {
		return v, errors.New("too large")
	}
	return v, nil
}

func typedDocument(t *testing.T, text string) doc.Document {
	t.Helper()
	root, err := doc.ParseTyped(text)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Typed(root, bytesOnly{})
}

func TestJSONRefusesTypes(t *testing.T) {
	for _, text := range []string{`5<i8>`, `[5<i8>]`, `{"a":[]<i8>}`} {
		if _, err := doc.ParseJSON(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
	plain, _ := doc.Parse(`{"a":0,"s":"[0]"}`)
	typed := typedDocument(t, `[5<i8>]<list>`).Root
	plain, _ = plain.Set(doc.MustPath("a"), typed)
	plain, _, _ = plain.Edit(doc.MustPath("s.0"), func(*doc.Match) (doc.Action, error) { return doc.Carry(typed), nil })
	if got := plain.Root.TypedText(); got != `{"a":[5],"s":"[[5]]"}` {
		t.Errorf("got %s", got)
	}
}

func TestTextsDropTypes(t *testing.T) {
	const want = `{"a":5,"b":"<x>","c":[null,true]}`
	d := typedDocument(t, `{"a":5<i8>,"b":"<x>"<s>,"c":[null<n>,true<b>]<l>}<root>`)
	for _, got := range []string{d.Root.Raw(), d.Root.Compact(), d.Root.Strict(), d.Text()} {
		if got != want {
			t.Errorf("got %s", got)
		}
	}
	if plain, _ := doc.ParseJSON(want); !doc.EqualStrict(d.Root, plain) || doc.SameBytes(d.Root, plain) {
		t.Error("types should count for Identical alone")
	}
	const odd = `Array["/a>"]%`
	if got := doc.List(doc.Int(1).WithType(odd)).At(0).Value.Type(); got != odd {
		t.Errorf("got %s", got)
	}
}

func TestFitGivesTypes(t *testing.T) {
	for _, c := range []struct{ old, value, want string }{
		{`5<i8>`, `6.0`, `6<i8>`},
		{`{"a":1<i8>,"b":2<i16>}<c>`, `{"b":3,"z":4}`, `{"b":3<i16>,"z":4}<c>`},
		{`[1<i8>,2<i16>]<l>`, `[2,1,7]`, `[2<i16>,1<i8>,7<i16>]<l>`},
		{`1<*q>`, `[1,2]`, `[1<*q>,2<*q>]<*>`},
		{`[1<i8>]`, `[300]`, ``},
	} {
		d := typedDocument(t, c.old)
		value, _ := doc.ParseJSON(c.value)
		got, err := d.Fit(nil, value, doc.KeepKinds)
		if got.TypedText() != c.want || errors.Is(err, doc.ErrUnfit) != (c.want == "") {
			t.Errorf("%s over %s: %s, %v", c.value, c.old, got.TypedText(), err)
		}
	}
}

func TestTypesSurviveEditsOfALargeList(t *testing.T) {
	items := func(item string) string { return "[" + strings.Repeat(item+",", 2999) + item + "]<l>" }
	d := typedDocument(t, items(`{"n":1<i8>}<c>`))
	d, _ = d.Set(doc.MustPath("#.n"), doc.Int(2))
	d, _ = d.Insert(nil, 5, "", d.Root.At(0).Value)
	d, _ = d.Reorder(nil, 5, 2900)
	d, err := d.Delete(doc.MustPath("0"))
	if err != nil || d.Root.TypedText() != items(`{"n":2<i8>}<c>`) || d.Root.Validate() != nil {
		t.Errorf("got %.200s, %v", d.Root.TypedText(), err)
	}
}

func TestAPathForManyItemsWorksOnOneAndOnNone(t *testing.T) {
	large := `{"pad":"` + strings.Repeat("x", 9000) + `","n":`
	for before, want := range map[string]string{
		`{"i":[{"n":1}<*>,{"n":2}<*>]<*>}`: `{"i":[{"n":7}<*>,{"n":7}<*>]<*>}`,
		`{"i":{"n":1}<*>}`:                 `{"i":{"n":7}<*>}`,
		`{"i":` + large + `1}<*>}`:         `{"i":` + large + `7}<*>}`,
		`{"i":""<*>}`:                      `{"i":{"n":7}<*>}`,
		`{"i":null<*>}`:                    `{"i":null<*>}`,
		`{"i":{}<either>}`:                 `{"i":{}<either>}`,
		`""<*>`:                            `""<*>`,
	} {
		d, err := typedDocument(t, before).Set(doc.MustPath("i.#.n"), doc.Int(7))
		if err != nil || d.Root.TypedText() != want {
			t.Errorf("%.60s became %.60s, %v", before, d.Root.TypedText(), err)
		}
	}
}
