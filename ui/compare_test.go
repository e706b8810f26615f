package ui_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/uitest"
)

func TestCompareIgnoreAndTake(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("player.json", `{"time": 1, "rate": 1.0, "items": [{"id": "a", "n": 1}, {"id": "b", "n": 2}]}`)
	u.Picked <- u.Write(
		"good.json", `{"time": 2, "rate": 1.00, "items": [{"id": "new"}, {"id": "a", "n": 1}, {"id": "b", "n": 5}]}`,
	)
	u.Menu("Compare")
	u.Press("Choose a file…")
	u.Sees("time 1 2 differs +1 in the other", "same value, respelled", "only in the other")
	u.Sees("1 only in the other  2 different  1 cosmetic")
	u.Fills(0, "time, rate")
	u.SeesNo("time 1 2")
	u.Click("n 2 5")
	u.Press("Take the other's value")
	u.SeesNo("differs")
	u.Saves()
	u.Holds(path, `{"time": 1, "rate": 1.0, "items": [{"id": "a", "n": 1}, {"id": "b", "n": 5}]}`)
}

func TestCompareAfterMigratingBoth(t *testing.T) {
	u := uitest.New(t)
	u.Open("other.save", u.Sample("oldest", `"coins": 125`, `"coins": 7`))
	u.Menu("Migrate without saving")
	u.Open("slot.save", u.Sample("oldest"))
	u.Picked <- filepath.Join(u.Folder, "other.save")
	u.Menu("Compare with a file…")
	u.Sees("coins 125 7")
	u.Press("Compare with")
	u.Choose("The open other.save")
	u.Sees("version 1 3")
	u.Tick("Migrate both first")
	u.Sees("gold 125 7 differs", "\n1 different")
	u.SeesNo("beyond the target")
	u.Press("Build 1.4")
	u.Choose("Build 1.2")
	u.Sees("other.save is beyond the target, build 1.2")
	u.Click("gold 125 7")
	u.Press("Take the other's value")
	u.Sees("Migrated this save to build 1.2, and took")
}

func TestAPatchCarriesADifferenceToAnotherSave(t *testing.T) {
	u := uitest.New(t)
	u.Open("a.json", `{"n": 1, "m": 1}`)
	other := u.Write("b.json", `{"n": 2, "m": 1}`)
	u.Picked <- other
	u.Menu("Compare with a file…")
	u.Picked <- other
	u.Press("Export patch…")
	u.Sees("never replaces one")
	u.Press("Close")
	patch := filepath.Join(u.Folder, "fix.patch.json")
	u.Picked <- patch
	u.Press("Export patch…")

	third := u.Open("c.json", `{"m": 9, "n": 0}`)
	u.Picked <- other
	u.Menu("Apply a patch…")
	u.Sees("b.json is not a JSON Patch")
	u.Press("Close")
	u.Picked <- patch
	u.Menu("Apply a patch…")
	u.Sees("n 0 2 changed")
	u.Press("Apply")
	u.Saves()
	u.Holds(third, `{"m": 9, "n": 2}`)
}

func TestReportsMaskWhatIsPrivate(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.save", u.Sample("oldest"))
	u.GoTo("hero.name")
	u.Menu("Mask in reports")
	u.Press("Report", "Copy as Markdown")
	texts := map[string]string{"clipboard": u.Clipboard()}
	for form, extension := range []string{".html", ".md", ".json"} {
		uitest.All[*look.Choice](u)[0].OnSelect(form)
		out := filepath.Join(u.Folder, "report"+extension)
		u.Picked <- out
		u.Press("Save report…")
		texts[extension] = u.Read(out)
	}
	out := filepath.Join(u.Folder, "redacted.save")
	u.Picked <- out
	u.Press("Save a redacted copy of the save…")
	texts["copy"] = u.Read(out)
	for name, text := range texts {
		if !strings.Contains(text, "Iron pick") || strings.Contains(text, "Wren") || strings.Contains(text, "wren@") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
	u.Fills(0, "no.such.path")
	u.Sees("nothing at no.such.path")
	if !u.Button("Copy as HTML").Disabled() {
		t.Error("a report that ignores a misspelt path can be copied")
	}
	u.Holds(path, u.Sample("oldest"))
}

func TestAValueAddedUnderANoteIsNotCalledLost(t *testing.T) {
	u := uitest.New(t)
	u.Profile("shop", `
def up(save):
    save.default("total", 0)
    save.note("total", "Earlier sales were never counted.")

profile(name = "shop", title = "Shop", recognise = lambda file: file.has("shop"))
domain("Save", generation = "v", current = 2, steps = [step(1, 2, up, "Count the sales")])
`)
	u.App.ReloadProfiles()
	u.Settle()
	u.Open("slot.json", `{"v": 1, "shop": 1}`)
	u.Sees("total 0 ⚠ history lost")
}
