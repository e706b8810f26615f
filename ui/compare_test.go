package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/ui/look"
)

func TestCompareIgnoreAndTake(t *testing.T) {
	u := newUser(t)
	path := u.open("player.json", `{"time": 1, "rate": 1.0, "items": [{"id": "a", "n": 1}, {"id": "b", "n": 2}]}`)
	u.picked <- u.write(
		"good.json", `{"time": 2, "rate": 1.00, "items": [{"id": "new"}, {"id": "a", "n": 1}, {"id": "b", "n": 5}]}`,
	)
	u.menu("Compare")
	u.press("Choose a file…")
	u.sees("time 1 2 differs", "same value, respelled", "only in the other", "1 added  2 changed  1 cosmetic")
	u.fills(0, "time, rate")
	u.seesNo("time 1 2")
	u.click("n 2 5")
	u.press("Take the other's value")
	u.seesNo("differs")
	u.saves()
	u.holds(path, `{"time": 1, "rate": 1.0, "items": [{"id": "a", "n": 1}, {"id": "b", "n": 5}]}`)
}

func TestCompareAfterMigratingBoth(t *testing.T) {
	u := newUser(t)
	u.open("other.save", u.sample("oldest", `"coins": 125`, `"coins": 7`))
	u.menu("Migrate without saving")
	u.open("slot.save", u.sample("oldest"))
	u.picked <- filepath.Join(u.folder, "other.save")
	u.menu("Compare with a file…")
	u.sees("coins 125 7")
	u.press("Compare with")
	u.choose("The open other.save")
	u.sees("version 1 3")
	u.tick("Migrate both first")
	u.sees("gold 125 7 differs", "\n1 changed")
	u.seesNo("beyond the target")
	u.press("Build 1.4")
	u.choose("Build 1.2")
	u.sees("other.save is beyond the target, build 1.2")
	u.click("gold 125 7")
	u.press("Take the other's value")
	u.sees("Migrated this save to build 1.2, and took")
}

func TestAPatchCarriesADifferenceToAnotherSave(t *testing.T) {
	u := newUser(t)
	u.open("a.json", `{"n": 1, "m": 1}`)
	other := u.write("b.json", `{"n": 2, "m": 1}`)
	u.picked <- other
	u.menu("Compare with a file…")
	u.picked <- other
	u.press("Export patch…")
	u.sees("never replaces one")
	u.press("Close")
	patch := filepath.Join(u.folder, "fix.patch.json")
	u.picked <- patch
	u.press("Export patch…")

	third := u.open("c.json", `{"m": 9, "n": 0}`)
	u.picked <- other
	u.menu("Apply a patch…")
	u.sees("b.json is not a JSON Patch")
	u.press("Close")
	u.picked <- patch
	u.menu("Apply a patch…")
	u.sees("n 0 2 changed")
	u.press("Apply")
	u.saves()
	u.holds(third, `{"m": 9, "n": 2}`)
}

func TestReportsMaskWhatIsPrivate(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.save", u.sample("oldest"))
	u.goTo("hero.name")
	u.menu("Mask in reports")
	u.press("Report", "Copy as Markdown")
	texts := map[string]string{"clipboard": u.clipboard()}
	for form, extension := range reportExtensions {
		all[*look.Choice](u)[0].OnSelect(form)
		out := filepath.Join(u.folder, "report"+extension)
		u.picked <- out
		u.press("Save report…")
		texts[extension] = u.read(out)
	}
	out := filepath.Join(u.folder, "redacted.save")
	u.picked <- out
	u.press("Save a redacted copy of the save…")
	texts["copy"] = u.read(out)
	for name, text := range texts {
		if !strings.Contains(text, "Iron pick") || strings.Contains(text, "Wren") || strings.Contains(text, "wren@") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
	u.fills(0, "no.such.path")
	u.sees("nothing at no.such.path")
	if !u.button("Copy as Markdown").Disabled() {
		t.Error("a report that ignores a misspelt path can be copied")
	}
	u.holds(path, u.sample("oldest"))
}

func TestAValueAddedUnderANoteIsNotCalledLost(t *testing.T) {
	u := newUser(t)
	u.profile("shop", `
def up(save):
    save.default("total", 0)
    save.note("total", "Earlier sales were never counted.")

profile(name = "shop", title = "Shop", recognise = lambda file: file.has("shop"))
domain("Save", generation = "v", current = 2, steps = [step(1, 2, up, "Count the sales")])
`)
	u.app.reloadProfiles()
	u.settle()
	u.open("slot.json", `{"v": 1, "shop": 1}`)
	u.sees("total 0 ⚠ history lost")
}
