package ui_test

import (
	"context"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/uitest"
	"github.com/savewright/savewright/ui/work"
)

// slowly does things as on a large save: all of them before the tab's work has got anywhere.
func slowly(u *uitest.User, do func()) {
	held := make(chan struct{})
	work.Run(u.App.FrontSave().Host().Changing, "", func(context.Context) error {
		<-held
		return nil
	}, func(error) {})
	do()
	close(held)
	u.Settle()
}

// hurries chooses menu items without waiting for any.
func hurries(u *uitest.User, labels ...string) {
	for _, label := range labels {
		u.MenuItem(label).Action()
	}
}

func TestNothingHappensBehindTheFileDialog(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.json", `{"gold": 1}`)
	u.Sets("gold", "2")
	hurries(u, "Save as…")
	look.Escape(u.App.Window.Content())
	hurries(u, "Undo", "Close tab", "Open…")
	u.App.RequestQuit()
	u.Sees("A file dialog is open")
	copied := u.Write("copy.json", `{}`)
	u.Picked <- copied
	u.Settle()
	u.Press("Replace")
	u.Holds(copied, `{"gold": 2}`)
	u.SeesNo("A file dialog is open")
}

func TestAMessageOutlivesTheDialogBehindIt(t *testing.T) {
	u := uitest.New(t)
	hurries(u, "Open…")
	look.Tell(u.App.Canvas(), "The disk is full", "")
	u.Picked <- ""
	u.Settle()
	u.Sees("The disk is full")
	u.Press("Close")
	u.Sees("Open")
	u.SeesNo("A file dialog is open")
}

func TestClosingWaitsForAWrite(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1}`)
	u.Sets("gold", "2")
	u.Menu("Save…")
	slowly(u, func() {
		test.Tap(u.Button("Save"))
		hurries(u, "Close tab", "Close tab")
		u.SeesNo("They have not been written")
	})
	u.Holds(path, `{"gold": 2}`)
	u.SeesNo("[Close without saving]")
	if len(u.App.Tabs()) > 0 {
		t.Error("the tab is still open")
	}
}

func TestClosingAsksAboutAnEditThatWasUnderWay(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.json", `{"gold": 1}`)
	u.GoTo("gold")
	u.Keys(fyne.KeyReturn)
	u.Types("2")
	slowly(u, func() { hurries(u, "Close tab", "Close tab") })
	u.Sees("Save your changes to slot.json?")
	u.Press("Cancel")
	u.Sees("gold 2 edited")
}

func TestSavingSaysThatAMistypedValueWasNotTaken(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.json", `{"gold": 1, "day": 1}`)
	u.Sets("gold", "2")
	u.Sets("day", "1,5")
	u.Menu("Save…")
	u.Press("Cancel")
	u.Sees("day was left as it was")
}

func TestSavingTwiceAsksOnce(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.json", `{"gold": 1}`)
	u.Sets("gold", "2")
	slowly(u, func() { hurries(u, "Save…", "Save…") })
	u.Press("Save")
	u.Sees("The old file is kept")
}

func TestCancellingAFormStopsItsWork(t *testing.T) {
	u := uitest.New(t)
	entry := look.NewEntry("")
	cancelled := make(chan struct{})
	u.App.Form("Slow", "Apply", entry, func(ctx context.Context, _ string) error {
		<-cancelled
		return ctx.Err()
	}, func() { t.Error("the change was made") }, entry).Submit()
	test.Tap(u.Button("Cancel"))
	close(cancelled)
	u.Settle()
	u.Sees("Nothing was changed")
}

func TestAddingByKeyboardAlone(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", `{"gold": 1}`)
	u.GoTo("gold")
	u.Menu("Add…")
	u.App.Canvas().FocusNext()
	u.Keys(fyne.KeyEscape)
	u.Menu("Add…")
	u.Types("day")
	u.App.Canvas().FocusNext()
	u.Keys(fyne.KeyLeft) // from Number, which its sibling is, to Text
	u.App.Canvas().FocusNext()
	u.Enters("7")
	u.Saves()
	u.Holds(path, `{"gold": 1, "day": "7"}`)
}
