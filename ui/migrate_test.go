package ui_test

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
	"github.com/savewright/savewright/ui/uitest"
)

const toyProfile = `
profile(name = "toy", title = "Toy", recognise = lambda file: file.has("toy"))
def up(save):
    save.set("hp", 100)
domain("Save", generation = "v", current = 2, steps = [step(1, 2, up, "Heal", verified = False)])
`

func TestPreviewAndMigrate(t *testing.T) {
	u := uitest.New(t)
	old := u.Sample("oldest")
	path := u.Open("slot.save", old)
	u.Sees("This save is from an older build", "Written by build 1.0", "Gear ×3 1 → 4 ↑ old", "All steps ⚠ 3",
		"Gear 1 → 4 Date the equipment ⚠ 2", "Save 2 → 3 Add difficulty ✓", "5 steps  ·  3 lossy notes  ·  nothing "+
			"written yet",
		"→ wear 40 40 renamed from damage",
		"+ bought_day Bought on day 1 ⚠ reconstructed · Gear 1 → 4", `− skin "red" ⚠ lost`)

	u.Click("Replaced pack.slots")
	u.Selected(u.Rows(), `⚠ replaced · Pack 1 → 3`)
	u.Click("Move coins")
	u.Sees("gold 125 125 moved from coins")
	u.SeesNo("bought_day")

	u.Press("Migrate and save…")
	u.Sees("any build from before build 1.4 will refuse the file", "Lost gear.#.skin", "Skins left the game")
	u.Press("Cancel")
	u.Holds(path, old)

	u.Press("Migrate and save…", "Migrate and save")
	backups, _ := backup.List(u.Workspace, path)
	u.Sees("Migrated to build 1.4 and saved", "Save 3 ✓ current", "What was written")
	u.SeesNo(backups[0].File)
	u.Holds(backups[0].File, old)
	if !strings.Contains(u.Read(path), `"gold": 125`) || !u.MenuItem("Migrate and save…").Disabled {
		t.Errorf("after migrating:\n%s", u.Read(path))
	}
}

func TestAnEarlierTargetSavedAsACopy(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.save", u.Sample("oldest"))
	u.Press("Build 1.4")
	u.Choose("Build 1.2")
	u.SeesNo("Add difficulty")
	out := filepath.Join(u.Folder, "copy.save")
	u.Picked <- out
	u.Press("Migrate and save…", "Save as a copy…", "Migrate and save")
	u.Sees("Migrated to build 1.2 and saved as copy.save")
	u.Holds(path, u.Sample("oldest"))
	if got := u.Read(out); !strings.Contains(got, `"wallet"`) || strings.Contains(got, "difficulty") {
		t.Errorf("the copy:\n%s", got)
	}
}

func TestSaveAsSaysThatItDoesNotMigrateAndBacksUpWhatItReplaces(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("oldest"))
	out := u.Write("other.save", u.Sample("current"))
	u.Picked <- out
	u.Menu("Save as…")
	u.Sees("Replace other.save?", "It is not migrated")
	u.Press("Replace", "Show backups")
	u.Sees("1 backup", "Replace with slot.save")
	u.Holds(out, u.Sample("oldest"))
}

func TestATooNewSaveIsReadOnly(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("too-new"))
	u.Sees("newer build, so it is read-only", "generation 5, and the newest known is 3", "✗ too new")
	u.GoTo("day")
	u.Keys(fyne.KeyDelete, fyne.KeyReturn)
	u.Sees("This save is read-only.")
	for _, label := range []string{"Save…", "Save as…", "Migrate and save…", "Delete", "Undo"} {
		if !u.MenuItem(label).Disabled {
			t.Errorf("%s is enabled", label)
		}
	}
}

func TestAFailedStepCanBeMendedByHand(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("oldest", `"count": 3`, `"count": "three"`))
	u.Sees("A step failed", "coin-quest.star:", "Pack 1 → 3 Retire torches failed")
	u.Click("Date the equipment")
	u.Sees("renamed from damage")
	u.Click("Add difficulty")
	u.Sees("This step did not run")
	u.GoTo("pack.slots.1.count")
	u.Menu("Edit as JSON…")
	u.Types("3")
	u.Press("Apply")
	u.Sees("This was text and becomes a number")
	u.Press("Apply")
	u.Sees("This save is from an older build", "[Migrate and save…]")
}

func TestAnUndeclaredLossNeedsConsentAndProfilesReload(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("toy.json", `{"toy": true, "v": 1, "hp": 7}`)
	u.Sees("You can edit this save", "hp 7 whole number")

	u.Profile("toy", toyProfile)
	u.WaitsFor("Not verified against the game")
	u.Profile("toy", toyProfile+"oops(")
	u.WaitsFor("The profile has an error")
	u.Sees("toy.star:6")
	u.Profile("toy", strings.ReplaceAll(toyProfile, "100", "50"))
	u.WaitsFor("older build")

	u.Press("Migrate and save…")
	u.Sees("Undeclared loss, must be accepted", "hp 7 50", "Not verified against the game: 1 step")
	if !u.Button("Migrate and save").Disabled() {
		t.Fatal("the loss need not be accepted")
	}
	u.Tick(findings.Consent)
	u.Press("Migrate and save")
	u.Holds(path, `{"toy": true, "v": 2, "hp": 50}`)
}

func TestTwoMatchingProfilesAsk(t *testing.T) {
	u := uitest.New(t)
	u.Profile("toy", toyProfile)
	u.Profile(
		"twin",
		strings.NewReplacer(`name = "toy"`, `name = "twin"`, `"Toy"`, `"Twin"`, "Heal", "Mend").Replace(toyProfile),
	)
	u.Workspace.Reload()
	u.Open("toy.json", `{"toy": true, "v": 1}`)
	u.Sees("Which game is toy.json from?")
	u.Press("Twin (twin.star)")
	u.Sees("1 → 2 Mend")
}

func TestProblemsLeadToValuesAndFixes(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("oldest", `"coins": 125`, `"coins": -5`, `"health": 62`, `"health": 900`))
	u.Menu("Problems")
	u.Sees("Problems ✗ 2", "Error wallet.gold Gold must be a number", "What to do: Lower it to the maximum.")
	u.Click("wallet.gold")
	u.Selected(u.Rows(), "coins -5")
	u.Menu("Problems")
	u.Press("Fix")
	u.Choose("hero.health")
	u.Sees("health 900 80")
	u.Press("Apply")
	u.Sees("Problems ✗ 1", "You have unsaved changes")
}

func TestAnErrorThatAnEditIntroducesBlocksSaving(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("current"))
	u.Sees("This save is up to date")
	u.Sets("wallet.gold", "-1")
	u.Menu("Save…")
	u.Sees("Error, blocks saving wallet.gold", "Nothing was written.")
	if !u.Button("Save").Disabled() {
		t.Error("Save is enabled")
	}
}

func TestLevelFolders(t *testing.T) {
	u := uitest.New(t)
	if err := os.CopyFS(u.Folder, os.DirFS("../testdata/bullet-hero")); err != nil {
		t.Fatal(err)
	}
	u.Picked <- filepath.Join(u.Folder, "level-needs-4")
	u.Menu("Open folder…")
	u.Sees("level-needs-4 is from a newer build")
	u.Press("Close")

	u.App.OpenDropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(filepath.Join(u.Folder, "level-g0-mixed"))})
	u.Settle()
	u.Sees("folder › JSON", "gv 1.3.0, sv 1.3.0, mg 3")
	u.Press("Migrate and save…", "Migrate and save")
	u.Sees("and saved")
	u.SeesNo("All steps")
}

func TestAProfileThatCannotRecogniseIsOffered(t *testing.T) {
	u := uitest.New(t)
	u.Profile("toy", strings.Replace(toyProfile, `, recognise = lambda file: file.has("toy")`, "", 1))
	u.Workspace.Reload()
	u.Open("toy.json", `{"v": 1}`)
	u.Press("Use Toy")
	u.Sees("1 → 2 Heal")
	u.Press("Toy")
	u.Choose("No profile")
	u.Sees("You can edit this save")
}

func TestTheReportIsShownWithNothingCutOff(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("oldest"))
	u.Press("Report", "Copy as Markdown")
	text := uitest.All[*tree.View](u)[0]
	shown := ""
	for row := range text.Len() {
		shown += text.Text(row)
		if look.Width(look.Code(text.Text(row))) > text.Size().Width-22 {
			t.Errorf("too wide: %s", text.Text(row))
		}
	}
	if want := strings.Join(strings.Fields(u.Clipboard()), ""); strings.Join(strings.Fields(shown), "") != want {
		t.Errorf("shown:\n%s\ncopied:\n%s", shown, u.Clipboard())
	}
}
