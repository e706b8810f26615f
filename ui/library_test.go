package ui_test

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
	"github.com/savewright/savewright/ui/uitest"
)

const (
	moonOld = `{"meta":{"version":1},"pilot":"Ada","fuel":730,"ship":"Kite","sector":4,"seed":99,"rev":7,` +
		`"cargo":[{"v":1,"id":1,"qty":12},{"v":1,"id":2,"qty":57}]}`
	moonNew = `{"meta":{"version":2},"pilot":"Ada","tank":{"fuel":730},"ship":"Kite","sector":5,"seed":"abc","rev":7,` +
		`"cargo":[{"v":1,"id":1,"count":12},{"v":1,"id":2,"count":57}]}`
)

func openFolder(u *uitest.User) *tree.View {
	u.Picked <- u.Folder
	u.Menu("Open folder…")
	return uitest.All[*tree.View](u)[0]
}

// clickAt clicks whatever is uppermost at a point of a list.
func clickAt(u *uitest.User, list *tree.View, at fyne.Position) {
	test.TapCanvas(u.App.Canvas(), fyne.CurrentApp().Driver().AbsolutePositionForObject(list).Add(at))
	u.Settle()
}

func TestAFolderIsSortedTickedAndMigrated(t *testing.T) {
	u := uitest.New(t)
	old := u.Sample("oldest")
	first := u.Write("slot2.save", old)
	second := u.Write("slot10.save", old)
	third := u.Write("slot11.save", old)
	u.Write("torn.save", old[:200])
	u.Write("notes.txt", "Buy milk")
	table := openFolder(u)
	u.Sees("3 of 4 saves can be migrated", "Save 1 → 3", "[Migrate 3 saves…]", "Reconstructed")
	u.Selected(table, "slot2.save")

	clickAt(u, table, fyne.NewPos(table.Locate(0, 3).X, 5))
	if !strings.Contains(table.Text(0), "damaged") {
		t.Fatalf("sorted by state:\n%s", u.Screen())
	}
	u.Click("torn.save")
	u.Sees("cut short")
	clickAt(u, table, fyne.NewPos(10, table.Locate(2, 0).Y))
	u.Sees("☐ slot10.save", "[Migrate 2 saves…]")
	u.Keys(fyne.KeyDown, fyne.KeySpace)
	u.Press("Migrate 1 save…")
	u.Sees("Coin Quest to build 1.4", "Lost gear.#.skin", "in 1 save")
	u.Holds(first, old)
	u.Press("Migrate and save")
	u.Sees("Migrated 1 save", "migrated")
	if !strings.Contains(u.Read(first), `"wallet"`) {
		t.Error("the ticked save was not migrated")
	}
	u.Holds(second, old)

	u.Press("Select all")
	u.Fills(0, "slot10")
	u.Press("Migrate 1 save…", "Migrate and save")
	u.Holds(third, old)
	u.Press("Files left alone")
	u.Sees("notes.txt not a save")
}

func TestAFoldersRowOpensAndFollowsWhatIsDoneThere(t *testing.T) {
	u := uitest.New(t)
	u.Write("slot.save", u.Sample("oldest"))
	openFolder(u)
	u.Press("Build 1.4")
	u.Choose("Build 1.2")
	u.Sees("Save 1 → 2")
	u.Press("Open this save")
	u.Sees("This save is from an older build", "build 1.2")
	u.Press("Migrate and save…", "Migrate and save")
	u.Menu("Close tab")
	u.Sees("There is nothing to migrate here")
}

func TestAFoldersLossMustBeAccepted(t *testing.T) {
	home := disk.Home(t.TempDir())
	(&uitest.User{TB: t}).Write(filepath.Join(
		home.ProfilesDir(), "lossy.star",
	), `profile(name = "lossy", recognise = lambda file: file.has("x"))
domain("Save", generation = "v", current = 2, steps = [step(1, 2, lambda save: save.set("x", 0), "Reset")])`)
	u := uitest.NewAt(t, home)
	path := u.Write("a.json", `{"v": 1, "x": 5}`)
	openFolder(u)
	u.Press("Migrate 1 save…")
	u.Sees("Undeclared loss, must be accepted")
	if !u.Button("Migrate and save").Disabled() {
		t.Fatal("it can be migrated without accepting")
	}
	u.Tick("I have read")
	u.Press("Migrate and save")
	u.Holds(path, `{"v": 2, "x": 0}`)
}

func TestAFolderKeepsOnlyAPasswordThatOpensSomething(t *testing.T) {
	u := uitest.New(t)
	u.Write("farm.dat", u.Read("../testdata/containers/es3-aes.es3"))
	openFolder(u)
	u.Press("Files left alone", "Enter password…")
	u.Enters("turnip")
	u.Sees("That is not the right password")
	u.Enters("turnip-moon")
	u.Sees("farm.dat", "no profile")

	u.Write("moss.save", u.Read("../testdata/containers/godot3-encrypted.save"))
	u.Press("Scan again", "Enter password…")
	u.Enters("moss")
	u.Press("Cancel")
	u.Sees("farm.dat no profile", "moss.save ✗ locked")
}

func TestAFolderIsRecentAndMigratesFromTheMenu(t *testing.T) {
	u := uitest.New(t)
	u.Write("slot.save", u.Sample("oldest"))
	openFolder(u)
	u.Menu("Close tab")
	u.Click(filepath.Base(u.Folder) + " " + filepath.Dir(u.Folder))
	u.Menu("Migrate and save…")
	u.App.Canvas().Unfocus() // as a click on the dialog's text does
	u.App.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.Settle()
	u.Sees("Migrated 1 save")
	if !u.MenuItem("Migrate and save…").Disabled {
		t.Error("nothing is left to migrate")
	}
}

func TestAFolderOpensWithTheProfileThatWasAskedFor(t *testing.T) {
	u := uitest.New(t)
	u.Write("slot.save", u.Sample("oldest"))
	u.App.OpenWith(u.Folder, store.Options{Profile: library.NoProfile})
	u.Settle()
	u.Sees("slot.save no profile")
}

func TestTheTimelineLeadsToTheFirstDivergence(t *testing.T) {
	u := uitest.New(t)
	u.Write("straight/day-2.json", `{"cash": 1}`)
	u.Write("reloaded/day-2.json", `{"cash": 1}`)
	u.Write("straight/day-10.json", `{"cash": 20, "crew": [1, 2, 3, 4, 5]}`)
	u.Write("reloaded/day-10.json", `{"cash": 30, "crew": [1]}`)
	u.Write("straight/day-11.json", `{}`)
	u.Menu("Find where two runs diverge…")
	u.Types(`"` + filepath.Join(u.Folder, "straight") + `"`) // as Windows copies a path
	u.Picked <- filepath.Join(u.Folder, "reloaded")
	u.Press("Choose…", "Compare")
	u.Sees(
		"The runs first diverge in day-10.json, at cash",
		"It is 20 in straight, and 30 in reloaded.",
		"crew 5 → 1",
		"day-11.json only in straight",
	)
	diff := uitest.All[*tree.View](u)[1]
	u.Click("day-2.json")
	u.Press("Show crew")
	u.Selected(diff, "crew")
	u.Press("Show the first difference")
	u.Selected(diff, "cash")
	u.Fills(0, "cash, crew")
	u.Keys(fyne.KeyReturn)
	u.Sees("The runs do not diverge")
}

func TestTheProfilesViewListsImportsAndReportsABrokenOne(t *testing.T) {
	u := uitest.New(t)
	u.Menu("All profiles")
	u.Click("Coin Quest")
	u.Sees("built in", "1 → 2 → 3", "Move coins into a wallet")
	u.Profile("moon", "# mine\nprofile(name = nonsense)")
	u.Press("Reload")
	u.Click("Does not load")
	u.Sees("moon.star:2", "Coin Quest")

	u.Picked <- u.Write("moon.star", `profile(name = "moon", title = "Moon Run")`)
	u.Press("Import…")
	if !u.Button("Import").Disabled() {
		t.Fatal("the user's own file can be replaced unasked")
	}
	u.Tick("Replace my own moon.star")
	u.Press("Import", "Close")
	u.Sees("Moon Run")
	u.SeesNo("Does not load")
}

func TestANewProfileIsPickedInTheTree(t *testing.T) {
	u := uitest.New(t)
	u.Open("a.json", moonOld)
	u.Sees("a guess")
	u.Press("Make a profile…")
	u.Sees("Version field: meta.version, which holds 1 (a guess)")
	u.Types("Moon Run")
	u.Click("rev")
	u.Press("This is the save's version")
	u.Click("cargo")
	u.Keys(fyne.KeyRight, fyne.KeyRight, fyne.KeyRight, fyne.KeyRight)
	u.Press("This is one part's version")
	u.Sees("Version field: rev, which holds 7", "at cargo.#.v")
	u.Press("Preview…")
	u.Sees(`generation = "rev"`, `"cargo.#"`)
	u.Press("Create the profile", "Close")
	u.Sees("[Moon Run]", "You can edit this Moon Run save")
}

func TestADraftShowsWhatItDoesNotExplainAndThenMigrates(t *testing.T) {
	u := uitest.New(t)
	u.Open("moon/a.json", moonOld)
	u.Menu("Draft a step from two saves…")
	u.Press("Preview…")
	u.Sees("Choose both saves")
	u.Picked <- u.Write("b.json", moonNew)
	u.Press("Choose…", "Preview…")
	u.Sees("Not explained seed", `move("fuel", "tank.fuel"`, "Taken for ordinary play")
	u.App.Canvas().Focus(uitest.All[*look.Choice](u)[0])
	u.Keys(fyne.KeyRight)
	u.Sees("Play between the saves shows here too")
	u.Press("Add the step", "Close")
	u.Sees("This save is from an older build")

	u.Menu("Freeze a shape from samples…")
	u.Press("Preview…")
	u.Sees("The shape of Save at generation 1")
	u.Press("Add the shape", "Close")
	u.Sees("This save is from an older build")
}

func TestEditsBecomeAFixOrAStep(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("current"))
	if !u.MenuItem("Turn my edits into a fix…").Disabled {
		t.Error("there are no edits yet")
	}
	u.Sets("wallet.gold", "500")
	u.Menu("Turn my edits into a fix…")
	u.Enters("Refund")
	u.Sees(`set("wallet.gold", 500`, "your own copy of the built-in profile")
	u.Press("Add the fix", "Close")
	u.Menu("Turn my edits into a step…")
	u.Enters("Equal start")
	u.Sees("Save 3 → 4")
	u.Press("Add the step", "Close")
	source := u.Read(filepath.Join(u.Workspace.Home.ProfilesDir(), "coin-quest.star"))
	if !strings.Contains(source, `fix("Refund"`) || !strings.Contains(source, `"Equal start"`) {
		t.Error(source)
	}
}

func TestTheWelcomeViewListsFoundSaves(t *testing.T) {
	u := uitest.New(t)
	u.Write("found.save", u.Sample("oldest"))
	t.Setenv("GAMES", u.Folder)
	u.Profile("where", `profile(name = "where", folders = {"`+runtime.GOOS+`": ["$GAMES"]})`)
	u.WaitsFor("found.save Coin Quest")
	u.Click("found.save")
	u.Sees("This save is from an older build")
}
