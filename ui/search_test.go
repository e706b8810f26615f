package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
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
			u := newUser(t)
			path := u.open("save.json", original)
			u.menu(c.menu)
			u.types(c.search)
			u.menu("Set every match…")
			u.sees(c.count + " will be set")
			u.enters("9")
			u.saves()
			u.holds(path, strings.NewReplacer(c.changes...).Replace(original))
			u.menu("Undo")
			u.saves()
			u.holds(path, original)
		})
	}
}

func TestSetEveryMatchRefusesWhatAQueryComputes(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"bag": [1, 2]}`)
	u.goTo("bag.0")
	u.menu("Query…")
	u.types("bag.#")
	u.menu("Set every match…")
	u.enters("9")
	u.sees("no place in the save")
}

func TestFindInMigrationSearchesBothColumns(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest"))
	rows := u.app.current().migration.diff.Tree
	u.menu("Find…")
	u.types("bought_day")
	u.sees("gear.0.bought_day", "All steps")
	u.selected(rows, "bought_day")
	u.types("skin")
	u.sees("in the left column")
	u.selected(rows, "skin")
	u.keys(fyne.KeyEscape)
	u.seesNo("in the left column")
}

func TestFindInCompareReachesAnItemThatOnlyThisSaveHas(t *testing.T) {
	u := newUser(t)
	u.open("a.json", `{"items": [{"id": "axe"}, {"id": "bow"}, {"id": "cap"}]}`)
	u.picked <- u.write("b.json", `{"items": [{"id": "bow"}, {"id": "cap"}, {"id": "dart"}]}`)
	u.menu("Compare with a file…", "Find…")
	rows := u.app.current().compare.diff.Tree
	for _, id := range []string{"axe", "dart", "cap"} {
		u.types(id)
		u.selected(rows, id)
	}
}

func TestASearchThatFindsNothingLeavesTheSelection(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"gold": 1, "bag": {"iron": 2}}`)
	typeSlowly := func(text string) {
		u.menu("Find…")
		for _, letter := range text {
			u.app.Canvas().Focused().TypedRune(letter)
			u.settle()
		}
		u.sees("Nothing found")
	}
	typeSlowly("irox")
	if !u.button("Delete").Disabled() || !u.menuItem("Delete").Disabled {
		t.Errorf("Delete is enabled:\n%s", u.screen())
	}
	u.click("gold")
	typeSlowly("irox")
	u.selected(u.app.current().data.tree, "gold")
}

func TestRepeatedKeysFarApartAreFlaggedAndEditable(t *testing.T) {
	var between strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&between, `"k%d":0,`, i)
	}
	u := newUser(t)
	path := u.open("save.json", `{"twin":1,`+between.String()+`"twin":2}`)
	u.goTo("k0")
	u.sees("twin 1 repeated key")
	u.click("twin 1")
	u.keys(fyne.KeyReturn)
	u.enters("3")
	u.sets("twin", "4")
	u.saves()
	u.holds(path, `{"twin":3,`+between.String()+`"twin":4}`)
}
