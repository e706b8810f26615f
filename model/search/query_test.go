package search

import (
	"errors"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/savewright/savewright/model/doc"
)

const party = `{"name":{"first":"Ada","last":"Oak"},"a.b":1,"#":2,"@type":3,"tags":["x","y"],"grid":[[1,2],[3,
	[4]]],"cols":{"id":[1,2],"v":[3,4]},"text":"12",
"party":[{"id":1,"name":"Bo","hp":-1.5,"on":true,"bag":["rope","herb"]},{"id":2,"name":"Cy \"the\" (2nd).",
	"hp":20,"on":false,"bag":[]},{"id":3,"name":"Bea","hp":0,"bag":["herb"]}]}`

func TestQueryAgreesWithGjsonOnStrictJSON(t *testing.T) {
	root := parse(t, party)
	for query := range strings.SplitSeq(
		`name.last; name|first; a\.b; #; @type; tags.#; tags.1; tags.5; na*.f?rst; *.last; no.such; party.#.id; `+
			`party.#.on; party.#.bag.#; `+
			`party.#.bag.0; party.#.bag|0; party.#(hp<0)#.id; party.#(hp>=0).name; party.#(hp>99); party.#(hp>99)#; `+
			`party.#(name=="Bo").id; party.#(name!="Bo")#.id; `+
			`party.#(name%"B*")#.id; party.#(name!%"B*")#.id; party.#(name=="Cy \"the\" (2nd).").id; party.#(on)#.id; `+
			`party.#(on==true)#.id; party.#(on==~false)#.id; `+
			`party.#(on!=~*)#.id; party.#(hp==~true)#.id; party.#(bag.#(=="herb"))#.id; party.#(bag.#>1)#.id; `+
			`party.#(hp<=0)#|#; party.#(hp<=0)#|#(id>1)#.name; party.#[id=2].hp; `+
			`party.#( hp > .5 )#.id; tags.#(!="x")#; party.#.{id,"n":name}; [name.first,tags.0,no]; `+
			`{name.first,tags.#}; `+
			`{"k":!true,"n":!1.5,"s":!"a.b"}; party.#.[id,hp]|1.0; `+
			`tags.@reverse; name.@reverse; tags|@reverse|0; name.@keys; tags.@keys; name.@values; grid.@flatten; `+
			`grid.@flatten:{"deep":true}; party.@join; cols.@group; `+
			`@this.tags; tags.@tostr; text.@fromstr; @dig:id; party.@dig:bag.0|#; name.@ugly; name.@valid.first`, "; ",
	) {
		result, err := Query(t.Context(), root, query)
		want, _ := doc.ParseJSON(gjson.Get(party, query).Raw)
		if got, _ := result.Value(); err != nil || got.Compact() != want.Compact() {
			t.Errorf("%s: got %s, %v; gjson gives %s", query, result.Text(), err, want.Raw())
		}
	}
}

func TestQueryReadsWhatTheGameReads(t *testing.T) {
	root := parse(
		t,
		`{l: [/* {"id":0}, */ {id: 9007199254740992, hp: NaN, o: null}, {"id": 9007199254740993, "hp": 1,
	"hp": -1, o: 0},],
		"s": "{\"in\":[{\"k\":\"\\u00e9\",\"v\":-Infinity}]}", "": {"x": 1, "x": 2}}`,
	)
	for query, want := range map[string]string{
		`l.#`:                          "2 at",
		`l.#(id==9007199254740993)#.o`: "[0] at l.1.o",
		`l.#(id>9007199254740992).id`:  "9007199254740993 at l.1.id",
		`l.#(id>9007199254740992.5).o`: "0 at l.1.o",
		`l.#(hp<0)#.hp`:                "[-1] at l.1.hp",
		`l.#(hp==NaN)#.hp`:             "[NaN] at l.0.hp",
		`l.#(o==null)#.o`:              "[null] at l.0.o",
		`l.#(o=="x")#`:                 "[] at",
		`s.in.#(k=="é").v`:             "-Infinity at s.in.0.v",
		`"".*`:                         `2 at "".x`,
		`l.#.{hp}|@reverse`:            `[{"hp":-1},{"hp":NaN}] at l.1.hp l.0.hp`,
		`@dig:v`:                       "[-Infinity] at s.in.0.v",
	} {
		result, err := Query(t.Context(), root, query)
		got := result.Text() + " at"
		for _, row := range result.Rows() {
			if path, ok := row.Path(); ok {
				got += " " + path.String()
				if root.Get(path).Raw() != row.Text() {
					t.Errorf("%s: %s does not lead to %s", query, path, row.Text())
				}
			}
		}
		if err != nil || got != want {
			t.Errorf("%s: %s, %v", query, got, err)
		}
	}
}

func TestQueryRefuses(t *testing.T) {
	root := parse(t, party)
	for _, query := range []string{
		"party.#(hp<0",
		"party.#(hp<)",
		"party.#(hp<0)x",
		"party.#(hp<0 && id>1)#",
		"a..b",
		"a.",
		"[a,,b]",
		`a\`,
		"party.#(hp!1)",
		strings.Repeat("[", 5000),
	} {
		if _, err := Query(t.Context(), root, query); !errors.Is(err, ErrBadQuery) {
			t.Errorf("%.30s: %v", query, err)
		}
	}
	for _, query := range []string{strings.Repeat("[@this,@this].", 60) + "0", strings.Repeat("@tostr.", 60) + "0"} {
		if _, err := Query(t.Context(), root, query); err == nil || !strings.Contains(err.Error(), "narrow the query") {
			t.Errorf("%.30s: %v", query, err)
		}
	}
}

func TestQueryOnDeepestDocument(t *testing.T) {
	root := parse(t, strings.Repeat("[", doc.MaxDepth-1)+`{"k":1}`+strings.Repeat("]", doc.MaxDepth-1))
	if result, err := Query(t.Context(), root, "@dig:k"); err != nil || result.Text() != "[1]" {
		t.Fatal(result.Text(), err)
	}
}

func FuzzQuery(f *testing.F) {
	for _, query := range []string{`party.#(bag.#(=="herb"))#.{id,"n":name}|@reverse`, `@dig:id|[0,!1]`, `na*.@keys`} {
		f.Add(query)
	}
	root := parse(f, party)
	f.Fuzz(func(t *testing.T, query string) {
		result, _ := Query(t.Context(), root, query)
		for _, row := range result.Rows() {
			if path, ok := row.Path(); ok && root.Get(path).Raw() != row.Text() {
				t.Fatalf("%s does not lead to %s", path, row.Text())
			}
		}
	})
}
