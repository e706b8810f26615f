package table_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/uitest"
)

// These are the same ways of working on many values, under Data.

func hits(u *uitest.User) *tree.View {
	lists := uitest.All[*tree.View](u)
	return lists[len(lists)-1]
}

func TestSeveralRowsOfTheTree(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("save.json", `{"a": 1, "b": 2, "c": 3.5, "d": "x"}`)
	u.GoTo("a")
	click(u, u.Rows(), 2, 0, fyne.KeyModifierShortcutDefault)
	click(u, u.Rows(), 3, 0, fyne.KeyModifierShortcutDefault)
	u.Sees("3 rows selected")
	u.Keys(fyne.KeyReturn)
	u.Types("+10")
	u.Sees("2 values will be changed", "Left alone, as not a number: 1")
	u.Press("Change all")
	u.Saves()
	u.Holds(path, `{"a": 11, "b": 2, "c": 13.5, "d": "x"}`)
	u.Menu("Cut")
	u.Saves()
	u.Holds(path, `{"b": 2}`)
	if got := u.Clipboard(); got != "[\n11,\n13.5,\n\"x\"\n]" {
		t.Errorf("cut %q", got)
	}
}

func TestSelectAllReachesIntoRanges(t *testing.T) {
	u := uitest.New(t)
	list := func(n string) string { return "[" + strings.Repeat(n+",", 2499) + n + "]" }
	path := u.Open("save.json", list("1"))
	u.Menu("Data")
	u.Rows().TypedShortcut(&fyne.ShortcutSelectAll{})
	u.Keys(fyne.KeyReturn)
	u.Enters("*3")
	u.Saves()
	u.Holds(path, list("3"))
}

const purses = `{"golden": 1, "bank": {"note": "gold bar", "_Gold": 2}, "gold": 3}`

func TestExactNamesComeFirstAndASearchCanBeHeld(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", purses)
	u.Menu("Find…")
	u.Types("gold")
	wantRows(u, hits(u), "bank._Gold 2", "gold 3", "golden 1", `bank.note "gold bar"`)
	if !u.Rows().Highlight.MatchString("GOLD") {
		t.Error("the match is not highlighted")
	}
	u.Menu("Search in here")
	wantRows(u, hits(u), "bank._Gold 2", `bank.note "gold bar"`)
	u.Press("In bank")
	u.Choose("Names only")
	wantRows(u, hits(u), "bank._Gold 2")
}

func TestReplacingAndDeletingTheHits(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("save.json", purses)
	u.Menu("Find…")
	u.Types("gold")
	u.Menu("Find and replace…")
	u.Types("iron")
	u.Sees("1 value will be changed", `"gold bar" "iron bar"`)
	u.Press("Replace all", "All hits")
	u.Choose("Delete")
	u.Press("Apply")
	u.Saves()
	u.Holds(path, `{"bank": {"note": "iron bar"}}`)
}

func TestLabelsAppearInDataTableAndSearch(t *testing.T) {
	u := uitest.NewWithProfile(t, "armoury", armouryProfile)
	u.Open("save.json", `{"game": "Armoury", "bag": [{"item": 1, "q": 2}, {"item": 2, "q": 9}]}`)
	u.Menu("Find…")
	u.Types("sword")
	u.Selected(u.Rows(), "1 Iron Sword")
	u.Keys(fyne.KeyEscape)
	u.Menu("Show as table")
	grid := focused(u)
	u.Menu("Find…")
	u.Types("sword count > 1")
	wantRows(u, grid, "1 Iron Sword 2 Iron Sword 9")
}

const armouryProfile = `
profile(name = "armoury", recognise = lambda save: save.get("game") == "Armoury")
overview([card("Bag", [
    rows("bag.#", id = "item", names = {1: "Rope", 2: "Iron Sword"}, columns = [field("Count", "q")]),
])])`
