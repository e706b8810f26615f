package search

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
)

// rowsOf spells a query's rows as path=value, and checks that each path leads to its value.
func rowsOf(t *testing.T, root doc.Value, query string) string {
	t.Helper()
	result, err := Query(t.Context(), root, query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	var rows []string
	for _, row := range result.Rows() {
		path, placed := row.Path()
		if placed && root.Get(path).Raw() != row.Text() {
			t.Errorf("%s: %s does not lead to %s", query, path, row.Text())
		}
		rows = append(rows, path.String()+"="+row.Text())
	}
	return strings.Join(rows, " ")
}

func TestEachHitHasItsOwnPath(t *testing.T) {
	root := parse(t, `{"a": [{"n": 1, "l": [1, 1]}, {"n": 1, "l": "[2, 1]"}, {}, 7, null], "o": {"x.y": 1, "0": 1},
		"ids": [9007199254740992, 9007199254740993, 9007199254740994, "9007199254740993"], "t": ["~a", "b", "{}"]}`)
	for query, want := range map[string]string{
		`a.#.n`:                      "a.0.n=1 a.1.n=1",
		`a.#.l.#(==1)#`:              "a.0.l.0=1 a.0.l.1=1 a.1.l.1=1",
		`a.#(l.#(>1))#.n`:            "a.1.n=1",
		`a.#.l|@flatten|@reverse|0`:  "a.1.l.1=1",
		`a.0.l.@values`:              "a.0.l.0=1 a.0.l.1=1",
		`a.#(n==~null)#`:             "a.2={} a.3=7 a.4=null",
		`a.#(n>5)#.n|#`:              "=0",
		`a.#.l.#|#(>1)#`:             "=2 =2",
		`a.3.@reverse`:               "a.3=7",
		`o.@values`:                  `o.x\.y=1 o.0=1`,
		`o.@keys|#(%"x*")#`:          `="x.y"`,
		`[o.x\.y,a.0].@pretty`:       `o.x\.y=1 a.0={"n": 1, "l": [1, 1]}`,
		`ids.#(==9007199254740993)#`: `ids.1=9007199254740993 ids.3="9007199254740993"`,
		`ids.#(!=9007199254740993)#`: "ids.0=9007199254740992 ids.2=9007199254740994",
		`ids.#(<9007199254740993)#`:  "ids.0=9007199254740992",
		`t.#(=="~a")#`:               `t.0="~a"`,
		`t.#(=="{}")#`:               `t.2="{}"`,
		`@savewright:"1"`:            "",
	} {
		if got := rowsOf(t, root, query); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestAHitAtADuplicatedKeyIsTheLastAndCanBeSet(t *testing.T) {
	d := doc.Document{Root: parse(t, `[{"hp": 1, "hp": -1}]`)}
	result, err := Query(t.Context(), d.Root, "#(hp<0).hp")
	if err != nil {
		t.Fatal(err)
	}
	path, _ := result.Path()
	d, err = d.Set(path, doc.Int(9))
	if err != nil || d.Text() != `[{"hp": 1, "hp": 9}]` {
		t.Errorf("got %s, %v", d.Text(), err)
	}
}

// The view leaves out what a query cannot reach, which must never change its answer.
func TestTheViewAnswersAsTheWholeTextDoes(t *testing.T) {
	const text = `{"a":[{"a":1,"b":[2,{"a":3}]},{"b":{"a":[4,[5]],"c":6}},[7,[8]]],"b":{"a":{"b":[{"a":9}]},"c":[0,1]}}`
	root := parse(t, text)
	steps := rapid.SampledFrom(strings.Fields(
		`a a b b c 0 1 # ? @values @reverse @flatten @join @this #(a) #(b.a)# #(a>1)#`,
	))
	rapid.Check(t, func(t *rapid.T) {
		query := strings.Join(rapid.SliceOfN(steps, 1, 5).Draw(t, "steps"), "|")
		want := text
		for step := range strings.SplitSeq(query, "|") {
			if want != "" {
				want = gjson.Get(want, step).Raw
			}
		}
		if got, err := Query(context.Background(), root, query); err != nil || got.Text() != want {
			t.Fatalf("%s: got %s, %v; want %s", query, got.Text(), err, want)
		}
	})
}

// countdown is cancelled once it has been asked some number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAQueryStopsInTheMiddle(t *testing.T) {
	root := parse(t, entities(5000))
	for _, checks := range []int{1, 100} { // while the view is made, and while gjson filters it
		ctx := &countdown{Context: t.Context(), left: checks}
		if _, err := Query(ctx, root, "#(hp<1)#.id"); !errors.Is(err, context.Canceled) || ctx.left < -10 {
			t.Errorf("after %d checks: %v, %d", checks, err, ctx.left)
		}
	}
	hooks.Range(func(name, _ any) bool {
		t.Errorf("hook %s was left behind", name)
		return false
	})
}
