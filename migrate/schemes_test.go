package migrate

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// trail gives steps that each leave their name in the save.
const trail = "profile(name = 'game')\ndef mark(name): return lambda s: s.append('ran', name)\n"

type schemeCase struct{ save, target, want string }

// runScheme compares the migrated save, or the start of the error, and holds the plan to the run.
func runScheme(t *testing.T, source string, cases []schemeCase) {
	t.Helper()
	for _, c := range cases {
		r := migrate(t, trail+source, c.save, c.target)
		if r.Err == nil && r.Document.Text() != c.want || r.Err != nil && !strings.HasPrefix(r.Err.Error(), c.want) {
			t.Errorf("%s to %q\n got %s, %v\nwant %s", c.save, c.target, r.Document.Text(), r.Err, c.want)
		}
		g, d := open(t, trail+source, c.save)
		target, _ := g.ParseTarget(c.target) // migrate has checked it
		if plan := g.Plan(t.Context(), d, target); r.Err == nil && len(plan.Steps) != len(r.Steps) {
			t.Errorf("%s: planned %d steps, and ran %s", c.save, len(plan.Steps), stepsOf(r))
		}
	}
}

func TestThresholds(t *testing.T) {
	runScheme(t, `domain("S", "v", 802, [below(765, mark("a")), below(802, mark("b"))], missing = 0)`, []schemeCase{
		{save: `{"v":700}`, want: `{"v":802,"ran":["a","b"]}`},
		{save: `{}`, want: `{"ran":["a","b"],"v":802}`},
		{save: `{"v":765}`, want: `{"v":802,"ran":["b"]}`},
		{save: `{"v":801.5}`, want: `{"v":802,"ran":["b"]}`},
		{save: `{"v":-3}`, target: "800", want: `{"v":765,"ran":["a"]}`},
		{save: `{"v":770}`, target: "800", want: `{"v":770}`},
		{save: `{"v":802.5}`, want: "too new"},
		{save: `{"v":"soon"}`, want: "possibly too new"},
	})
	runScheme(t, `domain("S", "v", steps = [step(1, 3, mark("a")), below(9, mark("b"))])`, []schemeCase{
		{save: `{"v":1}`, want: `{"v":9,"ran":["a","b"]}`},
		{save: `{"v":5}`, want: `{"v":9,"ran":["b"]}`},
		{save: `{"v":2}`, want: "missing step: the profile has no step for S from generation 2 to 3"},
	})
}

func TestEveryStartTakesExactlyTheThresholdsAboveIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tenths := rapid.SliceOfNDistinct(rapid.IntRange(1, 150), 1, 6, rapid.ID).Draw(t, "thresholds")
		start := rapid.IntRange(0, 150).Draw(t, "start")
		var steps []string
		above := 0
		for _, n := range tenths {
			steps = append(steps, fmt.Sprintf("below(%v, mark(%d))", float64(n)/10, n))
			if n > start {
				above++
			}
		}
		source := trail + `domain("S", "v", steps = [` + strings.Join(steps, ",") + `])`
		g, d := open(t, source, fmt.Sprintf(`{"v":%v}`, float64(start)/10))
		ran := g.Run(t.Context(), d, Target{}, RunOptions{}).Document.Root.Member("ran").Values()
		last := int64(start)
		for _, v := range ran {
			n, _ := v.Int()
			if n <= last {
				t.Fatalf("step %d ran after %d", n, last)
			}
			last = n
		}
		if len(ran) != above {
			t.Fatalf("ran %d steps, want %d", len(ran), above)
		}
	})
}

func TestWholeGenerationsHave64Bits(t *testing.T) {
	const source = `domain("S", "v", steps = [step(1700000000000000001, 1700000000000000003, mark("a"))])`
	runScheme(t, source, []schemeCase{
		{save: `{"v":1700000000000000001}`, want: `{"v":1700000000000000003,"ran":["a"]}`},
		{save: `{"v":1700000000000000002}`, want: "missing step"},
		{save: `{"v":1700000000000000004}`, want: "too new"},
	})
}

func TestDecimalGenerations(t *testing.T) {
	const source = `domain("S", "v", 13, [below(12.1, mark("a")), below(13, lambda s: s.set("from", origin()))])`
	runScheme(t, source, []schemeCase{
		{save: `{"v":12.3}`, want: `{"v":13,"from":12.3}`},
		{save: `{"v":7}`, want: `{"v":13,"ran":["a"],"from":7}`},
		{save: `{"v":"9.5"}`, target: "12.5", want: `{"v":"12.1","ran":["a"]}`},
		{save: `{"v":13.0}`, want: `{"v":13.0}`},
		{save: `{"v":13.01}`, want: "too new"},
	})
	runScheme(t, `domain("S", "v", order = "decimal", steps = [below("1.010", mark("a"))])`, []schemeCase{
		{save: `{"v":"1.0092"}`, want: `{"v":"1.010","ran":["a"]}`},
		{save: `{"v":"1.02"}`, want: "too new"},
	})
}

func TestDottedGenerations(t *testing.T) {
	const source = `domain("S", "v", steps = [below("1.9.0", mark("a")), below("1.10.0", mark("b")),
    below("2.0-rc2", mark("c")), below("2.0", mark("d"))])`
	runScheme(t, source, []schemeCase{
		{save: `{"v":"1.8.5"}`, target: "1.10.3", want: `{"v":"1.10.0","ran":["a","b"]}`},
		{save: `{"v":"v1.9"}`, want: `{"v":"2.0","ran":["b","c","d"]}`},
		{save: `{"v":"2.0-beta.11"}`, want: `{"v":"2.0","ran":["c","d"]}`},
		{save: `{"v":"2.0-rc10"}`, want: `{"v":"2.0","ran":["d"]}`},
		{save: `{"v":"2.0.0+77"}`, want: `{"v":"2.0.0+77"}`},
		{save: `{"v":"2.0.1-rc1"}`, want: "too new"},
		{save: `{"v":"2.0b"}`, want: "possibly too new"},
		{save: `{"v":"1.9.0b"}`, want: "cannot tell the generation"},
	})
}

func TestAListedOrderWins(t *testing.T) {
	const source = `domain("S", "v", versions = ["3", "2 May 5, 2023", "12.1", "13"], order = "dotted",
    steps = [below("2 May 5, 2023", mark("a")), below("13", mark("b"))])`
	runScheme(t, source, []schemeCase{
		{save: `{"v":"3"}`, target: "S=2 May 5, 2023", want: `{"v":"2 May 5, 2023","ran":["a"]}`},
		{save: `{"v":12.3}`, want: `{"v":13,"ran":["b"]}`},
		{save: `{"v":13.0}`, want: `{"v":13.0}`},
		{save: `{"v":"2.5"}`, want: "cannot tell the generation"},
	})
}

func TestAnUnlistedVersionIsPlacedInItsGap(t *testing.T) {
	const source = `domain("S", "v", versions = ["1.0", "1.7", "1.9.0"],
    steps = [step("1.0", "1.7", mark("a")), step("1.7", "1.9.0", mark("b"))])`
	const gap = "missing step: the profile has no step for S from generation "
	runScheme(t, source, []schemeCase{
		{save: `{"v":"1.8.5"}`, want: gap + "1.8.5 to 1.9.0"},
		{save: `{"v":"0.5"}`, want: gap + "0.5 to 1.0"},
	})
}

func TestComputedGenerations(t *testing.T) {
	runScheme(t, `domain("S", lambda s: 1 if s.has("a") else 2, 2, [step(1, 2, lambda s: s.move("a", "b"))])`,
		[]schemeCase{{save: `{"a":1}`, want: `{"b":1}`}, {save: `{"c":1}`, want: `{"c":1}`}})
	runScheme(t, `domain("S", lambda s: s.get("n") + 0, 2, [step(1, 2, mark("a"))])`, []schemeCase{
		{save: `{"n":1}`, want: "step S 1 → 2 failed: game.star:3: afterwards the generation function gives 1, not 2"},
		{save: `{"n":3}`, want: "too new"},
		{save: `{}`, want: "cannot tell the generation of S: the generation function failed: game.star:3"},
	})
	const stamped = `
def stamp(s, v): s.set("major", int(v[0])); s.set("minor", int(v[2]))
domain("S", lambda s: "%d.%d" % (s.get("major"), s.get("minor")), payload = "data", stamp = stamp,
    steps = [below("2.1", mark("a"))])`
	r := migrate(t, trail+stamped, `{"major":1,"minor":7,"data":{}}`, "")
	if r.Document.Text() != `{"major":2,"minor":1,"data":{"ran":["a"]}}` || len(r.Effects()) != 1 {
		t.Errorf("got %s, %s, %v", r.Document.Text(), summary(r.Effects()), r.Err)
	}
}

func TestContentSteps(t *testing.T) {
	const source = `domain("S", steps = [when(lambda s: s.has("a"), lambda s: s.move("a", "b"), "Rename"),
    when(lambda s: s.has("x"), lambda s: s.default("y", 0), "Never done")])`
	runScheme(t, source, []schemeCase{
		{save: `{"a":1}`, want: `{"b":1}`},
		{save: `{"b":1}`, want: `{"b":1}`},
		{save: `{"x":1}`, want: "step S: Never done failed: game.star:4: its test still holds afterwards"},
	})
	const mixed = `domain("S", "v", steps = [below(2, mark("two")),
    when(lambda s: s.has("x"), lambda s: s.append("ran", s.take("x")), "Take"), below(3, mark("three"))])`
	for _, c := range []schemeCase{
		{save: `{"v":1,"x":"x"}`, want: `{"v":3,"ran":["two","x","three"]}`},
		{save: `{"v":3,"x":"x"}`, want: `{"v":3,"ran":["x"]}`},
		{save: `{"v":4,"x":"x"}`, want: `{"v":4,"x":"x"}`},
	} {
		if r := migrate(t, trail+mixed, c.save, ""); r.Document.Text() != c.want {
			t.Errorf("%s: got %s, %v", c.save, r.Document.Text(), r.Err)
		}
	}
}

func TestPrepareRunsOnceAndOnlyBeforeAStep(t *testing.T) {
	runScheme(t, `domain("S", "v", prepare = mark("p"), steps = [below(2, mark("a")), below(3, mark("b"))])`,
		[]schemeCase{{save: `{"v":1}`, want: `{"v":3,"ran":["p","a","b"]}`}, {save: `{"v":3}`, want: `{"v":3}`}})
}

func TestAChildReadsItsParent(t *testing.T) {
	const source = `domain("S", "v", 1, payload = "d", children = [child("K", "kids.#")])
domain("K", "v", 3, [step(1, 3, lambda s: s.set("y", [s.parent.get("rate"), s.parent.path, s.parent.parent])),
    step(2, 3, lambda s: s.parent.each("kids")[0].append("", 1))])`
	runScheme(t, source, []schemeCase{
		{
			save: `{"v":1,"d":{"rate":3,"kids":[{"v":1}]}}`,
			want: `{"v":1,"d":{"rate":3,"kids":[{"v":3,"y":[3,"d",null]}]}}`,
		},
		{
			save: `{"v":1,"d":{"kids":[{"v":2}]}}`,
			want: "step K 2 → 3 failed at d.kids.0: game.star:5: append: this handle is read-only",
		},
	})
}

func TestAProfileWithNoStepsNeverSaysCurrent(t *testing.T) {
	for _, c := range []struct {
		domain, save, generation string
		state                    State
	}{
		{domain: `domain("S", "v")`, save: `{"v":"99.1b"}`, generation: "99.1b"},
		{domain: `domain("S", "v")`, save: `{}`, generation: "none"},
		{domain: `domain("S", "v", 3)`, save: `{"v":3}`, generation: "3"},
		{domain: `domain("S", "v", 3)`, save: `{"v":4}`, generation: "4", state: TooNew},
		{domain: `domain("S", "v", 3)`, save: `{"v":2}`, generation: "2", state: Stuck},
	} {
		g, d := open(t, trail+c.domain, c.save)
		plan := g.Plan(t.Context(), d, Target{})
		row := plan.Domains[0]
		if !plan.Stepless || row.State != cmp.Or(c.state, Stepless) || row.Generation != c.generation ||
			(plan.Err == nil) != (c.state == "") {
			t.Errorf("%s on %s: got %+v, %v", c.domain, c.save, row, plan.Err)
		}
	}
}

func TestFaultyCountingIsReported(t *testing.T) {
	for source, want := range map[string]string{
		`domain("S", "v", steps = [below(2, len), below(2.0, len)])`:        "two steps from generation <2",
		`domain("S", "v", steps = [below("1.2", len), below("1.2b", len)])`: "cannot be ordered",
		`domain("S", "v", 2, order = "roman")`:                              `order is "decimal" or "dotted"`,
		`domain("S", steps = [below(2, len)])`:                              "needs generation",
		`domain("S", "v", 2, stamp = len)`:                                  "stamp goes with",
	} {
		if _, err := tryLoad(trail + source); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}
