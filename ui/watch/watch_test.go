package watch_test

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/uitest"
	"github.com/savewright/savewright/ui/watch"
)

func watching(t *testing.T, content string) (*uitest.User, string) {
	u := uitest.New(t)
	path := u.Open("slot.json", content)
	u.Menu("Watch the game")
	u.Sees("round 1", "This is where the watch starts")
	return u, path
}

func TestANumberIsFoundAndCharted(t *testing.T) {
	u, path := watching(t, `{"a": 100, "b": 100, "clock": 1}`)
	if !u.Button("went down").Disabled() {
		t.Error("an answer is offered before there is a round to compare")
	}
	u.Write(path, `{"a": 95, "b"`)
	u.WaitsFor("Waiting for the game to finish writing")
	u.Write(path, `{"a": 95, "b": 50, "clock": 2}`)
	u.WaitsFor("Round 2")
	u.Sees("3 changed", "Since round 1, it")
	u.Press("went down")
	u.Write(path, `{"a": 95, "b": 60, "clock": 3}`)
	u.WaitsFor("Since round 2, it")
	u.Press("went up")
	u.Sees("Found it", "Round 3: 60")
	u.Press("Back")
	u.Fills(0, "95")
	u.Keys(fyne.KeyReturn)
	u.Sees("Round 3: 95")

	u.Write(path, `{"a": 1200, "b": 60, "clock": 4}`)
	u.WaitsFor("Round 4: 1,200")
	u.Click("clock")
	u.Sees("Round 4: 4")
	u.App.FrontSave().ShowPane(pane.Data)
	u.WaitsFor("1200 by the game")
	u.SeesNo("60 by the game")
	u.SeesNo("The file changed on disk")
}

func TestUnsavedEditsSurviveTheGamesWrites(t *testing.T) {
	u, path := watching(t, `{"gold": 1, "day": 1}`)
	u.Sets("gold", "500")
	u.Write(path, `{"gold": 1, "day": 2}`)
	u.WaitsFor("round 2")
	u.WaitsFor("Your edits are still here")
	u.Press("Replay my edits")
	u.Saves()
	u.Holds(path, `{"gold": 500, "day": 2}`)

	u.GoTo("gold")
	u.Keys(fyne.KeyReturn)
	u.Types("77") // still being typed when the game writes
	u.Write(path, `{"gold": 500, "day": 3}`)
	u.WaitsFor("The file changed on disk")
	u.Keys(fyne.KeyReturn)
	u.Press("Replay my edits")
	u.Saves()
	u.Holds(path, `{"gold": 77, "day": 3}`)
}

func TestTwoRunsAreSavedComparedAndReported(t *testing.T) {
	u, path := watching(t, `{"hp": 100}`)
	for run, last := range []string{`{"hp": 80}`, `{"hp": 1081}`} {
		u.Write(path, last)
		u.WaitsFor("round 2")
		u.Picked <- filepath.Join(u.Folder, []string{"straight", "reloaded"}[run])
		u.Press("Save as snapshots…")
		u.Sees("Saved 2 rounds")
		u.Press("Close", "Stop")
		u.Write(path, `{"hp": 100}`)
		u.Press("New run", "Start a new run")
	}
	if u.App.FrontSave().PaneInView() != watch.Name {
		t.Error("the pane was left")
	}
	u.Menu("Find where two runs diverge…")
	u.Fills(0, filepath.Join(u.Folder, "straight"))
	u.Fills(1, filepath.Join(u.Folder, "reloaded"))
	u.Press("Compare")
	u.Sees("first diverge in round-002/slot.json, at hp", "straight 80", "reloaded 1,081")
	u.Press("Report")
	u.Sees("History of `hp`", "| changed | `hp` | `80` | `1081` |")
}
