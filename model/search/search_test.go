package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func parse(t testing.TB, text string) doc.Value {
	t.Helper()
	v, err := doc.ParseJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func paths(t *testing.T, root doc.Value, text string, mode Mode) (found []string) {
	t.Helper()
	hits, err := Find(t.Context(), root, text, mode)
	if err != nil {
		t.Fatal(err)
	}
	for hit := range hits.From(0) {
		if !doc.SameBytes(root.Get(hit.Path), hit.Value) {
			t.Fatalf("%q: %s does not lead to %.50s", text, hit.Path, hit.Value.Raw())
		}
		if n := len(found); n%97 == 0 {
			if nth, _ := hits.At(n); !slices.Equal(nth.Path, hit.Path) {
				t.Fatalf("%q: hit %d is %s or %s", text, n, nth.Path, hit.Path)
			}
		}
		found = append(found, hit.Path.String())
	}
	if _, more := hits.At(len(found)); more || hits.Count() != len(found) {
		t.Fatalf("%q: counted %d of %d", text, hits.Count(), len(found))
	}
	return found
}

func TestFind(t *testing.T) {
	root := parse(
		t,
		`{gold: 125, /* "gold" */ "Name": "TR\u00c4D", "golden" : "Gold", "ids": [9007199254740993,
	9007199254740992, 1.25e2, "125", NaN, -0],
		"s": "{\"in\":\"[\\\"gold\\\", 125.0]\"}", "d": "x1", "d": "x2", {"k":"odd"}: true, "125": "ΟΔΟΣ"}`,
	)
	for _, c := range []struct {
		text string
		mode Mode
		want string
	}{
		{"GOLD", Text, "gold golden s.in.0"},
		{"träd", Text, "Name"},
		{"οδος", Text, "125"},
		{"u00c4", Text, ""},
		{"x", Text, "d d"},
		{"odd", Text, `{\"k\":\"odd\"}`},
		{"", Text, ""},
		{"125", Number, "gold ids.2 ids.3 s.in.1 125"},
		{"9007199254740993", Number, "ids.0"},
		{"NaN", Number, "ids.4"},
		{"0", Number, "ids.5"},
		{"^gold$", Regexp, "gold s.in.0"},
		{`(?i)^tr.d`, Regexp, "Name"},
	} {
		if got := strings.Join(paths(t, root, c.text, c.mode), " "); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
	if got := paths(t, parse(t, `"alone"`), "lone", Text); !slices.Equal(got, []string{""}) {
		t.Errorf("a root that is text: %q", got)
	}
}

func entities(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(
			&b,
			`,{"id":%d,"kind":"träd","hp":%d.5,"pos":{"x":527.0217,"y":-489.3721},"inventory":[{"item":"gear",`+
				`"qty":63},{"item":"Rope%d"}]}`,
			i,
			i%97,
			i%10,
		)
	}
	return "[" + b.String()[1:] + "]"
}

func TestFindAcrossRuns(t *testing.T) {
	large := entities(1000)
	root := parse(
		t,
		`{"rope7":`+large+`,"text":"`+strings.Repeat("x", 50_000)+`rope7","held":`+new(doc.Style).String(large).Raw()+
			`}`,
	)
	want := []string{"rope7"}
	for _, key := range []string{"rope7", "held"} {
		for i := 7; i < 1000; i += 10 {
			want = append(want, fmt.Sprintf("%s.%d.inventory.1.item", key, i))
		}
	}
	if got := paths(t, root, "rope7", Text); !slices.Equal(got, slices.Insert(want, 101, "text")) {
		t.Fatal(got)
	}
}

func TestFindRefuses(t *testing.T) {
	root := parse(t, `[1]`)
	for text, mode := range map[string]Mode{"1,5": Number, "(": Regexp} {
		if _, err := Find(t.Context(), root, text, mode); err == nil || !strings.Contains(err.Error(), "is not a") {
			t.Errorf("%q: %v", text, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, root, "1", Text); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if _, err := Query(ctx, root, "#.@this"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkSearch(b *testing.B) {
	root := parse(b, entities(800_000))
	for text, mode := range map[string]Mode{"absent": Text, "gear": Text, "63": Number, `\d{7}`: Regexp} {
		b.Run(text, func(b *testing.B) {
			b.SetBytes(int64(root.Size()))
			for b.Loop() {
				_, _ = Find(b.Context(), root, text, mode)
			}
		})
	}
	b.Run("query", func(b *testing.B) {
		for b.Loop() {
			_, _ = Query(b.Context(), root, "#(hp<1)#.id")
		}
	})
}
