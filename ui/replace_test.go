package ui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/ui/uitest"
)

func TestSaveAsShowsTheSaveThatItReplaces(t *testing.T) {
	u := uitest.New(t)
	u.Open("mine.save", u.Sample("current"))
	other := u.Write("other.save", u.Sample("current", ": 480", ": 7777"))
	u.Picked <- other
	u.Menu("Save as…")
	u.Sees("Replace other.save?", "other.save holds a save of Coin Quest", "gold 7777 480")
	u.Press("Cancel")

	u.Picked <- u.Write("notes.txt", "buy milk")
	u.Menu("Save as…")
	u.Sees("Replace notes.txt?", "cannot be read, so it is not compared")
	u.Press("Cancel")

	u.Picked <- u.Write("newer.save", u.Sample("too-new"))
	u.Menu("Save as…")
	if !u.Button("Replace").Disabled() {
		t.Errorf("a newer save can be replaced:\n%s", u.Screen())
	}
	u.Press("Cancel")

	u.Picked <- other
	u.Menu("Save as…")
	u.Press("Replace")
	u.Holds(other, u.Sample("current"))
}

func TestRestoreIsPreviewed(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1}`)
	u.Sets("gold", "2")
	u.Saves()
	u.Press("Show backups", "Restore…")
	u.Sees("gold 2 1 changed")
	u.Holds(path, `{"gold": 2}`)
}

func TestRestoreRaisesNoAlarm(t *testing.T) {
	u := uitest.New(t)
	padding := strings.Repeat("1,", 1<<20) // so that the restore is not over within the tap
	path := u.Open("slot.json", `{"gold": 1, "log": [`+padding+`1]}`)
	u.Sets("gold", "2")
	u.Saves()
	u.Press("Show backups", "Restore…")
	test.Tap(u.Button("Restore"))
	// A busy window: the watcher reports before the restore's result is taken up.
	time.Sleep(time.Second)
	u.App.Runner.OnDelivered = func(time.Duration) { // even for one frame
		if screen := u.Screen(); strings.Contains(screen, "on disk") {
			t.Errorf("a false alarm:\n%s", screen)
		}
	}
	u.Settle()
	u.Sees("Restored the backup")
	u.Holds(path, `{"gold": 1, "log": [`+padding+`1]}`)
}

func TestAComparedFileIsKeptCurrent(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"day": 1}`)
	u.Write(path, `{"day": 2}`)
	u.WaitsFor("The file changed on disk")
	u.Press("Compare")
	u.Sees("day 1 2 differs")
	u.Write(path, `{"day": 3}`)
	u.Press("Reload")
	u.WaitsFor("no differences")

	u.Write(path, `{"day": `)
	u.WaitsFor("cannot be read now")
	u.Write(path, `{"day": 4}`)
	u.WaitsFor("day 3 4 differs")

	other := u.Write("other.json", `{"day": 5}`)
	u.Picked <- other
	u.Menu("Compare with a file…")
	u.Write(other, `{"day": 60}`)
	u.WaitsFor("day 3 60 differs")
}

func TestAPatchShowsItsDirection(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.json", `{"gold": 1}`)
	u.Sets("gold", "777")
	u.Menu("Compare")
	u.Press("Compare with the disk")
	export := func() string {
		patch := filepath.Join(t.TempDir(), "fix.patch.json")
		u.Picked <- patch
		u.Press("Export patch…")
		return u.Read(patch)
	}
	u.Sees("A patch turns the file on disk into this save")
	if patch := export(); !strings.Contains(patch, "777") {
		t.Errorf("the patch does not make the edit: %s", patch)
	}
	u.Press("Swap")
	u.Sees("A patch turns this save into the file on disk")
	if patch := export(); strings.Contains(patch, "777") || !strings.Contains(patch, "/gold") {
		t.Errorf("the patch does not take the edit back: %s", patch)
	}
}

func TestTheFirstWindowFitsA1080pScreenAt150Percent(t *testing.T) {
	const scale, titleBar, taskbar = 1.5, 31, 48
	u := uitest.New(t)
	size := u.App.Settings
	if size.Width*scale > 1920 || (size.Height+titleBar+taskbar)*scale > 1080 {
		t.Errorf("the window is %v by %v", size.Width, size.Height)
	}
	u.Open("slot.save", u.Sample("oldest"))
	if least := u.App.Window.Content().MinSize(); least.Width > size.Width || least.Height > size.Height {
		t.Errorf("an open save stretches it to %v", least)
	}
}

func TestRestoringOverAHardLinkNeedsConsent(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1}`)
	u.Sets("gold", "2")
	u.Saves()
	if err := os.Link(path, filepath.Join(u.Folder, "twin.json")); err != nil {
		t.Skip("no hard links here: ", err)
	}
	u.Press("Show backups", "Restore…")
	u.Sees("Must be accepted", "hard links")
	if !u.Button("Restore").Disabled() {
		t.Error("Restore needs no consent")
	}
	u.Tick("I have read")
	u.Press("Restore")
	u.Holds(path, `{"gold": 1}`)
}
