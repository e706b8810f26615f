package folders_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/model/archive"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/uitest"
)

func quest(gold, health int) string {
	const text = `{"game":"Coin Quest","version":3,"wallet":{"gold":%d},` +
		`"hero":{"name":"=Ada","health":%d,"max_health":9}}`
	return fmt.Sprintf(text, gold, health)
}

func openFolder(u *uitest.User) *tree.View {
	u.Picked <- u.Folder
	u.Menu("Open folder…")
	return uitest.All[*tree.View](u)[0]
}

func filter(u *uitest.User, text string) {
	u.Fills(0, text)
	u.Keys(fyne.KeyReturn)
}

func pick(u *uitest.User, button, item string) {
	u.Helper()
	u.Press(button)
	u.Choose(item)
}

func TestSavesAboveAThresholdAreFoundFixedAndRestored(t *testing.T) {
	u := uitest.New(t)
	poor := u.Write("ada.save", quest(100, 9))
	rich := u.Write("bo.save", quest(900, 9))
	played := u.Write("cy.save", quest(500, 9))
	const shop = `{"wallet":{"gold":5000}}`
	stray := u.Write("shop.json", shop)
	u.Write("steam_autocloud.vdf", "")
	openFolder(u)
	u.Fills(0, "wallet.gold>400")
	u.Sees("Press Enter to read wallet.gold")
	u.Keys(fyne.KeyReturn)
	u.Sees("The filter shows 3 of 4 saves", "900")
	u.SeesNo("ada.save")

	pick(u, "Change", "Set a value")
	u.Enters("400")
	u.Sees("bo.save to change wallet.gold 900 → 400", "shop.json left alone", "Steam Cloud syncs")
	u.Holds(rich, quest(900, 9))
	u.Press("Change 2 saves")
	u.Sees("Changed 2 saves")
	u.Holds(poor, quest(100, 9))
	u.Holds(rich, quest(400, 9))
	u.Holds(played, quest(400, 9))
	u.Holds(stray, shop)

	u.Write(played, quest(401, 9))
	u.Press("Undo…")
	u.Sees("bo.save to restore", "cy.save changed since")
	u.Press("Restore 1 save")
	u.Sees("Left alone: cy.save (changed since)", "900", "401")
	u.Holds(rich, quest(900, 9))
	u.Holds(played, quest(401, 9))
}

func TestColumnsAreAddedSortedHiddenAndExported(t *testing.T) {
	u := uitest.New(t)
	u.Write("a.save", quest(90, 9))
	u.Write("b.save", quest(100, 9))
	table := openFolder(u)
	pick(u, "Columns", "Add Gold")
	pick(u, "Columns", "Add a column")
	u.Enters("hero.name")
	pick(u, "Columns", "Generations")
	u.Sees("a.save Coin Quest ✓ current 90 =Ada ")
	test.TapAt(table, fyne.NewPos(table.Locate(0, 3).X, 5))
	if !strings.Contains(table.Text(0), "b.save") {
		t.Fatalf("sorted by gold:\n%s", u.Screen())
	}
	filter(u, "gold >= 100 && b.")
	exported := filepath.Join(t.TempDir(), "table.csv")
	for range 2 {
		u.Picked <- exported
		pick(u, "More", "Export as CSV")
	}
	got := u.Read(exported)
	if !strings.HasPrefix(got, "\uFEFFsave,Gold,hero.name,game,state,modified,size\nb.save,100,'=Ada,Coin Quest,") ||
		strings.Contains(got, "a.save") {
		t.Errorf("it holds %s", got)
	}
	u.Picked <- filepath.Join(u.Folder, "a.save")
	pick(u, "More", "Export as CSV")
	u.Sees("The table was not exported")
	u.Holds(filepath.Join(u.Folder, "a.save"), quest(90, 9))
}

func TestEmptyColumnsAreHidden(t *testing.T) {
	u := uitest.New(t)
	u.Write("a.json", `{"a":1}`)
	table := openFolder(u)
	if cells := table.Node(0).Row().Cells; len(cells) != 4 {
		t.Errorf("want the name, state, date and size, got %v", cells)
	}
}

func TestAPatchAndAFixGoToTheTickedSaves(t *testing.T) {
	u := uitest.New(t)
	unticked := u.Write("a.save", quest(1, 2))
	ticked := u.Write("b.save", quest(1, 2))
	patch := u.Write(filepath.Join(t.TempDir(), "fix.json"), `[{"op":"replace","path":"/wallet/gold","value":7}]`)
	openFolder(u)
	u.Keys(fyne.KeySpace)
	u.Picked <- patch
	pick(u, "Change", "Apply a patch")
	u.Press("Change 1 save")
	pick(u, "Change", "Refill health")
	u.Sees("hero.health 2 → 9")
	u.Press("Change 1 save")
	u.Holds(ticked, quest(7, 9))
	u.Holds(unticked, quest(1, 2))

	pick(u, "Change", "Set a value")
	u.Fills(0, "wallet.glod")
	u.Press("Preview")
	u.Sees("it has no wallet.glod")
}

func TestAnArchiveOfSavesIsATableWhoseMigrationIsUndone(t *testing.T) {
	u := uitest.New(t)
	old := []byte(u.Sample("oldest"))
	var packed bytes.Buffer
	files := []archive.File{{Name: "saves/1.save", Content: old}, {Name: "saves/2.save", Content: old}}
	if err := archive.Create(&packed, archive.Zip, files); err != nil {
		t.Fatal(err)
	}
	path := u.Open("player.zip", packed.String())
	u.Press("Migrate 2 saves…", "Migrate and save")
	u.Sees("Migrated 2 saves")
	u.Press("Open this save")
	u.Sees("zip › JSON")
	u.Menu("Close tab")
	pick(u, "More", "Undo the last batch")
	u.Press("Restore 1 save")
	u.Holds(path, packed.String())
}

func TestSavesAreSearchedForOnlyWhenAsked(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("APPDATA", home)
	t.Setenv("XDG_DATA_HOME", home)
	u := uitest.New(t)
	for _, love := range []string{"love", "LOVE", "Library/Application Support/LOVE"} {
		u.Write(filepath.Join(home, love, "Cards/meta.json"), `{"deck":52}`)
		older := u.Write(filepath.Join(home, love, "Ants/nest.json"), `{}`)
		if err := os.Chtimes(older, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	u.SeesNo("Cards")

	test.Tap(u.Button("Find my saves"))
	u.Press("Cancel")
	u.Sees("[Search again]")
	u.Press("Search again")
	screen := u.Screen()
	if at := strings.Index(screen, "Cards LÖVE"); at < 0 || at > strings.Index(screen, "Ants LÖVE") {
		t.Fatalf("want the newest first:\n%s", screen)
	}
	u.Click("Cards LÖVE")
	u.Keys(fyne.KeyReturn)
	u.Sees("meta.json no profile")
}
