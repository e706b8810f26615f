package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
)

// repairs writes the selected repair, which must ask for consent.
func (u *user) repairs() {
	u.press("Repair and save…")
	u.tick(findings.Consent)
	u.press("Repair and save")
}

func TestRepairAndItsUndo(t *testing.T) {
	u := newUser(t)
	const cut = `{"gold": 12, "items": ["rope", "lam`
	path := u.open("slot.json", cut)
	u.sees("This save is damaged, but it can be mended", "Line 1", "Lost")
	u.holds(path, cut)
	u.repairs()
	u.sees("Repaired and saved", "gold 12")
	u.holds(path, `{"gold": 12, "items": ["rope"]}`)

	u.press("Show backups")
	u.sees("Repair: ", "✗ damaged")
	u.press("Restore…", "Restore")
	u.holds(path, cut)
	u.sees("Restored the backup. This save is damaged")
	u.press("Show all its backups")
	u.sees("Restore the backup from ")
	u.click("Repair: ")
	u.press("Restore…", "Restore")
	if tabs := u.app.Tabs(); len(tabs) != 2 {
		t.Errorf("%d tabs, want the damaged save and its backups", len(tabs))
	}
}

func TestUndoingARepairKeepsUnsavedEdits(t *testing.T) {
	u := newUser(t)
	u.open("slot.json", `{"gold": 12, "items": ["rope", "lam`)
	u.sees("Lost, must be accepted part of the file")
	u.repairs()
	u.sets("gold", "13")
	u.menu("Backups")
	u.press("Restore…", "Restore")
	u.menu("Close tab", "Data")
	u.sees("You restored a damaged backup", "gold 13")
}

func TestReplaySaysWhatItOverrides(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1, "day": 1, "hp": 1}`)
	u.sets("gold", "99")
	u.sets("hp", "7")
	u.write(path, `{"gold": 55, "day": 2, "hp": 1}`)
	u.menu("Save…")
	u.press("Replay my edits")
	u.sees("replace 1 value that the game changed too", "gold (the game wrote 55)")
	u.saves()
	u.holds(path, `{"gold": 99, "day": 2, "hp": 7}`)
	u.seesNo("changed too")
}

func TestRepairFromAnotherSave(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 12, "day": 3`)
	u.picked <- u.write("older.json", `{"gold": 1, "day": 30, "map": "x"}`)
	u.press("Fill in from another save…")
	u.repairs()
	u.holds(path, `{"gold": 12, "day": 30, "map": "x"}`)
}

func TestTheGamesOwnBackupIsOfferedFirst(t *testing.T) {
	u := newUser(t)
	healthy := u.read("../testdata/beasty/truncated.save.bak")
	own := u.write("slot.save.bak", healthy)
	path := u.open("slot.save", u.read("../testdata/beasty/truncated.save"))
	u.sees("Restore the game's backup slot.save.bak")
	u.repairs()
	u.holds(path, healthy)
	u.holds(own, healthy)
}

func TestThreeDifferentRefusals(t *testing.T) {
	u := newUser(t)
	u.open("empty.save", "")
	u.sees("nothing in it can be recovered")
	u.open("unreal.sav", "GVAS\x02\x00\x00\x00\x0a\x02\x00\x00")
	u.sees("cannot read the format", "Unreal", "untouched")
	u.press("Close")

	u.open("locked.es3", u.read("../testdata/containers/es3-aes.es3"))
	u.sees("locked.es3 is encrypted")
	u.enters("guess")
	u.sees("That is not the right password")
	u.enters("turnip-moon")
	u.sees("AES")
}

func TestBackupsPane(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.save", u.sample("oldest"))
	u.press("Migrate and save…", "Migrate and save", "Show backups")
	migrated := u.read(path)
	u.keys(fyne.KeyRight)
	u.sees("1 backup", "Migrate to build 1.4", "✓ healthy", "Lost gear.#.skin")
	u.press("Compare")
	u.sees("version 3 1 differs")
	u.menu("Backups")
	u.press("Restore…", "Restore")
	u.holds(path, u.sample("oldest"))
	u.sees("Restored the backup", "2 backups")
	u.press("Delete…", "Delete")
	u.sees("1 backup")

	u.menu("Close tab")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	u.click("slot.save")
	u.sees("slot.save is not there")
	u.press("Close")
	u.menu("All backups")
	u.click("slot.save 1 backup")
	u.press("Restore…", "Restore")
	u.holds(path, migrated)
}

func TestTheGameWritesWhileWeEdit(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1, "day": 1}`)
	u.sets("gold", "99")
	const played = `{"gold": 1, "day": 2}`
	u.write(path, played)
	u.waitsFor("The file changed on disk")
	u.menu("Save…")
	u.sees("so nothing was written", "[Replay my edits]")
	u.holds(path, played)
	u.press("Compare")
	u.sees("day 1 2 differs")
	u.press("Replay my edits")
	u.saves()
	u.holds(path, `{"gold": 99, "day": 2}`)
	u.seesNo("changed on disk")

	u.write(path, played)
	u.waitsFor("The old save is back on disk")
	u.press("Reload")
	u.menu("Data")
	u.sees("gold 1 whole number")
}

func TestASaveThatASyncUndidCanBeWrittenAgain(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1, "day": 1}`)
	u.sets("gold", "99")
	u.saves()
	u.write(path, `{"gold": 1, "day": 1}`)
	u.waitsFor("The old save is back on disk")
	u.menu("Close tab")
	u.sees("the only copy")
	u.press("Cancel")
	u.sets("day", "2")
	u.press("Save mine again…", "Save")
	u.holds(path, `{"gold": 99, "day": 2}`)
}

func TestATabKeepsASaveWhoseFileIsGone(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1}`)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	u.waitsFor("The file is gone")
	u.seesNo("[Reload]")
	u.menu("Close tab")
	u.picked <- path + ".kept"
	u.press("Save as…", "Save")
	u.holds(path+".kept", `{"gold": 1}`)
	u.seesNo("The file is gone")

	if err := os.Remove(path + ".kept"); err != nil {
		t.Fatal(err)
	}
	u.waitsFor("The file is gone")
	u.picked <- path + ".kept"
	u.press("Save as…", "Save")
	u.holds(path+".kept", `{"gold": 1}`)
	u.seesNo("The file is gone")
}

func TestSettingsAreRemembered(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{}`)
	u.picked <- path
	u.menu("Open…", "Dark")
	if len(u.app.Tabs()) != 1 {
		t.Error("one file is open in two tabs")
	}
	u.app.Window.Resize(fyne.NewSize(1111, 777))
	u.app.Settings.Sidebar = 0.4
	u.menu("Quit")

	again := newUserAt(t, u.app.workspace.Home)
	if s := again.app.Settings; s.Width != 1111 || s.Height != 777 || s.Sidebar != 0.4 || s.Theme != look.Dark {
		t.Errorf("%+v", s)
	}
	again.click(filepath.Base(path))
	again.sees("No profile knows this game")
}

func TestEverySampleOpensAndFitsASmallWindow(t *testing.T) {
	u := newUser(t)
	for _, sample := range samples {
		u.click(sample.title)
		u.sees(sample.file, "[Coin Quest]")
		for _, pane := range paneNames {
			u.menu(pane)
			if need := u.app.Window.Content().MinSize(); need.Width > 1024 || need.Height > 660 {
				t.Errorf("%s, %s needs %v", sample.file, pane, need)
			}
		}
		u.menu("Close tab")
	}
}
