package overview_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/assets"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/editor/store"
)

const shop = `
overview([
    card("Shop", [
        field("Level", "level", min = 1, max = 99, whole = True),
        field("Mode", "mode", choices = {0: "Calm", 1: "Rush"}),
        field("Stars", "stars", min = 0),
        field("Rate", "rate"),
        field("Absent", "absent"),
    ]),
    card("Bag", [rows(
        "bag.#", id = "item", names = {"nail": "Nail", "rope": "Rope", "tar": "Tar"}, count = "n",
        columns = [field("Count", "n", min = 1, max = 3)], new = {"item": "", "n": 1},
    )]),
    card("Crew", [rows("crew.#", label = "name", columns = [field("Pay", "pay")])]),
])`

const shopSave = `{
  "level": 5, "mode": 0, "stars": "1e+4000", "rate": 1.50,
  "bag": [
    {"item": "nail", "n": 3},
    {"item": "rope", "n": 1},
    {"item": "nail", "n": 2}
  ],
  "crew": [{"name": "Ada", "pay": 1}, {"name": "Bo", "pay": 2}]
}`

func TestAFieldRefusesWhatItDoesNotAllow(t *testing.T) {
	o := openWith(t, shop, shopSave)
	wantError(t, o.enter("Level", "100"), "Level must be a whole number from 1 to 99")
	wantError(t, o.enter("Level", "2.5"), "a whole number")
	wantError(t, o.enter("Level", "+95"), "from 1 to 99")
	wantError(t, o.enter("Level", "high"), "not a number")
	wantError(t, o.enter("Mode", "2"), "one of 0, 1")
	wantError(t, o.enter("Stars", "lots"), "a number, 0 or more")
	edit, _ := o.list("Bag").Add(o.list("Bag").Rows[0].ID)
	wantError(t, o.save.Apply(t.Context(), edit), "the count of Nail must be a number from 1 to 3")
	o.wantUntouched()

	o.Must(o.enter("Stars", " 2e+5000 "))
	o.Must(o.enter("Rate", "2"))
	o.Must(o.enter("Mode", "1"))
	o.WantValue(o.save, "stars", `"2e+5000"`)
	o.WantValue(o.save, "rate", "2.0")
	o.wantChanges("Mode Calm → Rush; Stars 1e+4000 → 2e+5000; Rate 1.50 → 2.0")
}

func TestRangesAndChoicesFeedTheChecks(t *testing.T) {
	o := openWith(t, shop, `{"level": 0, "mode": 7, "stars": null, "bag": [{"n": 1}, {"n": 4}]}`)
	problems, err := o.save.View().Check(t.Context())
	o.Must(err)
	var got []string
	for _, p := range problems {
		got = append(got, fmt.Sprintf("%s %s: %s", p.Severity, p.Path, p.Message))
	}
	const want = `warning level: Level should be a whole number from 1 to 99.
warning mode: Mode should be one of 0, 1.
warning bag.1.n: Count should be a number from 1 to 3.`
	if strings.Join(got, "\n") != want {
		t.Errorf("the problems are\n%s", strings.Join(got, "\n"))
	}
}

func TestOldValuesFollowTheirRows(t *testing.T) {
	o := openWith(t, shop, shopSave)
	o.apply(o.list("Bag").Remove(o.list("Bag").Rows[0]), nil)
	o.Must(o.enter("Rope: Count", "2"))
	o.add("Bag", "tar")
	o.Set(o.save, "crew", `[{"name": "Bo", "pay": 2}]`)
	o.wantChanges("removed Nail ×3; Rope: Count 1 → 2; added Tar; removed Ada from Crew")
}

func TestEachEditHasAnUndoOfItsOwn(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		o := openWith(t, shop, shopSave)
		edits := []func(){
			func() { o.Must(o.enter("Rate", "7")) },
			func() { o.Must(o.enter("Bo: Pay", "+1")) },
			func() { o.add("Bag", "tar") },
			func() { o.apply(o.list("Bag").Remove(o.list("Bag").Rows[1]), nil) },
		}
		for _, edit := range rapid.Permutation(edits).Draw(r, "edits") {
			edit()
		}
		undoRow := func(state overview.RowState) {
			list := o.list("Bag")
			for _, row := range list.Rows {
				if row.State == state && state == overview.Added {
					o.apply(list.Remove(row), nil)
				} else if row.State == state {
					o.apply(list.Restore(row), nil)
				}
			}
		}
		undos := []func(){
			func() { o.apply(o.cell("Rate").Undo(), nil) },
			func() { o.apply(o.cell("Bo: Pay").Undo(), nil) },
			func() { undoRow(overview.Added) },
			func() { undoRow(overview.Removed) },
		}
		for _, undo := range rapid.Permutation(undos).Draw(r, "undos") {
			undo()
		}
		o.wantUntouched()
	})
}

func TestALongListIsCutShort(t *testing.T) {
	crew := strings.Repeat(`{"name":"Ada","pay":1},`, overview.MaxRows+6)
	o := openWith(t, shop, `{"crew":[`+crew+`{"name":"Bo"}]}`)
	if list := o.list("Crew"); len(list.Rows) != overview.MaxRows || list.More != 7 {
		t.Errorf("it has %d rows, and %d more", len(list.Rows), list.More)
	}
}

func TestEachSlotHasItsCards(t *testing.T) {
	desk := editortest.NewDesk(t)
	profile := desk.File("p.star", `profile(name = "p", slots = ["*"])`+shop)
	file := desk.File("prefs.json", `{"one":"{\"level\":3}","two":"{\"level\":4}"}`)
	s, err := desk.Open(t.Context(), file, store.Options{Profile: profile})
	desk.Must(err)
	o := opened{Desk: desk, save: s}
	o.Must(o.enter("Level", "9"))
	got, want := o.text(), "Shop · one|Level|9\nShop · two|Level|4"
	if got != want {
		t.Errorf("it shows\n%s\nwant\n%s", got, want)
	}
}

func TestMistakesInCardsAreReportedOnLoading(t *testing.T) {
	for source, want := range map[string]string{
		`rows("bag")`:                                 "must end with #",
		`rows("bag.#", new = 1)`:                      "needs id",
		`rows("bag.#", id = "x", new = {})`:           "a value at id",
		`rows("bag.#", all = True)`:                   "all needs names",
		`field("A", "a", min = 3, max = 1)`:           "its own min",
		`field("A", "a", min = "x")`:                  "want a number",
		`field("A", "a", choices = [1], min = 0)`:     "no range",
		`card("A", ["a"])`:                            "want field",
		`names("#", file = "../secrets.json")`:        "not a file inside",
		`overview(folders = ["../../../etc"])`:        "not near the save",
		`overview(folders = ["C:/Users"])`:            "not near the save",
		`overview(file = "absent.star")`:              "absent.star",
		`x = names("#", file = "Items.json")["name"]`: "unhandled index",
	} {
		desk := editortest.NewDesk(t)
		_, err := desk.Profile(t.Context(), desk.File("p.star", "profile(name = \"p\")\n"+source))
		wantError(t, err, want)
	}
}

func TestBuiltInOverviews(t *testing.T) {
	for _, c := range []struct{ file, name, want string }{
		{file: "coin-quest/v1.expected.json", name: "slot.save", want: "|Gold|"},
		{file: "scaling-laws/fixtures/new.36.json", name: "campaign.json", want: "|Office|Garage"},
		{file: "bullet-hero/settings.expected.json", name: "settings.json", want: "|Tutorial completed|off"},
		{file: "antimatter-dimensions/invented.txt", name: "export.txt", want: "Antimatter|Antimatter|1.5e+308"},
	} {
		desk := editortest.NewDesk(t)
		data, err := fs.ReadFile(assets.Profiles(), c.file)
		desk.Must(err)
		o := open(desk, desk.File(c.name, string(data)))
		desk.Must(o.overview().Err)
		if o.overview().Cards()[0].Source != overview.FromProfile || !strings.Contains(o.text(), c.want) {
			t.Errorf("%s shows\n%s\nwant %s", c.file, o.text(), c.want)
		}
	}
}
