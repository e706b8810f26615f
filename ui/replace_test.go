package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"
)

func TestSaveAsShowsTheSaveThatItReplaces(t *testing.T) {
	u := newUser(t)
	u.open("mine.save", u.sample("current"))
	other := u.write("other.save", u.sample("current", ": 480", ": 7777"))
	u.picked <- other
	u.menu("Save as…")
	u.sees("Replace other.save?", "other.save holds a save of Coin Quest", "gold 7777 480")
	u.press("Cancel")

	u.picked <- u.write("notes.txt", "buy milk")
	u.menu("Save as…")
	u.sees("Replace notes.txt?", "cannot be read, so it is not compared")
	u.press("Cancel")

	u.picked <- u.write("newer.save", u.sample("too-new"))
	u.menu("Save as…")
	if !u.button("Replace").Disabled() {
		t.Errorf("a newer save can be replaced:\n%s", u.screen())
	}
	u.press("Cancel")

	u.picked <- other
	u.menu("Save as…")
	u.press("Replace")
	u.holds(other, u.sample("current"))
}

func TestRestoreIsPreviewed(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1}`)
	u.sets("gold", "2")
	u.saves()
	u.press("Show backups", "Restore…")
	u.sees("gold 2 1 changed")
	u.holds(path, `{"gold": 2}`)
}

func TestRestoreRaisesNoAlarm(t *testing.T) {
	u := newUser(t)
	padding := strings.Repeat("1,", 1<<20) // so that the restore is not over within the tap
	path := u.open("slot.json", `{"gold": 1, "log": [`+padding+`1]}`)
	u.sets("gold", "2")
	u.saves()
	u.press("Show backups", "Restore…")
	test.Tap(u.button("Restore"))
	// A busy window: the watcher reports before the restore's result is taken up.
	time.Sleep(time.Second)
	u.app.Runner.OnDelivered = func(time.Duration) { // even for one frame
		if screen := u.screen(); strings.Contains(screen, "on disk") {
			t.Errorf("a false alarm:\n%s", screen)
		}
	}
	u.settle()
	u.sees("Restored the backup")
	u.holds(path, `{"gold": 1, "log": [`+padding+`1]}`)
}

func TestAComparedFileIsKeptCurrent(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"day": 1}`)
	u.write(path, `{"day": 2}`)
	u.waitsFor("The file changed on disk")
	u.press("Compare")
	u.sees("day 1 2 differs")
	u.write(path, `{"day": 3}`)
	u.press("Reload")
	u.waitsFor("no differences")

	u.write(path, `{"day": `)
	u.waitsFor("cannot be read now")
	u.write(path, `{"day": 4}`)
	u.waitsFor("day 3 4 differs")

	other := u.write("other.json", `{"day": 5}`)
	u.picked <- other
	u.menu("Compare with a file…")
	u.write(other, `{"day": 60}`)
	u.waitsFor("day 3 60 differs")
}

func TestAPatchShowsItsDirection(t *testing.T) {
	u := newUser(t)
	u.open("slot.json", `{"gold": 1}`)
	u.sets("gold", "777")
	u.menu("Compare")
	u.press("Compare with the disk")
	export := func() string {
		patch := filepath.Join(t.TempDir(), "fix.patch.json")
		u.picked <- patch
		u.press("Export patch…")
		return u.read(patch)
	}
	u.sees("A patch turns the file on disk into this save")
	if patch := export(); !strings.Contains(patch, "777") {
		t.Errorf("the patch does not make the edit: %s", patch)
	}
	u.press("Swap")
	u.sees("A patch turns this save into the file on disk")
	if patch := export(); strings.Contains(patch, "777") || !strings.Contains(patch, "/gold") {
		t.Errorf("the patch does not take the edit back: %s", patch)
	}
}

func TestTheFirstWindowFitsA1080pScreenAt150Percent(t *testing.T) {
	const scale, titleBar, taskbar = 1.5, 31, 48
	u := newUser(t)
	size := u.app.Settings
	if size.Width*scale > 1920 || (size.Height+titleBar+taskbar)*scale > 1080 {
		t.Errorf("the window is %v by %v", size.Width, size.Height)
	}
	u.open("slot.save", u.sample("oldest"))
	if least := u.app.Window.Content().MinSize(); least.Width > size.Width || least.Height > size.Height {
		t.Errorf("an open save stretches it to %v", least)
	}
}

func TestRestoringOverAHardLinkNeedsConsent(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1}`)
	u.sets("gold", "2")
	u.saves()
	if err := os.Link(path, filepath.Join(u.folder, "twin.json")); err != nil {
		t.Skip("no hard links here: ", err)
	}
	u.press("Show backups", "Restore…")
	u.sees("Must be accepted", "hard links")
	if !u.button("Restore").Disabled() {
		t.Error("Restore needs no consent")
	}
	u.tick("I have read")
	u.press("Restore")
	u.holds(path, `{"gold": 1}`)
}
