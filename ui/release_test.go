package ui

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
)

func TestAClosedTabLetsGoOfItsSave(t *testing.T) {
	u := newUser(t)
	profile := u.write(
		"game.star", "profile(name = 'game')\ndomain('Save', 'g', 2, [step(1, 2, lambda s: s.default('a', 1))])",
	)
	u.app.OpenWith(u.write("slot.json", `{"g":1}`), store.Options{Profile: profile})
	u.settle()
	view, preview := func() (weak.Pointer[editor.View], weak.Pointer[editor.Preview]) {
		tab := u.app.current()
		for id := range tab.panes {
			tab.showPane(paneID(id))
			u.settle()
		}
		return weak.Make(tab.view), weak.Make(tab.preview)
	}()
	if preview.Value() == nil {
		t.Fatal("there was no preview to let go of")
	}
	u.app.Close(u.app.Current())
	u.settle()
	for tries := 0; view.Value() != nil || preview.Value() != nil; tries++ {
		if tries == 500 {
			t.Fatal("the save is still held")
		}
		time.Sleep(10 * time.Millisecond) // the file's watcher stops in its own time
		runtime.GC()
	}
}
