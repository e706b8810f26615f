package migrate

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestVerbs(t *testing.T) {
	runStepCases(t, []stepCase{
		{`s.move("a", "b")`, `{"a":1.50,"z":0}`, `{"b":1.50,"z":0}`, "exact v.b 1"},
		{`s.move("a", "b")`, `{"z":0}`, `{"z":0}`, ""},
		{`s.move("a", "b")`, `{"a":1,"b":2}`, `{"b":1}`, "undeclared v.b 1"},
		{`s.move("a", "b")`, `{"a":1,"b":null}`, `{"b":1}`, "exact v.b 1"},
		{`s.move("a", "w.gold")`, `{"a":1,"z":0}`, `{"z":0,"w":{"gold":1}}`, "exact v.w.gold 1"},
		{`s.move("a", "a.gold")`, `{"a":1,"z":0}`, `{"a":{"gold":1},"z":0}`, "exact v.a.gold 1"},
		{`s.move("a.b", "a")`, `{"a":{"b":1},"z":0}`, `{"a":1,"z":0}`, "exact v.a 1"},
		{`s.move("a.b", "a")`, `{"a":{"b":1,"c":2}}`, `{"a":1}`, "undeclared v.a 1"},
		{`s.move("a.b", "a")`, `{"a":{"b":1,"c":[]}}`, `{"a":1}`, "undeclared v.a 1"},
		{`s.move("a.b.c", "a")`, `{"a":{"b":{"c":1}}}`, `{"a":1}`, "exact v.a 1"},
		{`s.move("a.b", "a")`, `{"a":"{\"b\":1}"}`, `{"a":1}`, "exact v.a 1"},
		{
			`s.move("l.#.a", "l.#.s.a")`,
			`{"l":[{"a":1},null,{},{"a":2}]}`,
			`{"l":[{"s":{"a":1}},null,{},{"s":{"a":2}}]}`,
			"exact v.l.#.s.a 2",
		},
		{
			`s.move("n.#", "p.#.name")`,
			`{"n":["x","y"]}`,
			`{"n":[],"p":[{"name":"x"},{"name":"y"}]}`,
			"exact v.p.#.name 2",
		},
		{
			`s.move("m.*.a", "k.*")`,
			`{"m":{"x":{"a":1},"y.z":{"a":2}}}`,
			`{"m":{"x":{},"y.z":{}},"k":{"x":1,"y.z":2}}`,
			"exact v.k.* 2",
		},
		{`s.move("l.#", "l.#.id")`, `{"l":[7,8]}`, `{"l":[{"id":7},{"id":8}]}`, "exact v.l.#.id 2"},
		{`s.move("l.0", "first")`, `{"l":[7,8]}`, `{"l":[8],"first":7}`, "exact v.first 1"},
		{`s.move("p.0", "p.1.x")`, `{"p":[7,{"a":1},{"b":2}]}`, `{"p":[{"a":1,"x":7},{"b":2}]}`, "exact v.p.1.x 1"},
		{`s.copy("a", "b")`, `{"a":9007199254740993}`, `{"a":9007199254740993,"b":9007199254740993}`, "exact v.b 1"},
		{`s.copy("a", "b")`, `{"a":1,"b":1.0}`, `{"a":1,"b":1.0}`, ""},
		{
			`s.convert("a", lambda n: n * 3)`,
			`{"a":90071992547409930000}`,
			`{"a":270215977642229790000}`,
			"derived v.a 1",
		},
		{`s.convert("a", int)`, `{"a":5.0}`, `{"a":5}`, "derived v.a 1"},
		{
			`s.convert("a", lambda o: dict(o, c = 1))`,
			`{"a":{"x":1.50,"y":"\u0041","z":1e999}}`,
			`{"a":{"x":1.50,"y":"\u0041","z":1e999,"c":1}}`,
			"derived v.a 1",
		},
		{`s.convert("a", lambda l: l[1:])`, `{"a":[1,2.50]}`, `{"a":[2.50]}`, "undeclared v.a 1"},
		{`s.convert("a", lambda l: l[1:], why = "w")`, `{"a":[1,2]}`, `{"a":[2]}`, "lost v.a 1"},
		{
			`s.convert("a", lambda l: [{"x": e["x"]} for e in l])`,
			`{"a":[{"x":1,"y":2}]}`,
			`{"a":[{"x":1}]}`,
			"undeclared v.a 1",
		},
		{`s.convert("a", lambda l: l[::-1])`, `{"a":[{"x":1},{"y":2}]}`, `{"a":[{"y":2},{"x":1}]}`, "derived v.a 1"},
		{
			`s.convert("a", lambda l: l[::-1])`,
			`{"a":[{"x":1.50,"y":"\u0041"},{"y":2,"x":1e3}]}`,
			`{"a":[{"y":2,"x":1e3},{"x":1.50,"y":"\u0041"}]}`,
			"derived v.a 1",
		},
		{`s.convert("a", lambda t: "[1]")`, `{"a":"[1,2]"}`, `{"a":"[1]"}`, "undeclared v.a 1"},
		{`s.convert("a", lambda t: json.decode(t)[1:])`, `{"a":"[1,2]"}`, `{"a":[2]}`, "undeclared v.a 1"},
		{`s.convert("a", json.decode)`, `{"a":"[1,2]"}`, `{"a":[1,2]}`, "derived v.a 1"},
		{`s.convert("a", json.encode)`, `{"a":[1,2]}`, `{"a":"[1,2]"}`, "derived v.a 1"},
		{`s.convert("a", lambda t: [t])`, `{"a":"[1,2]"}`, `{"a":["[1,2]"]}`, "derived v.a 1"},
		{`s.convert("a", lambda n: None)`, `{"a":1}`, `{"a":null}`, "undeclared v.a 1"},
		{`s.convert("a", lambda n: n)`, `{"a":1.50}`, `{"a":1.50}`, ""},
		{`s.set("a", 2)`, `{"a":1}`, `{"a":2}`, "undeclared v.a 1"},
		{`s.set("a", 2, why = "w")`, `{"a":1}`, `{"a":2}`, "replaced v.a 1"},
		{`s.set("a", 2)`, `{"a":null}`, `{"a":2}`, "derived v.a 1"},
		{`s.set("a", 1.0, why = "w")`, `{"a":1}`, `{"a":1}`, ""},
		{`s.set("a", float32(0.1 + 0.2))`, `{}`, `{"a":0.3}`, "derived v.a 1"},
		{`s.set(escape("a.b"), data("table.json"))`, `{}`, `{"a.b":{"a":1}}`, `derived v.a\.b 1`},
		{"s.append('a', 1)\ns.append('b', 2)", `{"a":[0]}`, `{"a":[0,1],"b":[2]}`, "derived v.a 1; derived v.b 1"},
		{
			`s.default("l.#.a", 0)`,
			`{"l":[{"a":null},{},null]}`,
			`{"l":[{"a":null},{"a":0},null]}`,
			"defaulted v.l.#.a 1",
		},
		{`s.default("l.#.a", 0)`, `{"l":null}`, `{"l":null}`, ""},
		{
			`s.assume("l.#.a", 0, why = "w")`,
			`{"l":[{"a":null},{},{"a":1}]}`,
			`{"l":[{"a":0},{"a":0},{"a":1}]}`,
			"reconstructed v.l.#.a 2",
		},
		{
			`s.convert("o", lambda o: {"in": o})`,
			`{"o":{"x":0.10000000000000001}}`,
			`{"o":{"in":{"x":0.10000000000000001}}}`,
			"derived v.o 1",
		},
		{
			`s.remap("l.#", {(1, "a"): 0, True: 1, None: 2, 0.5: 3, 1 << 64: 4}, why = "w")`,
			`{"l":[[1.0,"\u0061"],true,null,5e-1,18446744073709551616,1,{},[{}]]}`,
			`{"l":[0,1,2,3.0,4,1,{},[{}]]}`,
			"replaced v.l.# 5",
		},
		{
			`s.remap("l.#", {"a": "b", 1: 2}, why = "w")`,
			`{"l":["a","c",1.0,"1"]}`,
			`{"l":["b","c",2.0,"1"]}`,
			"replaced v.l.# 2",
		},
		{`s.drop("m.*", why = "w")`, `{"m":{"a":1,"b":2}}`, `{"m":{}}`, "lost v.m.* 2"},
		{`s.drop("a", why = "w")`, `{}`, `{}`, ""},
		{`s.note("gone", why = "w")`, `{}`, `{}`, "lost v.gone 1"},
		{
			`s.set("j.a.b", "\"")`,
			`{"j":"{\"a\": {\"c\": \"\u00e9\"}}"}`,
			`{"j":"{\"a\": {\"c\": \"\u00e9\", \"b\": \"\\\"\"}}"}`,
			"derived v.j.a.b 1",
		},
		{
			`s.set("n", [s.get("a"), s.get("b", 7), s.get("c", 7), s.has("c"), s.get("l.#.x"), s.count("l"), ` +
				`s.kind("l")])`,
			`{"a":1,"a":2,"c":null,"l":[{"x":1},{}]}`,
			`{"a":1,"a":2,"c":null,"l":[{"x":1},{}],"n":[2,7,null,true,[1],2,"list"]}`, "derived v.n 1",
		},
		{
			"for e in s.each('l.#'):\n    if e.get('') % 2:\n        e.drop('', why = 'w')\n    else:\n        " +
				"e.convert('', lambda n: -n)",
			`{"l":[1,2,3,4]}`, `{"l":[-2,-4]}`, "lost v.l.# 2; derived v.l.# 2",
		},
		{
			"all = s.each('l.#')\ns.drop('l.0', why = 'w')\nall[2].set('x', all[1].get('n'))",
			`{"l":[{"n":0},{"n":1},{"n":2}]}`, `{"l":[{"n":1},{"n":2,"x":1}]}`, "lost v.l.0 1; derived v.l.#.x 1",
		},
		{
			"for e in s.each('m.*'):\n    e.set('name', e.key)",
			`{"m":{"a":{}}}`,
			`{"m":{"a":{"name":"a"}}}`,
			"derived v.m.*.name 1",
		},
		{
			"for i in range(3):\n    s.assume('l.%d.x' % i, i, why = 'w')",
			`{"l":[{},{},{}]}`,
			`{"l":[{"x":0},{"x":1},{"x":2}]}`,
			"reconstructed v.l.#.x 3",
		},
	})
}

func TestAFailedStepNamesItsLineAndPath(t *testing.T) {
	const shared = "x = 'a' * 4000\nfor _ in range(40):\n    x = [x, {'again': x}]\n"
	for _, c := range []struct{ body, payload, want string }{
		{"pass\ns.convert('l.#', lambda n: n + 1)", `{"l":[1,"x"]}`, "at v.l.1: game.star:4: unknown binary op"},
		{"s.drop('a')", `{"a":1}`, "game.star:3: drop: this is lossy, so it needs why"},
		{"s.assume('a', 1, why = ' ')", `{}`, "needs why"},
		{"s.set('a', 3)", `{"a":1,"a":2}`, "at v.a: game.star:3: this key appears more than once"},
		{"s.set('a.b', 3)", `{"a":1}`, "at v.a: game.star:3: cannot write b inside a number"},
		{"s.default('a.#.b', 3)", `{"a":{}}`, "# cannot go through an object"},
		{"for e in s.each('l.#'):\n    e.get('hp') + 1", `{"l":[{"hp":1},{}]}`, "at v.l.1.hp: game.star:4"},
		{"s.set('a', float('nan'))", `{}`, "JSON has no NaN"},
		{"e = s.each('l.#')[0]\ns.move('l', 'm')\ne.set('x', 1)", `{"l":[{}]}`, "dropped, moved or replaced"},
		{
			"e = s.each('l.#')[0]\ns.convert('l', lambda l: l[1:])\ne.set('x', 1)",
			`{"l":[{},{}]}`,
			"dropped, moved or replaced",
		},
		{"s.convert('a', lambda n: s.get('b'))", `{"a":1}`, "cannot use a handle"},
		{"s.move('l.#.a', 'b')", `{}`, "wildcards pair by position"},
		{"fail('no gold')", `{}`, "game.star:3: no gold"},
		{"while True:\n    pass", `{}`, "endless loop"},
		{"list(range(2000000000))", `{}`, "game.star:3: stopped"},
		{"x = [0]\nx *= 900000000", `{}`, "game.star:4: stopped"},
		{"x = 'a' * 100000\nx.replace('a', x)", `{}`, "game.star:4: stopped"},
		{"x = []\nx.append(x)\ns.set('a', x)", `{}`, "holds itself"},
		{shared + "str(x)", `{}`, "game.star:6: stopped: this would make"},
		{shared + "'%s' % (x,)", `{}`, "game.star:6: stopped: this would make"},
		{shared + "'{v}'.format(v = x)", `{}`, "game.star:6: stopped: this would make"},
		{shared + "json.encode(x)", `{}`, "game.star:6: stopped: this would make"},
		{shared + "fail(x)", `{}`, "game.star:6: stopped: this would make"},
		{
			"s.convert('name', lambda name: name[:3])",
			`{"name":"Zoë"}`,
			"at v.name: game.star:3: this text has part of a character",
		},
		{"return {'gold': 1}", `{}`, "what a step returns is not stored"},
	} {
		save := `{"g":1,"v":` + c.payload + `}`
		r := migrate(t, oneStep(c.body), save, "")
		_, ok := errors.AsType[*ScriptError](r.Err)
		if !ok || !strings.Contains(r.Err.Error(), c.want) || r.Document.Text() != save {
			t.Errorf("%s\n got %v\nwant %s", c.body, r.Err, c.want)
		}
	}
}

// The save is built from a template, so the expected text is too: whatever differs is a byte that the step touched.
func TestAStepLeavesEveryOtherByteAlone(t *testing.T) {
	bulk := oneStep("s.move('l.#.hp', 'l.#.health')\ns.convert('l.#.age', lambda n: n * 3)")
	loop := oneStep("for e in s.each('l.#'):\n    e.move('hp', 'health')\n    e.convert('age', lambda n: n * 3)")
	rapid.Check(t, func(t *rapid.T) {
		gap := rapid.SampledFrom([]string{"", " ", "\r\n\t", " /* c */ "}).Draw(t, "gap")
		odd := rapid.SliceOfN(
			rapid.SampledFrom([]string{
				`1.50`, `-0`, `1E+21`, `NaN`, `"\u00e9\/"`, `{1:2,}`, `18446744073709551616`, `{"hp":1}`,
			}),
			1,
			5,
		).Draw(t, "values")
		count := rapid.SampledFrom([]int{0, 3, 300, 6000}).Draw(t, "count")
		text := func(generation int, key string, factor int) string {
			var elements []string
			for i := range count {
				elements = append(
					elements,
					fmt.Sprintf(
						`{%[1]s"%[2]s"%[1]s:%[3]s,"x":%[3]s,%[1]s"age":%[1]s%[4]d}`,
						gap,
						key,
						odd[i%len(odd)],
						i*factor,
					),
				)
			}
			return fmt.Sprintf(
				`%[1]s{"g":%[2]d,%[1]s"v":{"l":[%[3]s%[1]s]}}%[1]s`, gap, generation, strings.Join(elements, ","+gap),
			)
		}
		g, d := open(t, rapid.SampledFrom([]string{bulk, loop}).Draw(t, "profile"), text(1, "hp", 1))
		once := g.Run(t.Context(), d, Target{}, RunOptions{})
		if once.Err != nil || once.Document.Text() != text(2, "health", 3) {
			t.Fatalf("got %.300s (%v)", once.Document.Text(), once.Err)
		}
		twice := g.Run(t.Context(), once.Document, Target{}, RunOptions{})
		if len(twice.Steps) > 0 || !twice.Document.SameBytes(once.Document) {
			t.Fatal("migrating twice differs from migrating once")
		}
	})
}

func TestTextIsWrittenWholeOrAsTheSaveHadIt(t *testing.T) {
	for _, c := range [][3]string{
		{`"".join(list(t.codepoints())[:3])`, `"Zoë O"`, `"Zoë"`},
		{`t + "!"`, "\"Zo\xeb\"", "\"Zo\xeb!\""},
		{`t + "!"`, `"\ud800"`, `"\ud800!"`},
		{`"%s %d {}".format(str([1])) % (json.encode(t), 7 % len(t))`, `"ab"`, `"\"ab\" 1 [1]"`},
	} {
		r := migrate(t, oneStep("s.convert('t', lambda t: "+c[0]+")"), `{"g":1,"v":{"t":`+c[1]+`}}`, "")
		if want := `{"g":2,"v":{"t":` + c[2] + `}}`; r.Err != nil || r.Document.Text() != want {
			t.Errorf("%s: got %q, %v", c[0], r.Document.Text(), r.Err)
		}
	}
}
