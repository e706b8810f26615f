package ui_test

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/savetab"
	"github.com/savewright/savewright/ui/uitest"
)

func TestAClosedTabLetsGoOfItsSave(t *testing.T) {
	u := uitest.New(t)
	profile := u.Write(
		"game.star", "profile(name = 'game')\ndomain('Save', 'g', 2, [step(1, 2, lambda s: s.default('a', 1))])",
	)
	u.App.OpenWith(u.Write("slot.json", `{"g":1}`), store.Options{Profile: profile})
	u.Settle()
	view, preview := func() (weak.Pointer[editor.View], weak.Pointer[editor.Preview]) {
		tab := u.App.FrontSave()
		for _, name := range savetab.PaneNames() {
			tab.ShowPane(name)
			u.Settle()
		}
		return weak.Make(tab.View), weak.Make(tab.Preview)
	}()
	if preview.Value() == nil {
		t.Fatal("there was no preview to let go of")
	}
	u.App.Close(u.App.Current())
	u.Settle()
	for tries := 0; view.Value() != nil || preview.Value() != nil; tries++ {
		if tries == 100 {
			t.Fatal("the save is still held")
		}
		time.Sleep(50 * time.Millisecond) // the file's watcher stops in its own time
		runtime.GC()
	}
}
