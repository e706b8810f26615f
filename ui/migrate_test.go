package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

const toyProfile = `
profile(name = "toy", title = "Toy", recognise = lambda file: file.has("toy"))
def up(save):
    save.set("hp", 100)
domain("Save", generation = "v", current = 2, steps = [step(1, 2, up, "Heal", verified = False)])
`

func TestPreviewAndMigrate(t *testing.T) {
	u := newUser(t)
	old := u.sample("oldest")
	path := u.open("slot.save", old)
	u.sees("This save is from an older build", "Written by build 1.0", "Gear ×3 1 → 4 ↑ old", "All steps ⚠ 3",
		"Gear 1 → 4 Date the equipment ⚠ 2", "Save 2 → 3 Add difficulty ✓", "5 steps  ·  3 lossy notes  ·  nothing "+
			"written yet",
		"→ wear 40 40 renamed from damage", "+ bought_day 1 ⚠ reconstructed", `− skin "red" ⚠ lost`)

	u.click("Replaced pack.slots")
	u.selected(u.app.current().migration.diff.Tree, `"torch" "candle" ⚠ replaced`)
	u.click("Move coins")
	u.sees("gold 125 125 moved from coins")
	u.seesNo("bought_day")

	u.press("Migrate and save…")
	u.sees("any build from before build 1.4 will refuse the file", "Lost gear.#.skin", "Skins left the game")
	u.press("Cancel")
	u.holds(path, old)

	u.press("Migrate and save…", "Migrate and save")
	backups, _ := backup.List(u.app.workspace, path)
	u.sees("Migrated to build 1.4 and saved", backups[0].File, "Save 3 ✓ current", "What was written")
	u.holds(backups[0].File, old)
	if !strings.Contains(u.read(path), `"gold": 125`) || !u.menuItem("Migrate and save…").Disabled {
		t.Errorf("after migrating:\n%s", u.read(path))
	}
}

func TestAnEarlierTargetSavedAsACopy(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.save", u.sample("oldest"))
	u.press("Build 1.4")
	u.choose("Build 1.2")
	u.seesNo("Add difficulty")
	out := filepath.Join(u.folder, "copy.save")
	u.picked <- out
	u.press("Migrate and save…", "Save as a copy…", "Migrate and save")
	u.sees("Migrated to build 1.2 and saved as copy.save")
	u.holds(path, u.sample("oldest"))
	if got := u.read(out); !strings.Contains(got, `"wallet"`) || strings.Contains(got, "difficulty") {
		t.Errorf("the copy:\n%s", got)
	}
}

func TestSaveAsSaysThatItDoesNotMigrateAndBacksUpWhatItReplaces(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest"))
	out := u.write("other.save", u.sample("current"))
	u.picked <- out
	u.menu("Save as…")
	u.sees("Replace other.save?", "It is not migrated")
	u.press("Replace", "Show backups")
	u.sees("1 backup", "Replace with slot.save")
	u.holds(out, u.sample("oldest"))
}

func TestATooNewSaveIsReadOnly(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("too-new"))
	u.sees("newer build, so it is read-only", "generation 5, and the newest known is 3", "✗ too new")
	u.goTo("day")
	u.keys(fyne.KeyDelete, fyne.KeyReturn)
	u.sees("This save is read-only.")
	for _, label := range []string{"Save…", "Save as…", "Migrate and save…", "Delete", "Undo"} {
		if !u.menuItem(label).Disabled {
			t.Errorf("%s is enabled", label)
		}
	}
}

func TestAFailedStepCanBeMendedByHand(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest", `"count": 3`, `"count": "three"`))
	u.sees("A step failed", "coin-quest.star:", "Pack 1 → 3 Retire torches failed")
	u.click("Date the equipment")
	u.sees("renamed from damage")
	u.click("Add difficulty")
	u.sees("This step did not run")
	u.goTo("pack.slots.1.count")
	u.menu("Edit as JSON…")
	u.types("3")
	u.press("Apply")
	u.sees("This was text and becomes a number")
	u.press("Apply")
	u.sees("This save is from an older build", "[Migrate and save…]")
}

func TestAnUndeclaredLossNeedsConsentAndProfilesReload(t *testing.T) {
	u := newUser(t)
	path := u.open("toy.json", `{"toy": true, "v": 1, "hp": 7}`)
	u.sees("No profile knows this game", "hp 7 whole number")

	u.profile("toy", toyProfile)
	u.waitsFor("Not verified against the game")
	u.profile("toy", toyProfile+"oops(")
	u.waitsFor("The profile has an error")
	u.sees("toy.star:6")
	u.profile("toy", strings.ReplaceAll(toyProfile, "100", "50"))
	u.waitsFor("older build")

	u.press("Migrate and save…")
	u.sees("Undeclared loss, must be accepted", "hp 7 50", "Not verified against the game: 1 step")
	if !u.button("Migrate and save").Disabled() {
		t.Fatal("the loss need not be accepted")
	}
	u.tick(findings.Consent)
	u.press("Migrate and save")
	u.holds(path, `{"toy": true, "v": 2, "hp": 50}`)
}

func TestTwoMatchingProfilesAsk(t *testing.T) {
	u := newUser(t)
	u.profile("toy", toyProfile)
	u.profile(
		"twin",
		strings.NewReplacer(`name = "toy"`, `name = "twin"`, `"Toy"`, `"Twin"`, "Heal", "Mend").Replace(toyProfile),
	)
	u.app.workspace.Reload()
	u.open("toy.json", `{"toy": true, "v": 1}`)
	u.sees("Which game is toy.json from?")
	u.press("Twin (twin.star)")
	u.sees("1 → 2 Mend")
}

func TestProblemsLeadToValuesAndFixes(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest", `"coins": 125`, `"coins": -5`, `"health": 62`, `"health": 900`))
	u.menu("Problems")
	u.sees("Problems ✗ 2", "Error wallet.gold Gold must be a number", "What to do: Lower it to the maximum.")
	u.click("wallet.gold")
	u.selected(u.app.current().data.tree, "coins -5")
	u.menu("Problems")
	u.press("Fix")
	u.choose("hero.health")
	u.sees("health 900 80")
	u.press("Apply")
	u.sees("Problems ✗ 1", "You have unsaved changes")
}

func TestAnErrorThatAnEditIntroducesBlocksSaving(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("current"))
	u.sees("This save is up to date")
	u.sets("wallet.gold", "-1")
	u.menu("Save…")
	u.sees("Error, blocks saving wallet.gold", "Nothing was written.")
	if !u.button("Save").Disabled() {
		t.Error("Save is enabled")
	}
}

func TestLevelFolders(t *testing.T) {
	u := newUser(t)
	if err := os.CopyFS(u.folder, os.DirFS("../testdata/bullet-hero")); err != nil {
		t.Fatal(err)
	}
	u.picked <- filepath.Join(u.folder, "level-needs-4")
	u.menu("Open folder…")
	u.sees("level-needs-4 is from a newer build")
	u.press("Close")

	u.app.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(filepath.Join(u.folder, "level-g0-mixed"))})
	u.settle()
	u.sees("folder › JSON", "gv 1.3.0, sv 1.3.0, mg 3")
	u.press("Migrate and save…", "Migrate and save")
	u.sees("and saved", "No steps to run")
}

func TestAProfileThatCannotRecogniseIsOffered(t *testing.T) {
	u := newUser(t)
	u.profile("toy", strings.Replace(toyProfile, `, recognise = lambda file: file.has("toy")`, "", 1))
	u.app.workspace.Reload()
	u.open("toy.json", `{"v": 1}`)
	u.press("Use Toy")
	u.sees("1 → 2 Heal")
	u.press("Toy")
	u.choose("No profile")
	u.sees("No profile knows this game")
}

func TestTheReportIsShownWithNothingCutOff(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest"))
	u.press("Report", "Copy as Markdown")
	text, shown := all[*tree.View](u)[0], ""
	for row := range text.Len() {
		shown += text.Text(row)
		if look.Width(look.Code(text.Text(row))) > text.Size().Width-22 {
			t.Errorf("too wide: %s", text.Text(row))
		}
	}
	if want := strings.Join(strings.Fields(u.clipboard()), ""); strings.Join(strings.Fields(shown), "") != want {
		t.Errorf("shown:\n%s\ncopied:\n%s", shown, u.clipboard())
	}
}
