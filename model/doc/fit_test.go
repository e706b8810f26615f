package doc

import (
	"errors"
	"strings"
	"testing"
)

func TestFit(t *testing.T) {
	const refused = "refused"
	for _, c := range []struct {
		save, value, want string
		rule              NumberRule
	}{
		{`{"v":10}`, `15.0`, `15`, KeepKinds},
		{`{"v":10}`, `-1.5e17`, `-150000000000000000`, KeepIntegers},
		{`{"v":10}`, `-0.0`, `0`, KeepKinds},
		{`{"v":10}`, `15.5`, `15.5`, KeepKinds},
		{`{"v":10}`, `1e300`, `1e300`, KeepKinds},
		{`{"v":10}`, `15.0`, `15.0`, ExactKinds},
		{`{"v":1.5}`, `2`, `2.0`, KeepKinds},
		{`{"v":1.5}`, `2`, `2`, KeepIntegers},
		{`{"v":{"x":1.5,"n":[1,2]}}`, `{"x":2,"n":[3.0,4.5,5.0]}`, `{"x":2.0,"n":[3,4.5,5.0]}`, KeepKinds},
		{`{"v":[2,1.0]}`, `[1.0,2]`, `[1.0,2]`, KeepKinds},
		{`{"v":1}`, `{x:2, /* y */ 3:"\v",}`, `{"x":2,"3":"\u000b"}`, KeepKinds},
		{`{w:1,"v":1}`, `{x:2}`, `{x:2}`, KeepKinds},
		{`{"v":{1:"a"}}`, `{"1":"A","2":"B"}`, `{1:"A",2:"B"}`, KeepKinds},
		{`{"v":1}`, `[NaN]`, refused, KeepKinds},
		{`{"v":1,"w":inf}`, `-Infinity`, `-inf`, KeepKinds},
		{`{"v":1,"w":NaN}`, `inf`, `Infinity`, KeepKinds},
		{`{"v":"Renée"}`, `"Zoë"`, `"Zoë"`, KeepKinds},
		{`{"v":"Renée"}`, "\"Zo\xeb\"", refused, KeepKinds},
		{`{"v":1}`, "{\"Zo\xeb\":1}", refused, KeepKinds},
		{"{\"v\":\"Caf\xe9\"}", `{"Château":"ë"}`, `{"Ch\u00e2teau":"\u00eb"}`, KeepKinds},
		// In GBK these two bytes are one character, and by chance they are also valid UTF-8.
		{"{\"v\":\"\xc2\xa5\",\"w\":\"\xb0\xa1\"}", "\"\xc2\xa5\"", "\"\xc2\xa5\"", KeepKinds},
	} {
		fitted, err := mustParse(t, c.save).Fit(MustPath("v"), mustParse(t, c.value).Root, c.rule)
		got := fitted.Raw()
		if errors.Is(err, ErrUnfit) {
			got = refused
		}
		if got != c.want {
			t.Errorf("%s into %s gives %s (%v), want %s", c.value, c.save, got, err, c.want)
		}
	}
}

func TestTextOfAnUnknownEncodingStaysASCII(t *testing.T) {
	for save, want := range map[string]string{
		`{"v":"Ada"}`:             `"Zo\u00eb"`,
		`{"v":"Ada","w":"Renée"}`: `"Zoë"`,
		`{"v":"Ada","w":[` + strings.Repeat(`"filler",`, 9000) + `"Renée"]}`: `"Zoë"`,
	} {
		d := mustParse(t, save)
		d.Style.UnknownEncoding = true
		if got := d.Style.String("Zoë").Raw(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAKeyInAnotherEncodingIsNotAddedTwice(t *testing.T) {
	d := mustParse(t, "{\"visits\":{\"Caf\xe9\":3,\"Mill\":1},\"other\":{\"a\":1}}")
	if _, err := d.Set(MustPath("visits.Café"), Int(9)); !errors.Is(err, ErrUnfit) {
		t.Errorf("set gives %v", err)
	}
	if _, err := d.Rename(MustPath("visits.Mill"), "Café"); !errors.Is(err, ErrUnfit) {
		t.Errorf("rename gives %v", err)
	}
	added, err := d.Set(MustPath("other.Café"), Int(9))
	if got := added.Get(MustPath("other")).Raw(); err != nil || got != `{"a":1,"Caf\u00e9":9}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestQuirks(t *testing.T) {
	filler := strings.Repeat(`{"a":1,"b":{"a":2}},`, 1000)
	d := mustParse(t, "{\"gold\":1,\"list\":["+filler+"{\"t\":inf,\"k\":1,\"k\":2,7:\"\\v\"}],\"gold\":\"\xe9\"}")
	quirks, err := d.Root.Quirks(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for kind, want := range map[QuirkKind]string{
		NonFinite:    "list.1000.t",
		BareKey:      "list.1000.7",
		DuplicateKey: "gold list.1000.k",
		OddEscape:    "list.1000.7",
		NotUTF8:      "gold",
	} {
		var paths []string
		for _, path := range quirks[kind].Paths {
			paths = append(paths, path.String())
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("kind %d is at %q, want %q", kind, got, want)
		}
	}
}
