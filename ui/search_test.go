package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/uitest"
)

func TestSetEveryMatchSetsExactlyTheHits(t *testing.T) {
	const original = `{"bag":[{"n":5},{"n":2000.5},{"n":3000}],` +
		`"chests":{"a":{"n":1},"b":{"n":2},"c":7},"held":"[{\"n\":4000},{\"n\":4}]"}`
	for name, c := range map[string]struct {
		menu, search, count string
		changes             []string
	}{
		"a query":       {"Query…", "bag.#(n>1000)#.n", "2 values", []string{"2000.5", "9.0", "3000", "9"}},
		"in a string":   {"Query…", "held.#(n>1000)#.n", "1 value", []string{"4000", "9"}},
		"a path with *": {"Go to path…", "chests.*.n", "2 values", []string{`"n":1}`, `"n":9}`, `"n":2}`, `"n":9}`}},
		"text":          {"Find…", "000", "3 values", []string{"2000.5", "9.0", "3000", "9", "4000", "9"}},
	} {
		t.Run(name, func(t *testing.T) {
			u := uitest.New(t)
			path := u.Open("save.json", original)
			u.Menu(c.menu)
			u.Types(c.search)
			u.Menu("Set every match…")
			u.Sees(c.count + " will be changed")
			u.Enters("9")
			u.Saves()
			u.Holds(path, strings.NewReplacer(c.changes...).Replace(original))
			u.Menu("Undo")
			u.Saves()
			u.Holds(path, original)
		})
	}
}

func TestSetEveryMatchRefusesWhatAQueryComputes(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"bag": [1, 2]}`)
	u.GoTo("bag.0")
	u.Menu("Query…")
	u.Types("bag.#")
	u.Menu("Set every match…")
	u.Enters("9")
	u.Sees("no place in the save")
}

func TestFindInMigrationSearchesBothColumns(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("oldest"))
	rows := u.Rows()
	u.Menu("Find…")
	u.Types("bought_day")
	u.Sees("gear.0.bought_day", "All steps")
	u.Selected(rows, "bought_day")
	u.Types("skin")
	u.Sees("in the left column")
	u.Selected(rows, "skin")
	u.Keys(fyne.KeyEscape)
	u.SeesNo("in the left column")
}

func TestFindInCompareReachesAnItemThatOnlyThisSaveHas(t *testing.T) {
	u := uitest.New(t)
	u.Open("a.json", `{"items": [{"id": "axe"}, {"id": "bow"}, {"id": "cap"}]}`)
	u.Picked <- u.Write("b.json", `{"items": [{"id": "bow"}, {"id": "cap"}, {"id": "dart"}]}`)
	u.Menu("Compare with a file…", "Find…")
	rows := u.Rows()
	for _, id := range []string{"axe", "dart", "cap"} {
		u.Types(id)
		u.Selected(rows, id)
	}
}

func TestASearchThatFindsNothingLeavesTheSelection(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"gold": 1, "bag": {"iron": 2}}`)
	typeSlowly := func(text string) {
		u.Menu("Find…")
		for _, letter := range text {
			u.App.Canvas().Focused().TypedRune(letter)
			u.Settle()
		}
		u.Sees("Nothing found")
	}
	typeSlowly("irox")
	if !u.Button("Delete").Disabled() || !u.MenuItem("Delete").Disabled {
		t.Errorf("Delete is enabled:\n%s", u.Screen())
	}
	u.Click("gold")
	typeSlowly("irox")
	u.Selected(u.Rows(), "gold")
}

func TestRepeatedKeysFarApartAreFlaggedAndEditable(t *testing.T) {
	var between strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&between, `"k%d":0,`, i)
	}
	u := uitest.New(t)
	path := u.Open("save.json", `{"twin":1,`+between.String()+`"twin":2}`)
	u.GoTo("k0")
	u.Sees("twin 1 repeated key")
	u.Click("twin 1")
	u.Keys(fyne.KeyReturn)
	u.Enters("3")
	u.Sets("twin", "4")
	u.Saves()
	u.Holds(path, `{"twin":3,`+between.String()+`"twin":4}`)
}
