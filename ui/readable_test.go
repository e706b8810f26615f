package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestAWeakLikenessIsOnlySuggested(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"version":1,"coins":250}`)
	u.sees("This may be a save of Coin Quest")
	u.seesNo("Migrate and save")
	u.press("Use Coin Quest")
	u.sees("[Coin Quest]")
	u.seesNo("This may be")
}

func TestABrokenProfileMakesASaveReadOnlyUntilNoneIsChosen(t *testing.T) {
	u := newUser(t)
	u.profile("moon", "profile(name = ")
	u.app.reloadProfiles()
	u.settle()
	path := u.open("save.json", `{"fuel": 1}`)
	u.sees("so this save is read-only", "moon.star")
	u.press("Edit with no profile")
	u.sets("fuel", "2")
	u.saves()
	u.holds(path, `{"fuel": 2}`)
}

func (u *user) savesWithConsent(note string) {
	u.Helper()
	u.menu("Save…")
	u.sees("Must be accepted", note)
	if !u.button("Save").Disabled() {
		u.Fatal("Save needs no consent")
	}
	u.tick("I have read")
	u.press("Save")
	u.sees("Saved")
}

func TestAnUnprovedChecksumNeedsConsent(t *testing.T) {
	u := newUser(t)
	u.open("save.txt", u.read("../testdata/readable/rolling-hash.txt"))
	u.sets("currency.gem_ruby", "41")
	u.savesWithConsent("It looks like a checksum")
}

func TestAHardLinkNeedsConsent(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1}`)
	if err := os.Link(path, filepath.Join(u.folder, "twin.json")); err != nil {
		t.Skip("no hard links here: ", err)
	}
	u.sets("gold", "2")
	u.savesWithConsent("hard links")
}

func TestAProvedChecksumIsInTheEnvelopeAndInTheConfirmation(t *testing.T) {
	u := newUser(t)
	u.open("save.sav", u.read("../testdata/readable/sha256.sav"))
	u.sees("Checksum", "SHA-256")
	u.sets("Coins", "9")
	u.menu("Save…")
	u.sees("~ checksum")
	u.seesNo("Must be accepted")
}

func TestANumberStoredAsTextGetsTheHint(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"gold": "500"}`)
	u.goTo("gold")
	u.keys(fyne.KeyReturn)
	u.types("5,000 gold")
	u.sees("is not a number")
	u.types("5,000")
	u.sees("no thousands separator")
	u.types("5000")
	u.seesNo("is not a number")
}

func TestEditAsJSONChangesTheKindOfANumber(t *testing.T) {
	u := newUser(t)
	path := u.open("save.json", `{"n": 15.0}`)
	u.goTo("n")
	u.menu("Edit as JSON…")
	u.types("15")
	u.press("Apply")
	u.saves()
	u.holds(path, `{"n": 15}`)
}

func TestQuirksAreListedAndABOMCanBeRemoved(t *testing.T) {
	u := newUser(t)
	const content = `{"a": NaN, "b": 1, "b": 2}`
	path := u.open("save.json", "\ufeff"+content)
	u.menu("Problems")
	u.sees("0 errors", "byte order mark", "NaN or Infinity", "A duplicate key")
	u.press("Remove the BOM")
	u.seesNo("byte order mark")
	u.saves()
	u.holds(path, content)
}

func TestTextThatIsNotUTF8IsNeverSpoilt(t *testing.T) {
	u := newUser(t)
	const original = "{\"hero\":{\"name\":\"\xce\xeb\"},\"gold\":5}"
	path := u.open("save.json", original)
	u.goTo("hero")
	for _, command := range []string{"Edit as JSON…", "Cut"} {
		u.menu(command)
		u.sees("whose bytes would be spoilt")
		u.press("Close")
	}
	u.goTo("hero.name")
	u.sees(`name "\xCE\xEB"`)
	u.keys(fyne.KeyReturn)
	u.sees("What you type replaces all of it")
	u.keys(fyne.KeyReturn)
	u.seesNo("edited")
	u.keys(fyne.KeyReturn)
	u.app.Canvas().Focused().TypedRune('A')
	u.keys(fyne.KeyReturn)
	u.saves()
	u.holds(path, strings.Replace(original, "\xce\xeb", "A", 1))
}
