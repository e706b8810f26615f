package ui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/uitest"
)

func TestAWeakLikenessIsOnlySuggested(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"version":1,"coins":250}`)
	u.Sees("This may be a save of Coin Quest")
	u.SeesNo("Migrate and save")
	u.Press("Use Coin Quest")
	u.Sees("[Coin Quest]")
	u.SeesNo("This may be")
}

func TestABrokenProfileMakesASaveReadOnlyUntilNoneIsChosen(t *testing.T) {
	u := uitest.NewWithProfile(t, "moon", "profile(name = ")
	path := u.Open("save.json", `{"fuel": 1}`)
	u.Sees("so this save is read-only", "moon.star")
	u.Press("Edit with no profile")
	u.Sets("fuel", "2")
	u.Saves()
	u.Holds(path, `{"fuel": 2}`)
}

func savesWithConsent(u *uitest.User, note string) {
	u.Helper()
	u.Menu("Save…")
	u.Sees("Must be accepted", note)
	if !u.Button("Save").Disabled() {
		u.Fatal("Save needs no consent")
	}
	u.Tick("I have read")
	u.Press("Save")
	u.Sees("Saved")
}

func TestAnUnprovedChecksumNeedsConsent(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.txt", u.Read("../testdata/readable/rolling-hash.txt"))
	u.Sets("currency.gem_ruby", "41")
	savesWithConsent(u, "It looks like a checksum")
}

func TestAHardLinkNeedsConsent(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1}`)
	if err := os.Link(path, filepath.Join(u.Folder, "twin.json")); err != nil {
		t.Skip("no hard links here: ", err)
	}
	u.Sets("gold", "2")
	savesWithConsent(u, "hard links")
}

func TestAProvedChecksumIsInTheEnvelopeAndInTheConfirmation(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.sav", u.Read("../testdata/readable/sha256.sav"))
	u.Sees("Checksum", "SHA-256")
	u.Sets("Coins", "9")
	u.Menu("Save…")
	u.Sees("~ checksum")
	u.SeesNo("Must be accepted")
}

func TestANumberStoredAsTextGetsTheHint(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"gold": "500"}`)
	u.GoTo("gold")
	u.Keys(fyne.KeyReturn)
	u.Types("5,000 gold")
	u.Sees("is not a number")
	u.Types("5,000")
	u.Sees("no thousands separator")
	u.Types("5000")
	u.SeesNo("is not a number")
}

func TestEditAsJSONChangesTheKindOfANumber(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("save.json", `{"n": 15.0}`)
	u.GoTo("n")
	u.Menu("Edit as JSON…")
	u.Types("15")
	u.Press("Apply")
	u.Saves()
	u.Holds(path, `{"n": 15}`)
}

func TestQuirksAreListedAndABOMCanBeRemoved(t *testing.T) {
	u := uitest.New(t)
	const content = `{"a": NaN, "b": 1, "b": 2}`
	path := u.Open("save.json", "\ufeff"+content)
	u.Menu("Problems")
	u.Sees("0 errors", "byte order mark", "NaN or Infinity", "A duplicate key")
	u.Press("Remove the BOM")
	u.SeesNo("byte order mark")
	u.Saves()
	u.Holds(path, content)
}

func TestTextThatIsNotUTF8IsNeverSpoilt(t *testing.T) {
	u := uitest.New(t)
	const original = "{\"hero\":{\"name\":\"\xce\xeb\"},\"gold\":5}"
	path := u.Open("save.json", original)
	u.GoTo("hero")
	for _, command := range []string{"Edit as JSON…", "Cut"} {
		u.Menu(command)
		u.Sees("whose bytes would be spoilt")
		u.Press("Close")
	}
	u.GoTo("hero.name")
	u.Sees(`name "\xCE\xEB"`)
	u.Keys(fyne.KeyReturn)
	u.Sees("What you type replaces all of it")
	u.Keys(fyne.KeyReturn)
	u.SeesNo("edited")
	u.Keys(fyne.KeyReturn)
	u.App.Canvas().Focused().TypedRune('A')
	u.Keys(fyne.KeyReturn)
	u.Saves()
	u.Holds(path, strings.Replace(original, "\xce\xeb", "A", 1))
}
