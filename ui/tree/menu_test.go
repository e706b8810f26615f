package tree

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/ui/look"
)

func TestAListThatNamesNoMenuOffersCopy(t *testing.T) {
	f := show(t, `{"gold": 12, "gems": 3}`)
	test.TapSecondaryAt(f.View, f.Locate(1, 0))
	menu := look.CanvasOf(f.View).Focused()
	menu.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	menu.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if got := fyne.CurrentApp().Clipboard().Content(); got != "gems 3 whole number" {
		t.Errorf("copied %q", got)
	}
}
