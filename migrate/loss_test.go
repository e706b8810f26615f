package migrate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

type stepCase struct{ body, before, after, effects string }

func runStepCases(t *testing.T, cases []stepCase) {
	t.Helper()
	for _, c := range cases {
		r := migrate(t, oneStep(c.body), `{"g":1,"v":`+c.before+`}`, "")
		got := r.Document.Text()
		want := `{"g":2,"v":` + c.after + `}`
		if r.Err != nil || got != want || summary(r.Effects()) != c.effects {
			t.Errorf(
				"%s on %s\n got %s, %q, %v\nwant %s, %q",
				c.body,
				c.before,
				got,
				summary(r.Effects()),
				r.Err,
				want,
				c.effects,
			)
		}
	}
}

func TestAMoveWhosePathsMeetKeepsWhatItDelivers(t *testing.T) {
	runStepCases(t, []stepCase{
		{
			`s.move("*.level", "levels.*")`, `{"hero":{"level":7},"level":{"level":3}}`,
			`{"hero":{},"level":{},"levels":{"hero":7,"level":3}}`, "exact v.levels.* 2",
		},
		{`s.move("*.x", "x.*")`, `{"x":{"x":1},"y":{"x":2}}`, `{"x":{"x":1,"y":2},"y":{}}`, "exact v.x.* 2"},
		{`s.move("*", "all.*")`, `{"a":1,"all":2}`, `{"all":{"a":1,"all":2}}`, "exact v.all.* 2"},
		{`s.move("all.*", "*")`, `{"all":{"a":1,"all":2}}`, `{"all":2,"a":1}`, "exact v.* 2"},
		{`s.move("l.#", "l.0.#")`, `{"l":[7,8]}`, `{"l":[[7,8]]}`, "exact v.l.0.# 2"},
		{`s.move("l.#.a", "l.#")`, `{"l":[{"a":1},{"a":2,"b":3}]}`, `{"l":[1,2]}`, "exact v.l.# 1; undeclared v.l.# 1"},
	})
}

func TestAHandleInsideWhatAMoveOverwroteIsGone(t *testing.T) {
	body := "e = s.each('b.#')[0]\ns.move('w.a', 'b', why = 'w')\ne.set('x', 1)"
	r := migrate(t, oneStep(body), `{"g":1,"v":{"w":{"a":[{"n":1}]},"b":[{"n":2}]}}`, "")
	if !strings.Contains(fmt.Sprint(r.Err), "dropped, moved or replaced") {
		t.Errorf("got %s, %v", r.Document.Text(), r.Err)
	}
}

func TestAConvertThatIgnoresItsArgumentOverwrites(t *testing.T) {
	runStepCases(t, []stepCase{
		{`s.convert("a", lambda _: 0)`, `{"a":500}`, `{"a":0}`, "undeclared v.a 1"},
		{`s.convert("a", lambda _: 0, why = "w")`, `{"a":500}`, `{"a":0}`, "replaced v.a 1"},
		{`s.convert("l.#", lambda n: 0)`, `{"l":[0,null,5]}`, `{"l":[0,0,0]}`, "derived v.l.# 1; undeclared v.l.# 1"},
		{"n = 3\ns.convert('a', lambda o: {'o': n})", `{"a":{"o":9}}`, `{"a":{"o":3}}`, "undeclared v.a 1"},
		{
			"def f(n, k = 2):\n    return [n for n in [k]][0]\ns.convert('a', f)",
			`{"a":1}`,
			`{"a":2}`,
			"undeclared v.a 1",
		},
		{"def reset(_):\n    return 0\ns.convert('a', lambda n: reset(n))", `{"a":1}`, `{"a":0}`, "undeclared v.a 1"},
		{`s.convert("a", lambda n: (lambda: n + 1)())`, `{"a":1}`, `{"a":2}`, "derived v.a 1"},
		{`s.convert("a", lambda t: t == "yes")`, `{"a":"no"}`, `{"a":false}`, "derived v.a 1"},
		{`s.convert("a", lambda n: n * 0)`, `{"a":500}`, `{"a":0}`, "undeclared v.a 1"},
		{`s.convert("l.#", lambda n: n - n)`, `{"l":[0,4,5]}`, `{"l":[0,0,0]}`, "undeclared v.l.# 2"},
		{`s.convert("a", lambda t: t[:0])`, `{"a":"Rex"}`, `{"a":""}`, "undeclared v.a 1"},
		{`s.convert("a", lambda n: n - 1)`, `{"a":1}`, `{"a":0}`, "derived v.a 1"},
		{`s.convert("a", lambda n: n // 1000)`, `{"a":500}`, `{"a":0}`, "derived v.a 1"},
		{`s.convert("a", lambda t: t.strip())`, `{"a":" "}`, `{"a":""}`, "derived v.a 1"},
		{`s.convert("a", lambda n: {5: 0}[n])`, `{"a":5}`, `{"a":0}`, "derived v.a 1"},
		{`s.convert("a", lambda n: len([i for i in range(n) if i < 0]))`, `{"a":5}`, `{"a":0}`, "derived v.a 1"},
	})
}

func TestANumberThatIsOnlyPassedOnKeepsItsText(t *testing.T) {
	const long = "1234567890.123456789012345"
	runStepCases(t, []stepCase{
		{
			`s.convert("a", lambda n: {"amount": n})`,
			`{"a":` + long + `}`,
			`{"a":{"amount":` + long + `}}`,
			"derived v.a 1",
		},
		{
			`s.convert("a", lambda l: l[::-1])`,
			`{"a":[1.5e400,2.5e400,1.50]}`,
			`{"a":[1.50,2.5e400,1.5e400]}`,
			"derived v.a 1",
		},
		{
			`s.convert("a.#", lambda n: [n])`,
			`{"a":[1e3,1.50,1.5,1e-999,0.00]}`,
			`{"a":[[1e3],[1.50],[1.5],[1e-999],[0.00]]}`,
			"derived v.a.# 5",
		},
		{`s.convert("a", lambda n: [n, n * 1.0])`, `{"a":1.50}`, `{"a":[1.50,1.5]}`, "derived v.a 1"},
		{`s.set("b", s.get("a"))`, `{"a":[` + long + `]}`, `{"a":[` + long + `],"b":[` + long + `]}`, "derived v.b 1"},
		{`s.append("b", s.get("a"))`, `{"a":2.5e400}`, `{"a":2.5e400,"b":[2.5e400]}`, "derived v.b 1"},
		{`s.convert("a", json.decode)`, `{"a":"[` + long + `]"}`, `{"a":[` + long + `]}`, "derived v.a 1"},
		{
			`s.convert("a", json.encode)`,
			`{"a":{"n":[` + long + `]}}`,
			`{"a":"{\"n\":[` + long + `]}"}`,
			"derived v.a 1",
		},
	})
}

var someKeys = []string{"a", "b", "c"}

// drawTree spells a value whose leaves are all different, and would not survive being read as float64.
func drawTree(t *rapid.T, depth int, leaves *int) string {
	kind := rapid.IntRange(0, 4).Draw(t, "kind")
	if depth == 0 || kind == 0 {
		*leaves++
		return fmt.Sprintf("%d.00000000000000000001", *leaves)
	}
	var entries []string
	for _, key := range rapid.Permutation(someKeys).Draw(t, "keys")[:rapid.IntRange(1, 3).Draw(t, "size")] {
		entry := drawTree(t, depth-1, leaves)
		if kind > 1 {
			entry = strconv.Quote(key) + ":" + entry
		}
		entries = append(entries, entry)
	}
	if kind == 1 {
		return "[" + strings.Join(entries, ",") + "]"
	}
	return "{" + strings.Join(entries, ",") + "}"
}

// drawPath follows a real path in a value, so that most verbs have something to do, and may go on past its end.
func drawPath(t *rapid.T, v doc.Value) (segments, wildcards []string) {
	for range rapid.IntRange(1, 3).Draw(t, "length") {
		if v.Len() == 0 {
			break
		}
		entry := v.At(rapid.IntRange(0, v.Len()-1).Draw(t, "entry"))
		segment := entry.Segment().String()
		if rapid.Bool().Draw(t, "wildcard") {
			segment = map[doc.Kind]string{doc.Array: "#", doc.Object: "*"}[v.Kind()]
			wildcards = append(wildcards, segment)
		}
		segments = append(segments, segment)
		v = entry.Value
	}
	return segments, wildcards
}

// drawCall leaves out conversions that compute a new leaf from an old one, which is no loss.
func drawCall(t *rapid.T, payload doc.Value) string {
	segments, wildcards := drawPath(t, payload)
	path := strings.Join(segments, ".")
	destination := wildcards
	for range rapid.IntRange(0, 2).Draw(t, "more") {
		segment := rapid.SampledFrom([]string{"a", "b", "c", "0"}).Draw(t, "segment")
		destination = slices.Insert(destination, rapid.IntRange(0, len(destination)).Draw(t, "at"), segment)
	}
	call := rapid.SampledFrom([]string{
		`move(A, B)`, `move(A, B)`, `move(A, B)`, `move(B, A)`, `copy(A, B)`, `set(A, 0)`, `set(B, {})`,
		`default(B, 0)`,
		`append(A, 0)`, `drop(A, why = "w")`, `assume(B, 0, why = "w")`, `convert(A, lambda v: {"a": v})`,
		`convert(A, lambda v: [])`, `convert(A, lambda v: 0)`, `convert(A, lambda v: v[::-1])`,
		`convert(A, lambda v: v[1:])`,
		`convert(A, lambda v: v["a"])`, `convert(A, lambda v: v.values())`,
		`convert(A, lambda v: {"b": v["a"], "a": v["b"]})`, `convert(A, lambda v: json.decode(json.encode(v)))`,
	}).Draw(t, "verb")
	call = strings.NewReplacer(
		"A", strconv.Quote(path), "B", strconv.Quote(strings.Join(destination, ".")),
	).Replace(call)
	if rapid.IntRange(0, 3).Draw(t, "through a handle") == 0 {
		return `[h.` + call + ` for h in s.each("")]`
	}
	return "s." + call
}

func TestNoSequenceOfVerbsLosesALeafWithoutANote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		leaves := 0
		save := `{"g":1,"v":{"a":` + drawTree(t, 3, &leaves) + `,"b":` + drawTree(t, 2, &leaves) + `}}`
		_, before := open(t, oneStep("pass"), save)
		var lines []string
		for range 12 {
			body := append(slices.Clone(lines), drawCall(t, before.Get(doc.MustPath("v"))))
			g, d := open(t, oneStep(strings.Join(body, "\n")), save)
			r := g.Run(t.Context(), d, Target{}, RunOptions{})
			if r.Err != nil {
				continue // a failed step writes nothing
			}
			line := fmt.Sprint("game.star:", len(body)+2)
			noted := slices.ContainsFunc(note.Lossy(r.Effects()), func(e note.Note) bool { return e.Where == line })
			for leaf := 1; leaf <= leaves && !noted; leaf++ {
				if hasLeaf(before, leaf) && !hasLeaf(r.Document, leaf) {
					t.Fatalf("%s\nturns %s\n into %s", strings.Join(body, "\n"), before.Text(), r.Document.Text())
				}
			}
			lines = body
			before = r.Document
		}
	})
}

func hasLeaf(d doc.Document, leaf int) bool {
	numbers := strings.FieldsFunc(d.Text(), func(r rune) bool { return !strings.ContainsRune("0123456789.", r) })
	return slices.Contains(numbers, fmt.Sprintf("%d.00000000000000000001", leaf))
}

func TestAStepsNumberKeepsTheKindOfItsPlace(t *testing.T) {
	runStepCases(t, []stepCase{
		{`s.convert("a", lambda n: math.round(n * 1.5))`, `{"a":10}`, `{"a":15}`, "derived v.a 1"},
		{`s.convert("a", lambda o: {"n": o["n"] / 2})`, `{"a":{"n":10}}`, `{"a":{"n":5}}`, "derived v.a 1"},
		{`s.convert("a", lambda n: n / 4)`, `{"a":10}`, `{"a":2.5}`, "derived v.a 1"},
		{`s.convert("a", float)`, `{"a":10}`, `{"a":10.0}`, "derived v.a 1"},
		{`s.set("l.#", 2, why = "w")`, `{"l":[1.0,1]}`, `{"l":[2.0,2]}`, "replaced v.l.# 2"},
		{`s.set("l.#", 2.0, why = "w")`, `{"l":[1.0,1]}`, `{"l":[2.0,2]}`, "replaced v.l.# 2"},
		{`s.remap("a", {1: 2.0}, why = "w")`, `{"a":1}`, `{"a":2}`, "replaced v.a 1"},
	})
}

func TestNoVerbPutsNaNIntoStrictJSON(t *testing.T) {
	for _, body := range []string{
		`s.set("a", NAN)`, `s.default("b", [NAN])`, `s.append("b", NAN)`, `s.append("l", NAN)`,
		`s.assume("b", NAN, why = "w")`,
		`s.convert("a", lambda n: n * NAN)`, `s.remap("a", {1: NAN}, why = "w")`,
	} {
		r := migrate(t, oneStep("NAN = float('nan')\n"+body), `{"g":1,"v":{"a":1,"l":[1]}}`, "")
		if !strings.Contains(fmt.Sprint(r.Err), "JSON has no NaN") {
			t.Errorf("%s: got %s, %v", body, r.Document.Text(), r.Err)
		}
	}
}

func TestAStepKeepsIntegerKeysBareWhereTheFormatDoes(t *testing.T) {
	body := "s.convert('d', lambda d: {k: v.upper() for k, v in d.items()})\ns.set('copy', s.get('d'))"
	g, d := open(t, oneStep(body), `{"g":1,"v":{"d":{1:"a",2:"b"}}}`)
	d.Style.KeysLikeValues = true
	r := g.Run(t.Context(), d, Target{}, RunOptions{})
	if got := r.Document.Text(); got != `{"g":2,"v":{"d":{1:"A",2:"B"},"copy":{1:"A",2:"B"}}}` {
		t.Errorf("got %s, %v", got, r.Err)
	}
}

func TestEachLineThatLosesSomethingHasItsOwnNote(t *testing.T) {
	r := migrate(t, oneStep("s.set('a', 2)\ns.set('a', 3)"), `{"g":1,"v":{"a":1}}`, "")
	if notes := note.Lossy(r.Effects()); len(notes) != 2 || notes[1].Where != "game.star:4" {
		t.Errorf("got %+v", notes)
	}
}

func TestAMoveIntoAStringIsFittedToTheJSONInIt(t *testing.T) {
	runStepCases(t, []stepCase{
		{`s.move("a", "j.b")`, `{"a":{x:1.50},"j":"{}"}`, `{"j":"{\"b\":{\"x\":1.50}}"}`, "exact v.j.b 1"},
		{`s.move("a", "j.b")`, `{"a":{x:NaN},"j":{}}`, `{"j":{"b":{x:NaN}}}`, "exact v.j.b 1"},
	})
	r := migrate(t, oneStep(`s.copy("a", "j.b.c")`), `{"g":1,"v":{"a":NaN,"j":"{}"}}`, "")
	if !strings.Contains(fmt.Sprint(r.Err), "JSON has no NaN") {
		t.Errorf("got %s, %v", r.Document.Text(), r.Err)
	}
}
