package overview_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/overview/overviewtest"
	"github.com/savewright/savewright/model/doc"
)

const farm = `{"version":1,"data":{"tides":3,"hives":[{"name":"Oak","bees":40}],"barn":{"hay":2},"weather":"fog"}}`

func TestPinsComeBackForTheGamesOtherSaves(t *testing.T) {
	desk := editortest.NewDesk(t)
	first := open(desk, desk.File("a/one.json", farm)).overview()
	desk.Must(first.SetPin(doc.MustPath("data.tides"), "Tide"))
	desk.Must(first.SetPin(doc.MustPath("data.tides"), "Tides seen"))
	desk.Must(first.SetPin(doc.MustPath("data.hives"), "Hives"))
	wantError(t, first.SetPin(doc.MustPath("data.weather"), " "), "needs a name")

	desk.Workspace = editor.WorkspaceAt(desk.Home)
	next := open(desk, desk.File("b/two.json", strings.Replace(farm, `"tides":3`, `"tides":8,"pond":1`, 1)))
	if got, want := next.text(), "Pinned|Tides seen|8\nHives|Oak|Bees 40"; got != want {
		t.Errorf("it shows\n%s\nwant\n%s", got, want)
	}
	if got := next.overview().Label(doc.MustPath("data.tides")); got != "Tides seen" {
		t.Errorf("the pinned value is labelled %q", got)
	}
	other := open(desk, desk.File("a/other.json", `{"version":1,"data":{"tides":1,"ships":[],"ports":[],"cargo":{}}}`))
	if pins := other.overview().Pins; len(pins) != 0 {
		t.Errorf("another game has the pins %v", pins)
	}
	desk.Must(next.overview().Unpin(doc.MustPath("data.tides")))
	if got := next.text(); got != "Hives|Oak|Bees 40" {
		t.Errorf("after unpinning it shows\n%s", got)
	}
}

func TestGamesOfOneEngineHaveTheirOwnPins(t *testing.T) {
	desk := editortest.NewDesk(t)
	o := open(desk, overviewtest.Game(desk, "mv"))
	desk.Must(o.overview().SetPin(doc.MustPath("party._gold"), "Purse"))
	wantError(t, o.enter("Purse", "-1"), "0 or more")
	for title, want := range map[string]int{"Reed Ferry Tales": 1, "Another Game": 0} {
		overviewtest.Data(desk, title+"/data", title)
		pins := open(
			desk, overviewtest.Save(desk, title+"/save/file2.json", "mv"),
		).overview().Pins
		if len(pins) != want {
			t.Errorf("%s has the pins %v", title, pins)
		}
	}
}

func TestWithoutItsNamesAGameIsToldByItsBuild(t *testing.T) {
	desk := editortest.NewDesk(t)
	o := open(desk, overviewtest.Game(desk, "mv"))
	desk.Must(o.overview().SetPin(doc.MustPath("party._weapons"), "Arms"))
	if text := o.text(); !strings.HasPrefix(text, "Arms|Ash Bow|1\nParty") {
		t.Errorf("it shows\n%s", text)
	}
	same := overviewtest.Save(desk, "tickets/7/file1.json", "mv")
	other := desk.File("tickets/8/file1.json", strings.Replace(desk.Content(same), "4711", "1234", 1))
	for path, want := range map[string]int{same: 1, other: 0} {
		if pins := open(desk, path).overview().Pins; len(pins) != want {
			t.Errorf("%s has the pins %v", path, pins)
		}
	}
}

func TestPinsThatCannotBeReadAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{`{"version":2}`: "a newer Savewright", `{"vers`: "cannot be read"} {
		desk := editortest.NewDesk(t)
		file := filepath.Join(string(desk.Home), "overview.json")
		desk.Must(os.WriteFile(file, []byte(content), 0o600))
		o := open(desk, desk.File("one.json", farm)).overview()
		wantError(t, o.Err, want)
		wantError(t, o.SetPin(doc.MustPath("data.tides"), "Tides"), want)
		desk.WantContent(file, content)
	}
}

func TestGuesses(t *testing.T) {
	for save, want := range map[string]string{
		`{"playerName":"Ada","goldCost":9,"enemies":[{"hp":3}],"options":{"level":2},` +
			`"player":{"gold":70,"lvl":2}}`: "" +
			"Guesses|Player name|Ada (playerName)\n|Gold|70 (player.gold)\n|Lvl|2 (player.lvl)",
		`{"money":{"__type":"int","value":1200},"items":[{"name":"Saw"}]}`: "Guesses|Money|1,200 (money.value)",
		`{"data":"{\"coins\":\"1e30\"}"}`:                                  "Guesses|Coins|1e30 (data.coins)",
		`[1,2]`:                                                            "",
	} {
		desk := editortest.NewDesk(t)
		if got := open(desk, desk.File("save.json", save)).text(); got != want {
			t.Errorf("%s shows\n%s\nwant\n%s", save, got, want)
		}
	}
}
