package bulk_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/bulk"
	"github.com/savewright/savewright/model/doc"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func at(path string) bulk.Targets {
	return bulk.Matches(editor.Search{Mode: editor.ByPath, Text: path})
}

func selected(save *editor.Save, paths ...string) bulk.Targets {
	root := save.View().Document.Root
	var hits []editor.Hit
	for _, text := range paths {
		path := doc.MustPath(text)
		hits = append(hits, editor.Hit{Path: path, Value: root.Get(path)})
	}
	return bulk.Selected(root, slices.Values(hits))
}

func wantAfter(t *testing.T, save *editor.Save, edit editor.Edit, want string) {
	t.Helper()
	before := save.View().Document.Text()
	if err := save.Apply(t.Context(), edit); err != nil {
		t.Fatal(err)
	}
	if got := save.View().Document.Text(); got != want {
		t.Errorf("got  %.200s\nwant %.200s", got, want)
	}
	if err := save.Undo(t.Context()); err != nil || save.View().Document.Text() != before {
		t.Errorf("one undo did not take it back: %v", err)
	}
}

func TestArithmeticIsExactAndKeepsKinds(t *testing.T) {
	for _, c := range []struct{ typed, before, after string }{
		{"+0.2", `[0.1, 0.8]`, `[0.3, 1.0]`},
		{"+5000", `[9007199254740993, "7", null, NaN]`, `[9007199254745993, "7", null, NaN]`},
		{"-=5", `[3, 2.5]`, `[-2, -2.5]`},
		{"-5", `[3, 2.5]`, `[-5, -5.0]`},
		{"* 2", `[1.5e300, -6e-9, 0.5, 0e0]`, `[3e300, -1.2e-8, 1.0, 0.0]`},
		{"*1.5", `[2, 3, -3, 3.0]`, `[3, 5, -5, 4.5]`},
		{"*-0.1", `[1]`, `[0]`},
	} {
		t.Run(c.typed, func(t *testing.T) {
			change := must(bulk.Parse(c.typed))
			change.Round = true
			wantAfter(t, openMatchesFixture(t, c.before), bulk.Apply(at("#"), change), c.after)
		})
	}
}

func TestBadArithmeticIsRefused(t *testing.T) {
	for _, typed := range []string{"+", "*x", "+5,000", "*NaN", "+1e99999"} {
		save := openMatchesFixture(t, `[1]`)
		change, err := bulk.Parse(typed)
		if err == nil {
			err = save.Apply(t.Context(), bulk.Apply(at("#"), change))
		}
		if err == nil || save.View().Dirty {
			t.Errorf("%s was taken", typed)
		}
	}
}

func TestPlanTellsOfFractionsAndOfWhatIsSkipped(t *testing.T) {
	view := openMatchesFixture(t, `[2, 3, "x"]`).View()
	plan := must(bulk.PlanOf(t.Context(), view, at("#"), must(bulk.Parse("*1.5"))))
	if plan.Count != 2 || plan.Skipped != 1 || plan.Fractions != 1 || plan.Examples[1].After.Raw() != "4.5" {
		t.Errorf("got %+v", plan)
	}
	if !strings.Contains(strings.Join(plan.Cautions, " "), "was a whole number") {
		t.Errorf("the cautions are %q", plan.Cautions)
	}
}

func TestDelete(t *testing.T) {
	save := openMatchesFixture(t, `{"a": [1, 2, 3, 4], "s": "{\"x\":1,\"y\":2,\"z\":3}", "b": {"c": 1}}`)
	targets := selected(save, "a.3", "a.0", "s.x", "s.z", "b.c", "b")
	wantAfter(t, save, bulk.Delete(targets), `{"a": [2, 3], "s": "{\"y\":2}"}`)

	sevens := bulk.Matches(editor.Search{Mode: editor.ByNumber, Text: "7"})
	save = openMatchesFixture(t, `{"b":7,"a":7,"a":1,"5":7,"a":7,"c":2}`)
	wantAfter(t, save, bulk.Delete(sevens), `{"a":1,"c":2}`)
}

func TestALongListIsChangedInOnePass(t *testing.T) {
	var before, after []string
	for i := range 20_000 {
		before = append(before, fmt.Sprintf(`{"n":%d}`, i))
		if i >= 500 {
			i *= 2
		}
		after = append(after, fmt.Sprintf(`{"n":%d}`, i))
	}
	save := openMatchesFixture(t, "["+strings.Join(before, ",")+"]")
	targets := bulk.Matches(editor.Search{Mode: editor.ByQuery, Text: "#(n>=500)#.n"})
	wantAfter(t, save, bulk.Apply(targets, must(bulk.Parse("*2"))), "["+strings.Join(after, ",")+"]")
}

func TestReplaceLeavesNamesAlone(t *testing.T) {
	const before = `{"iron": "Iron axe", "b": "{\"iron\":\"iron_2\"}", "n": 2.0, "t": "2"}`
	for _, c := range []struct {
		mode                editor.SearchMode
		text, with, changed string
	}{
		{editor.ByText, "iron", "$1", `{"iron": "$1 axe", "b": "{\"iron\":\"$1_2\"}", "n": 2.0, "t": "2"}`},
		{editor.ByRegexp, `^iron_(\d)`, "${1}x", `{"iron": "Iron axe", "b": "{\"iron\":\"2x\"}", "n": 2.0, "t": "2"}`},
		{editor.ByNumber, "2", "3", `{"iron": "Iron axe", "b": "{\"iron\":\"iron_2\"}", "n": 3.0, "t": "2"}`},
	} {
		search := editor.Search{Mode: c.mode, Text: c.text}
		edit := bulk.Apply(bulk.Matches(search), must(bulk.Replace(search, c.with)))
		wantAfter(t, openMatchesFixture(t, before), edit, c.changed)
	}
}

func TestAReplayedSelectionFollowsItsItems(t *testing.T) {
	save := openMatchesFixture(t, `[{"id":"a","n":1},{"id":"b","n":2},{"id":"c","n":3}]`)
	if err := save.Apply(t.Context(), bulk.Apply(selected(save, "0.n", "2.n"), must(bulk.Parse("+10")))); err != nil {
		t.Fatal(err)
	}
	replay := func(written string) error {
		if err := os.WriteFile(save.View().Path, []byte(written), 0o644); err != nil {
			t.Fatal(err)
		}
		return save.Reload(t.Context(), true)
	}
	if err := replay(`[{"id":"b","n":2},{"id":"c","n":3}]`); err == nil || !strings.Contains(err.Error(), "no longer") {
		t.Errorf("an item that is gone gave %v", err)
	}
	if err := replay(`[{"id":"new","n":0},{"id":"a","n":1},{"id":"b","n":2},{"id":"c","n":5}]`); err != nil {
		t.Fatal(err)
	}
	const want = `[{"id":"new","n":0},{"id":"a","n":11},{"id":"b","n":2},{"id":"c","n":15}]`
	if got := save.View().Document.Text(); got != want {
		t.Errorf("got %s", got)
	}
}
