package ui

import (
	"runtime"
	"testing"
	"weak"

	"github.com/savewright/savewright/editor"
)

func TestAClosedTabLetsGoOfItsSave(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest"))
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
	for range 5 { // one collection is not always enough
		runtime.GC()
	}
	if view.Value() != nil || preview.Value() != nil {
		t.Errorf("still held: view %v, preview %v", view.Value() != nil, preview.Value() != nil)
	}
}
