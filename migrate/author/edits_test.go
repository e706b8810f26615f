package author

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
)

func TestFixFromEditsWorksOnAnotherSave(t *testing.T) {
	for _, c := range []struct{ before, after, other, want string }{
		{
			`"hp":1,"x":2,"old":"keep"`,
			`"hp":80,"new":"keep","y":[1]`,
			`"hp":5,"x":9,"old":"mine"`,
			`"hp":80,"new":"mine","y":[1]`,
		},
		{
			`"l":[{"id":1,"w":4},{"id":2,"w":5}]`,
			`"l":[{"id":1,"w":0},{"id":2,"w":0}]`,
			`"l":[{"id":7,"w":9}]`,
			`"l":[{"id":7,"w":0}]`,
		},
		{
			`"l":[{"id":1,"w":0},{"id":2,"w":5}]`,
			`"l":[{"id":1,"w":0},{"id":2,"w":0}]`,
			`"l":[{"id":2,"w":9},{"id":7,"w":9}]`,
			`"l":[{"id":2,"w":0},{"id":7,"w":9}]`,
		},
		{
			`"l":[{"id":1,"a":7},{"id":2,"a":8}]`,
			`"l":[{"id":1,"b":7},{"id":2,"b":8}]`,
			`"l":[{"id":7,"a":9}]`,
			`"l":[{"id":7,"b":9}]`,
		},
		{
			`"l":[{"id":1},{"id":2},{"id":3}]`,
			`"l":[{"id":2},{"id":4}]`,
			`"l":[{"id":3},{"id":9}]`,
			`"l":[{"id":9},{"id":4}]`,
		},
		{`"l":["cursed","rich","wet"]`, `"l":["rich"]`, `"l":["fed","cursed"]`, `"l":["fed"]`},
		{`"l":[5,6,7,8,9]`, `"l":[6,8,9]`, `"l":[1,2,3,4]`, `"l":[2,4]`},
		{`"l":[1,2,3]`, `"l":[3,1,2]`, `"l":[]`, `"l":[3,1,2]`},
		{
			`"l":[{"id":1,"b":[{"name":"x","n":1},{"name":"y","n":1}]},{"id":2}]`,
			`"l":[{"id":1,"b":[{"name":"x","n":1},{"name":"y","n":9}]},{"id":2}]`,
			`"l":[{"id":2},{"id":1,"b":[{"name":"y","n":2}]}]`, `"l":[{"id":2},{"id":1,"b":[{"name":"y","n":9}]}]`,
		},
	} {
		draft := must(FixFromEdits(t.Context(), Request{
			Before: versioned("1", c.before),
			After:  versioned("1", c.after),
			Title:  `Mend "it"`,
		}))
		p, other := load(t, draft.Source), versioned("1", c.other)
		got, _, err := must(p.Game("", other)).Apply(t.Context(), p.Fixes[0], other, migrate.Target{})
		if err != nil || len(draft.Unexplained) > 0 || !doc.Equal(got.Root, versioned("1", c.want).Root) {
			t.Errorf("%s became %s, %v, leaving %v by\n%s", c.other, got.Text(), err, draft.Unexplained, draft.Source)
		}
	}
}

func TestStepFromEdits(t *testing.T) {
	before := versioned("4", `"speed":1.0,"debug":true`)
	for edited, want := range map[string]string{"4": "5", "9": "9"} {
		draft := must(StepFromEdits(t.Context(), Request{Before: before, After: versioned(edited, `"speed":2.5`)}))
		got := migrated(t, draft.Source, before).Text()
		if got != versioned(want, `"speed":2.5`).Text() || len(draft.Unexplained) > 0 {
			t.Errorf("%s, leaving %v", got, draft.Unexplained)
		}
	}
	_, err := StepFromEdits(t.Context(), Request{Before: before, After: before})
	if err == nil || !strings.Contains(err.Error(), "no value was edited") {
		t.Error(err)
	}
}

func TestFrozenShape(t *testing.T) {
	samples := []doc.Document{
		versioned("1", `"hp":1,"pet":null,"bag":{"wood":1},"l":[{"id":1,"n":"a","rare":true}],"part":{"a":1,"b":""}`),
		versioned("1", `"hp":NaN,"pet":null,"bag":{"iron":2},"l":[{"id":2,"n":"b"}],"part":{"a":1,"b":""}`),
	}
	schema := must(FrozenShape([]doc.Value{samples[0].Root, samples[1].Root}, doc.MustPath("part")))
	source := must(AddShape(
		must(AddShape(must(NewProfile(Game{}, samples...)), "Save", "1", "replaced.json")), "Save", "1", "shape.json",
	))
	p := must(migrate.Load(
		t.Context(),
		fstest.MapFS{"g.star": {Data: []byte(source)}, "shape.json": {Data: []byte(schema)}},
		"g.star",
		"g.star",
	))
	for members, fits := range map[string]bool{
		`"hp":2.5,"pet":{},"bag":{"tin":1},"l":[],"part":7`:              true,
		`"hp":NaN,"pet":null,"bag":{},"l":[{"id":1,"n":""}],"part":{}`:   true,
		`"life":1,"pet":null,"bag":{},"l":[],"part":{}`:                  false,
		`"hp":1,"pet":null,"bag":{"tin":"x"},"l":[],"part":{}`:           false,
		`"hp":1,"pet":null,"bag":{},"l":[{"id":1}],"part":{}`:            false,
		`"hp":1,"pet":null,"bag":{},"l":[],"part":{},"difficulty":"low"`: false,
	} {
		save := versioned("1", members)
		problems := must(must(p.Game("", save)).Check(t.Context(), save, migrate.Target{}))
		if (len(problems) == 0) != fits {
			t.Errorf("%s: %v", members, problems)
		}
	}
}

func TestGuessVersion(t *testing.T) {
	for save, want := range map[string]string{ // field, payload
		`{"gameVersion":"1.2.0","saveVersion":3}`:           "saveVersion ",
		`{"g":2,"v":{"vrs":"2.1"}}`:                         "g v",
		`{"meta":{"version":4},"data":{"a":1}}`:             "meta.version data",
		`{"version":1,"data":{},"world":{}}`:                "version ",
		`{"Version":{"__type":"float","value":1.26}}`:       "Version.value ",
		`[{"formatVersion":2},{"x":1}]`:                     "0.formatVersion ",
		`{"server":3,"conversions":"none","color":{"g":1}}`: " ",
	} {
		if guess, _ := GuessVersion(parse(save)); guess.Field.String()+" "+guess.Payload.String() != want {
			t.Errorf("%s: %+v", save, guess)
		}
	}
}

func TestNewProfileTellsGamesOfOneEngine(t *testing.T) {
	save := func(class string) doc.Document {
		return parse(`{"engine":2,"dataVersion":1,"type":"` + class + `","checksum":"0","data":{"name":"Ada"}}`)
	}
	p := load(t, must(NewProfile(Game{Title: "Oak Fall"}, save("Oak.Player"))))
	if p.Name != "oak-fall" || !p.Recognises(t.Context(), "", save("Oak.Player")) ||
		p.Recognises(t.Context(), "", save("Elm.Player")) {
		t.Error("it takes another game's save, or not its own")
	}
	for _, g := range []Game{{Name: "../up"}, {Domains: []Domain{{Field: doc.MustPath("missing")}}}} {
		if _, err := NewProfile(g, save("Oak.Player")); err == nil {
			t.Errorf("%+v is accepted", g)
		}
	}
}
