package trace

import (
	"fmt"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

const profile = `
def drop_broken(s):
    for item in s.each("bag.#"):
        if item.get("id") == "broken":
            item.drop("", why = "It was never usable.")

profile(name = "p")
domain("Save", generation = "v", current = 9, steps = [
    step(1, 2, lambda s: s.move("coins", "wallet.gold"), "A wallet"),
    step(2, 3, lambda s: s.convert("bag.#.n", lambda n: n * 10), "Stacks of ten"),
    step(3, 4, drop_broken, "No broken items"),
    step(4, 5, lambda s: s.drop("absent", why = "Unused."), "Idle"),
    step(5, 6, lambda s: None, "Idle too"),
    step(6, 7, lambda s: s.move("bag", "hero.bag"), "The hero has the bag"),
    step(7, 8, lambda s: s.set("wallet.gold", 0, why = "A new season."), "Reset"),
    step(8, 9, lambda s: s.assume("hero.name", "Ada", why = "Heroes had no names."), "Names"),
])
`

func previewOf(t *testing.T) *editor.Preview {
	d := editortest.NewDesk(t)
	path := d.File("s.json", `{"v":1,"coins":5,"day":3,"bag":[{"id":"broken","n":1},{"id":"rope","n":2}]}`)
	save, err := d.Open(t.Context(), path, store.Options{Profile: d.File("p.star", profile)})
	d.Must(err)
	preview, err := save.View().Preview(t.Context(), nil)
	d.Must(err)
	d.Must(preview.Err)
	return preview
}

func describe(events []Event) string {
	var lines []string
	for _, e := range events {
		line := fmt.Sprintf("%s %s %s %s>%s", e.Step, e.Kind, e.Path, e.Before.Raw(), e.After.Raw())
		if e.Note != nil && e.Note.Why != "" {
			line += " (" + e.Note.Why + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestTheHistoryOfAValue(t *testing.T) {
	const (
		gold   = "Save 1 → 2 moved wallet.gold 5>5; Save 7 → 8 changed wallet.gold 5>0 (A new season.)"
		broken = "Save 2 → 3 changed bag.0.n 1>10; Save 3 → 4 removed bag.0.n 10> (It was never usable.)"
	)
	preview := previewOf(t)
	tracer := New(preview.Steps)
	for path, want := range map[string]string{
		"wallet.gold":  gold,
		"coins":        gold,
		"hero.bag.0.n": "Save 2 → 3 changed bag.1.n 2>20; Save 6 → 7 moved hero.bag.0.n 20>20",
		"hero.name":    `Save 8 → 9 added hero.name >"Ada" (Heroes had no names.)`,
		"day":          "",
	} {
		events, found, err := tracer.Path(t.Context(), doc.MustPath(path))
		if got := describe(events); got != want || !found || err != nil {
			t.Errorf("%s: got %q, %v, %v; want %q", path, got, found, err, want)
		}
	}
	if _, found, _ := tracer.Path(t.Context(), doc.MustPath("nothing")); found {
		t.Error("a path that the save never had was found")
	}

	third := preview.Steps[2]
	removed, err := editor.Diff(third.Before, third.After, third.Effects).Chain(t.Context(), doc.MustPath("bag"))
	if err != nil {
		t.Fatal(err)
	}
	row, _ := removed[0].First(t.Context())
	events, err := tracer.Row(t.Context(), row, 2, 3)
	if row.Kind != diff.Removed || len(events) != 2 || events[1].Kind != diff.Removed || err != nil {
		t.Errorf("the removed item has the history %q (%v)", describe(events), err)
	}
	if events, _ := tracer.from(t.Context(), 0, doc.MustPath("bag.0.n")); describe(events) != broken {
		t.Errorf("got %q", describe(events))
	}
}

func TestIdleStepsFold(t *testing.T) {
	var names []string
	for _, fold := range Folds(previewOf(t).Steps) {
		if fold.IsIdle() {
			names = append(names, fold.String()+": "+fold.Title())
		}
	}
	if got := strings.Join(names, "; "); got != "Save 4 → 6: 2 steps that change nothing else in this save" {
		t.Errorf("got %q", got)
	}
}
