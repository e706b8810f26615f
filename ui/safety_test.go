package ui_test

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/uitest"
)

// repairs writes the selected repair, which must ask for consent.
func repairs(u *uitest.User) {
	u.Press("Repair and save…")
	u.Tick(findings.Consent)
	u.Press("Repair and save")
}

func TestRepairAndItsUndo(t *testing.T) {
	u := uitest.New(t)
	const cut = `{"gold": 12, "items": ["rope", "lam`
	path := u.Open("slot.json", cut)
	u.Sees("This save is damaged, but it can be mended", "Line 1", "Lost")
	u.Holds(path, cut)
	repairs(u)
	u.Sees("Repaired and saved", "Gold")
	u.Holds(path, `{"gold": 12, "items": ["rope"]}`)

	u.Press("Show backups")
	u.Sees("Repair: ", "✗ damaged")
	u.Press("Restore…", "Restore")
	u.Holds(path, cut)
	u.Sees("Restored the backup. This save is damaged")
	u.Press("Show all its backups")
	u.Sees("Restore the backup from ")
	u.Click("Repair: ")
	u.Press("Restore…", "Restore")
	if tabs := u.App.Tabs(); len(tabs) != 2 {
		t.Errorf("%d tabs, want the damaged save and its backups", len(tabs))
	}
}

func TestUndoingARepairKeepsUnsavedEdits(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.json", `{"gold": 12, "items": ["rope", "lam`)
	u.Sees("Lost, must be accepted part of the file")
	repairs(u)
	u.Sets("gold", "13")
	u.Menu("Backups")
	u.Press("Restore…", "Restore")
	u.Menu("Close tab", "Data")
	u.Sees("You restored a damaged backup", "gold 13")
}

func TestReplaySaysWhatItOverrides(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1, "day": 1, "hp": 1}`)
	u.Sets("gold", "99")
	u.Sets("hp", "7")
	u.Write(path, `{"gold": 55, "day": 2, "hp": 1}`)
	u.Menu("Save…")
	u.Press("Replay my edits")
	u.Sees("replace 1 value that the game changed too", "gold (the game wrote 55)")
	u.Saves()
	u.Holds(path, `{"gold": 99, "day": 2, "hp": 7}`)
	u.SeesNo("changed too")
}

func TestRepairFromAnotherSave(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 12, "day": 3`)
	u.Picked <- u.Write("older.json", `{"gold": 1, "day": 30, "map": "x"}`)
	u.Press("Fill in from another save…")
	repairs(u)
	u.Holds(path, `{"gold": 12, "day": 30, "map": "x"}`)
}

func TestTheGamesOwnBackupIsOfferedFirst(t *testing.T) {
	u := uitest.New(t)
	healthy := u.Read("../testdata/beasty/truncated.save.bak")
	own := u.Write("slot.save.bak", healthy)
	path := u.Open("slot.save", u.Read("../testdata/beasty/truncated.save"))
	u.Sees("Restore the game's backup slot.save.bak")
	repairs(u)
	u.Holds(path, healthy)
	u.Holds(own, healthy)
}

func TestThreeDifferentRefusals(t *testing.T) {
	u := uitest.New(t)
	u.Open("empty.save", "")
	u.Sees("nothing in it can be recovered")
	u.Open("unreal.sav", "GVAS\x02\x00\x00\x00\x90\x01\x00\x00")
	u.Sees("cannot read the format", "Unreal", "untouched")
	u.Press("Close")

	u.Open("locked.es3", u.Read("../testdata/containers/es3-aes.es3"))
	u.Sees("locked.es3 is encrypted")
	u.Enters("guess")
	u.Sees("That is not the right password")
	u.Enters("turnip-moon")
	u.Sees("AES")
}

func TestBackupsPane(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.save", u.Sample("oldest"))
	u.Press("Migrate and save…", "Migrate and save", "Show backups")
	migrated := u.Read(path)
	u.Keys(fyne.KeyRight)
	u.Sees("1 backup", "Migrate to build 1.4", "✓ healthy", "Lost gear.#.skin")
	u.Press("Compare")
	u.Sees("version 3 1 differs")
	u.Menu("Backups")
	u.Press("Restore…", "Restore")
	u.Holds(path, u.Sample("oldest"))
	u.Sees("Restored the backup", "2 backups")
	u.Press("Delete…", "Delete")
	u.Sees("1 backup")

	u.Menu("Close tab")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	u.Click("slot.save")
	u.Sees("slot.save is not there")
	u.Press("Close")
	u.Menu("All backups")
	u.Click("1 backup")
	u.Press("Restore…", "Restore")
	u.Holds(path, migrated)
}

func TestTheGameWritesWhileWeEdit(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1, "day": 1}`)
	u.Sets("gold", "99")
	const played = `{"gold": 1, "day": 2}`
	u.Write(path, played)
	u.WaitsFor("The file changed on disk")
	u.Menu("Save…")
	u.Sees("so nothing was written", "[Replay my edits]")
	u.Holds(path, played)
	u.Press("Compare")
	u.Sees("day 1 2 differs")
	u.Press("Replay my edits")
	u.Saves()
	u.Holds(path, `{"gold": 99, "day": 2}`)
	u.SeesNo("changed on disk")

	u.Write(path, played)
	u.WaitsFor("The old save is back on disk")
	u.Press("Reload")
	u.Menu("Data")
	u.Sees("gold 1 whole number")
}

func TestASaveThatASyncUndidCanBeWrittenAgain(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1, "day": 1}`)
	u.Sets("gold", "99")
	u.Saves()
	u.Write(path, `{"gold": 1, "day": 1}`)
	u.WaitsFor("The old save is back on disk")
	u.Menu("Close tab")
	u.Sees("the only copy")
	u.Press("Cancel")
	u.Sets("day", "2")
	u.Press("Save mine again…", "Save")
	u.Holds(path, `{"gold": 99, "day": 2}`)
}

func TestATabKeepsASaveWhoseFileIsGone(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1}`)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	u.WaitsFor("The file is gone")
	u.SeesNo("[Reload]")
	u.Menu("Close tab")
	u.Picked <- path + ".kept"
	u.Press("Save as…", "Save")
	u.Holds(path+".kept", `{"gold": 1}`)
	u.SeesNo("The file is gone")

	if err := os.Remove(path + ".kept"); err != nil {
		t.Fatal(err)
	}
	u.WaitsFor("The file is gone")
	u.Picked <- path + ".kept"
	u.Press("Save as…", "Save")
	u.Holds(path+".kept", `{"gold": 1}`)
	u.SeesNo("The file is gone")
}

func TestSettingsAreRemembered(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{}`)
	u.Picked <- path
	u.Menu("Open…", "Dark")
	if len(u.App.Tabs()) != 1 {
		t.Error("one file is open in two tabs")
	}
	u.App.Window.Resize(fyne.NewSize(1111, 777))
	u.App.Settings.Sidebar = 0.4
	u.Menu("Quit")

	again := uitest.NewAt(t, u.Workspace.Home)
	if s := again.App.Settings; s.Width != 1111 || s.Height != 777 || s.Sidebar != 0.4 || s.Theme != look.Dark {
		t.Errorf("%+v", s)
	}
	again.Click(filepath.Base(path))
	again.Sees("You can edit this save")
}

func TestEverySampleOpensAndFitsASmallWindow(t *testing.T) {
	u := uitest.New(t)
	for _, sample := range ui.Samples {
		u.Click(sample.Title)
		u.Sees(sample.File, "[Coin Quest]")
		for _, name := range savetab.PaneNames() {
			u.Menu(string(name))
			if need := u.App.Window.Content().MinSize(); need.Width > 1024 || need.Height > 660 {
				t.Errorf("%s, %s needs %v", sample.File, name, need)
			}
		}
		u.Menu("Close tab")
	}
}
