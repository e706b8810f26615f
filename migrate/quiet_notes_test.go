package migrate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/note"
)

func TestDefaultsFillEveryDepthAsOneNote(t *testing.T) {
	const state = `{"a": 1, "o": {"x": 1, "y": {"z": 2}}, "l": [{"n": 0}, {"n": 1}, {"n": 2}], "s": {"k": 1}}`
	runStepCases(t, []stepCase{
		{
			`s.defaults("", ` + state + `)`, `{"s":null,"l":[{},{"n":9}],"o":{"x":1.50},"own":0}`,
			`{"s":null,"l":[{"n":0},{"n":9}],"o":{"x":1.50,"y":{"z":2}},"own":0,"a":1}`, "defaulted v 3",
		},
		{`s.defaults("o", {"x": 1}, why = "w")`, `{}`, `{"o":{"x":1}}`, "reconstructed v.o 1"},
		{`s.defaults("l.#", {"x": 1})`, `{"l":[{},null,{"x":2}]}`, `{"l":[{"x":1},null,{"x":2}]}`, "defaulted v.l.# 1"},
		{`s.defaults("j", {"x": 1})`, `{"j":"{\"y\":2}"}`, `{"j":"{\"y\":2,\"x\":1}"}`, "defaulted v.j 1"},
	})
}

func TestOnlyTheSavesOwnDataCanBeLost(t *testing.T) {
	const fill = "s.defaults('', {'a': 0, 'o': {'b': 0}, 'l': [{'n': 0}, {'n': 0}]})\n"
	for _, c := range []struct{ body, before, notes string }{
		{fill + `s.set("a", 5)`, `{}`, ""},
		{fill + `s.set("a", 5)`, `{"a":0}`, "undeclared v.a 1"},
		{fill + `s.set("a", 5); s.set("a", 6)`, `{}`, "undeclared v.a 1"},
		{fill + `s.set("a", 5, why = "w")`, `{}`, "reconstructed v.a 1"},
		{fill + `s.move("old", "a")`, `{"old":7}`, ""},
		{fill + `s.move("old", "a"); s.set("a", 1)`, `{"old":0}`, "undeclared v.a 1"},
		{fill + `s.move("o", "p"); s.set("p.b", 1)`, `{}`, ""},
		{fill + `s.set("o", 1)`, `{"o":{"own":1}}`, "undeclared v.o 1"},
		{fill + `[s.move("m.%d" % i, "l.%d.n" % i) for i in [1, 0]]`, `{"m":[3,4]}`, ""},
		{fill + `s.drop(["a", "o.b"], why = "w")`, `{"a":0}`, "lost v.a 1"},
		{`s.default("l.#.n", 0); s.set("l.#.n", 1)`, `{"l":[{},{"n":0}]}`, "undeclared v.l.#.n 1"},
		{`s.default("a", 0); s.set("a", 1, why = "w")`, `{}`, "replaced v.a 1"},
		{`s.set("b", s.take("a") * 2)`, `{"a":2}`, ""},
		{`s.set(["a", "b"], 1, replaces = "w")`, `{"b":2}`, "replaced v.b 1"},
		{`s.convert("a", lambda o: [o["x"], o["y"]])`, `{"a":{"x":1,"y":2}}`, ""},
		{`s.convert("a", lambda o: [o["x"]])`, `{"a":{"x":1,"y":1}}`, "undeclared v.a 1"},
		{`s.drop(["a", "b.#", "c"], why = "w")`, `{"a":1,"b":[1,2]}`, "lost v.a 3"},
		{"r = reason('w')\ns.assume('a', 1, why = r)\ns.assume('b', 2, why = r)", `{}`, "reconstructed v.a 2"},
	} {
		r := migrate(t, oneStep(c.body), `{"g":1,"v":`+c.before+`}`, "")
		if got := summary(note.Lossy(r.Effects())); r.Err != nil || got != c.notes {
			t.Errorf("%s on %s: got %q, %v, want %q", c.body, c.before, got, r.Err, c.notes)
		}
	}
}

func TestADefaultOfAnEarlierStepIsNoLoss(t *testing.T) {
	const source = `profile(name = "game")
domain("S", "g", steps = [below(2, lambda s: s.default("a", 0)), below(3, lambda s: s.move("a", "b")),
    below(4, lambda s: s.set("b", 1))])`
	for save, want := range map[string]string{`{"g":1}`: "", `{"g":1,"a":0}`: "undeclared b 1"} {
		if got := summary(note.Lossy(migrate(t, source, save, "").Effects())); got != want {
			t.Errorf("%s: got %q, want %q", save, got, want)
		}
	}
}

func TestAnIndexExtendsAListByOne(t *testing.T) {
	runStepCases(t, []stepCase{
		{`s.set("l.2", 9)`, `{"l":[1,2]}`, `{"l":[1,2,9]}`, "derived v.l.2 1"},
		{`s.default("o.1.#.1.x", 0)`, `{"o":{"1":[[5]]}}`, `{"o":{"1":[[5,{"x":0}]]}}`, "defaulted v.o.1.#.1.x 1"},
	})
	r := migrate(t, oneStep(`s.set("l.3", 9)`), `{"g":1,"v":{"l":[1,2]}}`, "")
	if !strings.Contains(fmt.Sprint(r.Err), "cannot write element 3 of a list of 2") {
		t.Errorf("got %s, %v", r.Document.Text(), r.Err)
	}
}

func TestAJavaScriptGameGetsJavaScriptsNumbers(t *testing.T) {
	for _, c := range []stepCase{
		{`s.set("n", [30 / 2, 1e15, 1e21, 1e-6, 1e-7])`, `{}`, `{"n":[15,1000000000000000,1e+21,0.000001,1e-7]}`, ""},
		{`s.set("a", 2, why = "w")`, `{"a":1.5}`, `{"a":2}`, "replaced v.a 1"},
		{`s.respell("")`, `{"a":[15.0,1.5E3,1e999],"b":1,"b":1.0}`, `{"a":[15,1500,1e999],"b":1}`, ""},
		{`s.respell("")`, `{"o":{"a":1},"o":{"a":2,"a":3.0}}`, `{"o":{"a":3}}`, "undeclared v 2"},
	} {
		source := strings.Replace(oneStep(c.body), "'game'", "'game', numbers = 'javascript'", 1)
		r := migrate(t, source, `{"g":1,"v":`+c.before+`}`, "")
		notes := summary(note.Lossy(r.Effects()))
		if r.Document.Text() != `{"g":2,"v":`+c.after+`}` || notes != c.effects {
			t.Errorf("%s: got %s, %q, %v", c.body, r.Document.Text(), notes, r.Err)
		}
	}
}

func TestWhatAStepPrintsIsShownEvenIfItFails(t *testing.T) {
	r := migrate(t, oneStep("for i in range(99): print('gold', s.get('a'))\nfail('no')"), `{"g":1,"v":{"a":5}}`, "")
	if len(r.Problems) != maxPrinted || r.Problems[0].Message != "game.star:3 printed: gold 5" {
		t.Errorf("got %+v", r.Problems)
	}
}
