package migrate

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAGenerationThatCannotBeOrderedCountsAsTooNew(t *testing.T) {
	for _, c := range []struct {
		domain       string
		tooNew, rest []string
	}{
		{
			domain: `versions = ["1.1", "1.2"], current = "1.2"`,
			tooNew: []string{
				`"1.2b"`,
				`"1.2-hotfix1"`,
				`"1.2 Update 3"`,
				`"1.2.0"`,
				`"1.10"`,
				`"Beta 0.1"`,
				`"Autumn"`,
				`""`,
				`{"major":2}`,
			},
			rest: []string{`"1.1b"`, `"1.1.5"`, `"0.9"`, `"1.2"`, `null`},
		},
		{domain: `versions = ["1.1", "1.25"], current = "1.25"`, tooNew: []string{`"1.5"`}, rest: []string{`"1.0"`}},
		{domain: `versions = ["1.8", "1.10"], current = "1.10"`, tooNew: []string{`"1.11"`}, rest: []string{`"1.9"`}},
		{
			domain: `versions = ["1.0092", "1.010"], current = "1.010"`,
			tooNew: []string{`"1.02"`},
			rest:   []string{`"1.005"`},
		},
		{domain: `current = 2`, tooNew: []string{`"2b"`, `"1.2.3"`, `[3,0]`, `NaN`}, rest: []string{`1.5`, `"2"`, `0`}},
		{domain: `current = 2, lenient = True`, tooNew: []string{`3`}, rest: []string{`"2b"`, `[3]`}},
	} {
		isTooNew := func(generation string) bool {
			g, d := open(
				t, "profile(name = 'game')\ndomain('Save', generation = 'g', "+c.domain+")", `{"g":`+generation+`}`,
			)
			_, tooNew := errors.AsType[*TooNewError](g.Plan(t.Context(), d, Target{}).Err)
			return tooNew
		}
		for _, generation := range c.tooNew {
			if !isTooNew(generation) {
				t.Errorf("with %s, %s is writable", c.domain, generation)
			}
		}
		for _, generation := range c.rest {
			if isTooNew(generation) {
				t.Errorf("with %s, %s is too new", c.domain, generation)
			}
		}
	}
}

func TestAFaultySchemaIsBlamedOnTheProfile(t *testing.T) {
	for _, schema := range []string{
		`{"properties": {"n": {"pattern": "^(?!x)"}}}`, `{"type": "text"}`, `{"$ref": "other.json"}`,
		`{"properties": {"n": {"$ref": "#/properties/n"}}}`,
	} {
		source := "profile(name = 'game')\ndomain('Save', generation = 'g', current = 1, shapes = {1: " + schema + "})"
		_, err := tryLoad(source)
		if err == nil {
			g, d := open(t, source, `{"g":1,"n":"abc"}`)
			_, err = g.Check(t.Context(), d, Target{})
		}
		fault, ok := errors.AsType[*ScriptError](err)
		if !ok || fault.Where != "game.star:2" || !strings.Contains(fault.Message, "schema is faulty") {
			t.Errorf("%s: got %v", schema, err)
		}
	}
}

func TestAScriptRefusesAnIntegerPastTheLimit(t *testing.T) {
	for digits, want := range map[int]string{
		maxDigits:     "<nil>",
		maxDigits + 1: "at v.n: game.star:4: this integer has 10001 digits",
	} {
		r := migrate(t, oneStep("s.kind('n')\ns.get('n')"), `{"g":1,"v":{"n":-`+strings.Repeat("7", digits)+`}}`, "")
		if !strings.Contains(fmt.Sprint(r.Err), want) {
			t.Errorf("%d digits: got %v", digits, r.Err)
		}
	}
}
