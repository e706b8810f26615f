package ui

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

const (
	moonOld = `{"meta":{"version":1},"pilot":"Ada","fuel":730,"ship":"Kite","sector":4,"seed":99,"rev":7,` +
		`"cargo":[{"v":1,"id":1,"qty":12},{"v":1,"id":2,"qty":57}]}`
	moonNew = `{"meta":{"version":2},"pilot":"Ada","tank":{"fuel":730},"ship":"Kite","sector":5,"seed":"abc","rev":7,` +
		`"cargo":[{"v":1,"id":1,"count":12},{"v":1,"id":2,"count":57}]}`
)

func (u *user) openFolder() *tree.View {
	u.picked <- u.folder
	u.menu("Open folder…")
	return all[*tree.View](u)[0]
}

// clickAt clicks whatever is uppermost at a point of a list.
func (u *user) clickAt(list *tree.View, at fyne.Position) {
	test.TapCanvas(u.app.Canvas(), fyne.CurrentApp().Driver().AbsolutePositionForObject(list).Add(at))
	u.settle()
}

func TestAFolderIsSortedTickedAndMigrated(t *testing.T) {
	u := newUser(t)
	old := u.sample("oldest")
	first := u.write("slot2.save", old)
	second := u.write("slot10.save", old)
	third := u.write("slot11.save", old)
	u.write("torn.save", old[:200])
	u.write("notes.txt", "Buy milk")
	table := u.openFolder()
	u.sees("3 of 4 saves can be migrated", "Save 1 → 3", "[Migrate 3 saves…]", "Reconstructed")
	u.selected(table, "slot2.save")

	u.clickAt(table, fyne.NewPos(table.Locate(0, 3).X, 5))
	if !strings.Contains(table.Text(0), "damaged") {
		t.Fatalf("sorted by state:\n%s", u.screen())
	}
	u.click("torn.save")
	u.sees("cut short")
	u.clickAt(table, fyne.NewPos(10, table.Locate(2, 0).Y))
	u.sees("☐ slot10.save", "[Migrate 2 saves…]")
	u.keys(fyne.KeyDown, fyne.KeySpace)
	u.press("Migrate 1 save…")
	u.sees("Coin Quest to build 1.4", "Lost gear.#.skin", "in 1 save")
	u.holds(first, old)
	u.press("Migrate and save")
	u.sees("Migrated 1 save", "migrated")
	if !strings.Contains(u.read(first), `"wallet"`) {
		t.Error("the ticked save was not migrated")
	}
	u.holds(second, old)

	u.press("Select all")
	u.fills(0, "slot10")
	u.press("Migrate 1 save…", "Migrate and save")
	u.holds(third, old)
	u.press("Files left alone")
	u.sees("notes.txt not a save")
}

func TestAFoldersRowOpensAndFollowsWhatIsDoneThere(t *testing.T) {
	u := newUser(t)
	u.write("slot.save", u.sample("oldest"))
	u.openFolder()
	u.press("Build 1.4")
	u.choose("Build 1.2")
	u.sees("Save 1 → 2")
	u.press("Open this save")
	u.sees("This save is from an older build", "build 1.2")
	u.press("Migrate and save…", "Migrate and save")
	u.menu("Close tab")
	u.sees("There is nothing to migrate here")
}

func TestAFoldersLossMustBeAccepted(t *testing.T) {
	home := disk.Home(t.TempDir())
	(&user{TB: t}).write(filepath.Join(
		home.ProfilesDir(), "lossy.star",
	), `profile(name = "lossy", recognise = lambda file: file.has("x"))
domain("Save", generation = "v", current = 2, steps = [step(1, 2, lambda save: save.set("x", 0), "Reset")])`)
	u := newUserAt(t, home)
	path := u.write("a.json", `{"v": 1, "x": 5}`)
	u.openFolder()
	u.press("Migrate 1 save…")
	u.sees("Undeclared loss, must be accepted")
	if !u.button("Migrate and save").Disabled() {
		t.Fatal("it can be migrated without accepting")
	}
	u.tick("I have read")
	u.press("Migrate and save")
	u.holds(path, `{"v": 2, "x": 0}`)
}

func TestAFolderKeepsOnlyAPasswordThatOpensSomething(t *testing.T) {
	u := newUser(t)
	u.write("farm.dat", u.read("../testdata/containers/es3-aes.es3"))
	u.openFolder()
	u.press("Files left alone", "Enter password…")
	u.enters("turnip")
	u.sees("That is not the right password")
	u.enters("turnip-moon")
	u.sees("farm.dat", "no profile")

	u.write("moss.save", u.read("../testdata/containers/godot3-encrypted.save"))
	u.press("Scan again", "Enter password…")
	u.enters("moss")
	u.press("Cancel")
	u.sees("farm.dat no profile", "moss.save ✗ locked")
}

func TestAFolderIsRecentAndMigratesFromTheMenu(t *testing.T) {
	u := newUser(t)
	u.write("slot.save", u.sample("oldest"))
	u.openFolder()
	u.menu("Close tab")
	u.click(filepath.Base(u.folder) + " " + filepath.Dir(u.folder))
	u.menu("Migrate and save…")
	u.app.Canvas().Unfocus() // as a click on the dialog's text does
	u.app.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.settle()
	u.sees("Migrated 1 save")
	if !u.menuItem("Migrate and save…").Disabled {
		t.Error("nothing is left to migrate")
	}
}

func TestAFolderOpensWithTheProfileThatWasAskedFor(t *testing.T) {
	u := newUser(t)
	u.write("slot.save", u.sample("oldest"))
	u.app.OpenWith(u.folder, store.Options{Profile: library.NoProfile})
	u.settle()
	u.sees("slot.save no profile")
}

func TestTheTimelineLeadsToTheFirstDivergence(t *testing.T) {
	u := newUser(t)
	u.write("straight/day-2.json", `{"cash": 1}`)
	u.write("reloaded/day-2.json", `{"cash": 1}`)
	u.write("straight/day-10.json", `{"cash": 20, "crew": [1, 2, 3, 4, 5]}`)
	u.write("reloaded/day-10.json", `{"cash": 30, "crew": [1]}`)
	u.write("straight/day-11.json", `{}`)
	u.menu("Find where two runs diverge…")
	u.types(filepath.Join(u.folder, "straight"))
	u.picked <- filepath.Join(u.folder, "reloaded")
	u.press("Choose…", "Compare")
	u.sees(
		"The runs first diverge in day-10.json, at cash",
		"It is 20 in straight, and 30 in reloaded.",
		"crew 5 → 1",
		"day-11.json only in straight",
	)
	diff := all[*tree.View](u)[1]
	u.click("day-2.json")
	u.press("Show crew")
	u.selected(diff, "crew")
	u.press("Show the first difference")
	u.selected(diff, "cash")
	u.fills(0, "cash, crew")
	u.keys(fyne.KeyReturn)
	u.sees("The runs do not diverge")
}

func TestTheProfilesViewListsImportsAndReportsABrokenOne(t *testing.T) {
	u := newUser(t)
	u.menu("All profiles")
	u.click("Coin Quest")
	u.sees("built in", "1 → 2 → 3", "Move coins into a wallet")
	u.profile("moon", "# mine\nprofile(name = nonsense)")
	u.press("Reload")
	u.click("Does not load")
	u.sees("moon.star:2", "Coin Quest")

	u.picked <- u.write("moon.star", `profile(name = "moon", title = "Moon Run")`)
	u.press("Import…")
	if !u.button("Import").Disabled() {
		t.Fatal("the user's own file can be replaced unasked")
	}
	u.tick("Replace my own moon.star")
	u.press("Import", "Close")
	u.sees("Moon Run")
	u.seesNo("Does not load")
}

func TestANewProfileIsPickedInTheTree(t *testing.T) {
	u := newUser(t)
	u.open("a.json", moonOld)
	u.sees("a guess")
	u.press("Make a profile…")
	u.sees("Version field: meta.version, which holds 1 (a guess)")
	u.types("Moon Run")
	u.click("rev")
	u.press("This is the save's version")
	u.click("cargo")
	u.keys(fyne.KeyRight, fyne.KeyRight, fyne.KeyRight, fyne.KeyRight)
	u.press("This is one part's version")
	u.sees("Version field: rev, which holds 7", "at cargo.#.v")
	u.press("Preview…")
	u.sees(`generation = "rev"`, `"cargo.#"`)
	u.press("Create the profile", "Close")
	u.sees("[Moon Run]", "This save is up to date")
}

func TestADraftShowsWhatItDoesNotExplainAndThenMigrates(t *testing.T) {
	u := newUser(t)
	u.open("moon/a.json", moonOld)
	u.menu("Draft a step from two saves…")
	u.press("Preview…")
	u.sees("Choose both saves")
	u.picked <- u.write("b.json", moonNew)
	u.press("Choose…", "Preview…")
	u.sees("Not explained seed", `move("fuel", "tank.fuel"`, "Taken for ordinary play")
	u.app.Canvas().Focus(all[*look.Choice](u)[0])
	u.keys(fyne.KeyRight)
	u.sees("Play between the saves shows here too")
	u.press("Add the step", "Close")
	u.sees("This save is from an older build")

	u.menu("Freeze a shape from samples…")
	u.press("Preview…")
	u.sees("The shape of Save at generation 1")
	u.press("Add the shape", "Close")
	u.sees("This save is from an older build")
}

func TestEditsBecomeAFixOrAStep(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("current"))
	if !u.menuItem("Turn my edits into a fix…").Disabled {
		t.Error("there are no edits yet")
	}
	u.sets("wallet.gold", "500")
	u.menu("Turn my edits into a fix…")
	u.enters("Refund")
	u.sees(`set("wallet.gold", 500`, "your own copy of the built-in profile")
	u.press("Add the fix", "Close")
	u.menu("Turn my edits into a step…")
	u.enters("Equal start")
	u.sees("Save 3 → 4")
	u.press("Add the step", "Close")
	source := u.read(filepath.Join(u.app.workspace.Home.ProfilesDir(), "coin-quest.star"))
	if !strings.Contains(source, `fix("Refund"`) || !strings.Contains(source, `"Equal start"`) {
		t.Error(source)
	}
}

func TestTheWelcomeViewListsFoundSaves(t *testing.T) {
	u := newUser(t)
	u.write("found.save", u.sample("oldest"))
	t.Setenv("GAMES", u.folder)
	u.profile("where", `profile(name = "where", folders = {"`+runtime.GOOS+`": ["$GAMES"]})`)
	u.waitsFor("found.save Coin Quest")
	u.click("found.save")
	u.sees("This save is from an older build")
}
