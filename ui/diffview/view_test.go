package diffview

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

func show(t *testing.T, before, after string, options diff.Options, effects ...note.Note) (*View, *work.Runner) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.Light))
	runner := work.NewManualRunner()
	v := New(runner)
	test.NewTempWindow(t, v.Content).Resize(fyne.NewSize(900, 600))
	var sides [2]doc.Value
	for i, text := range []string{before, after} {
		var err error
		sides[i], err = doc.ParseJSON(text)
		if err != nil {
			t.Fatal(err)
		}
	}
	v.Show(&Subject{Root: diff.Compare(sides[0], sides[1], options), Effects: effects})
	runner.Settle()
	return v, runner
}

func text(v *View) (all string) {
	for row := range v.Tree.Len() {
		all += v.Tree.Text(row) + "\n"
	}
	return all
}

func TestEveryKindOfChangeIsSaidInWords(t *testing.T) {
	v, runner := show(t,
		`{"a": 1, "b": 2, "gear": [{"name": "Pick", "damage": 40, "skin": "red"}], "rate": 1.50, "hp": 3}`,
		`{"a": 1, "b": 2, "gear": [{"name": "Pick", "wear": 40, "day": 12}], "rate": 1.5, "hp": 4}`,
		diff.Options{Moves: note.Moves{{From: doc.MustPath("gear.#.damage"), To: doc.MustPath("gear.#.wear")}}},
		note.Note{Path: doc.MustPath("gear.#.day"), Kind: note.Reconstructed})
	for _, want := range []string{
		"2 unchanged", "0 Pick", "→ wear 40 40 renamed from damage", "+ day 12 ⚠ reconstructed",
		`− skin "red" removed`, "≈ rate 1.50 1.5 same value, respelled", "~ hp 3 4 changed +1",
	} {
		if !strings.Contains(text(v), want+"\n") {
			t.Errorf("no row %q in\n%s", want, text(v))
		}
	}
	if got := v.Counts.String(); got != "1 added  1 removed  1 changed  1 moved  1 cosmetic " {
		t.Errorf("counts: %s", got)
	}
	test.Tap(v.changesOnly)
	runner.Settle()
	if !strings.HasPrefix(text(v), "a 1 1 unchanged\nb 2 2 unchanged\n") {
		t.Errorf("with unchanged rows:\n%s", text(v))
	}
}

func TestSteppingVisitsEachChangeBothWays(t *testing.T) {
	v, runner := show(
		t,
		`{"a": {"x": 1, "y": 1, "z": {"q": 1}}, "b": 1, "c": 1, "d": 1}`,
		`{"a": {"x": 2, "y": 1, "z": {"q": 2}}, "b": 1, "c": 1}`,
		diff.Options{},
	)
	var visited []string
	for _, by := range []int{1, 1, 1, 1, -1, -1, -1} {
		v.Step(by)
		runner.Settle()
		_, path := v.Selected()
		visited = append(visited, path.String())
	}
	if got := strings.Join(visited, " "); got != "a.x a.z.q d a.x d a.z.q a.x" {
		t.Error(got)
	}
}

func TestRevealInLongLists(t *testing.T) {
	var before, after []string
	for i := range 9000 {
		before = append(before, fmt.Sprintf(`{"id": %d, "n": 0}`, i))
		after = append(after, fmt.Sprintf(`{"id": %d, "n": %d}`, i, max(3000-i, 0)))
	}
	v, runner := show(t, "["+strings.Join(before, ",")+"]", "["+strings.Join(after, ",")+"]", diff.Options{})
	for _, want := range []string{"2999.n", "8500.id", "0.n"} {
		v.Reveal(doc.MustPath(want))
		runner.Settle()
		if _, path := v.Selected(); path.String() != want {
			t.Errorf("revealed %s, want %s", path, want)
		}
	}
}

func TestACutValueShowsWhereItChanged(t *testing.T) {
	for _, pair := range [][3]string{
		{`"Съешь ещё этих мягких булок"`, `"Съешь ещё этих чёрствых булок"`, "чёр"},
		{`"` + strings.Repeat("log ", 2000) + `won"`, `"` + strings.Repeat("log ", 2000) + `lost"`, "lost"},
		{"0.71423604604347761", "0.71423604604347799", "799"},
		{`"short"`, `"shore"`, `"shore"`},
		{`"a long name and more"`, `"a"`, `"a"`},
	} {
		v, _ := show(t, `{"a": `+pair[0]+`}`, `{"a": `+pair[1]+`}`, diff.Options{})
		if got, _ := v.Tree.Node(0).Row().Cells[2][0].Fit(120); !strings.Contains(got, pair[2]) {
			t.Errorf("%q does not show %q", got, pair[2])
		}
	}
}
