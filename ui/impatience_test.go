package ui

import (
	"context"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// slowly does things as on a large save: all of them before the tab's work has got anywhere.
func (u *user) slowly(do func()) {
	held := make(chan struct{})
	work.Run(u.app.current().changing, "", func(context.Context) error {
		<-held
		return nil
	}, func(error) {})
	do()
	close(held)
	u.settle()
}

// hurries chooses menu items without waiting for any.
func (u *user) hurries(labels ...string) {
	for _, label := range labels {
		u.menuItem(label).Action()
	}
}

func TestNothingHappensBehindTheFileDialog(t *testing.T) {
	u := newUser(t)
	u.open("slot.json", `{"gold": 1}`)
	u.sets("gold", "2")
	u.hurries("Save as…")
	look.Escape(u.app.Window.Content())
	u.hurries("Undo", "Close tab", "Open…")
	u.app.RequestQuit()
	u.sees("A file dialog is open")
	copied := u.write("copy.json", `{}`)
	u.picked <- copied
	u.settle()
	u.press("Replace")
	u.holds(copied, `{"gold": 2}`)
	u.seesNo("A file dialog is open")
}

func TestAMessageOutlivesTheDialogBehindIt(t *testing.T) {
	u := newUser(t)
	u.hurries("Open…")
	look.Tell(u.app.Canvas(), "The disk is full", "")
	u.picked <- ""
	u.settle()
	u.sees("The disk is full")
	u.press("Close")
	u.sees("Open")
	u.seesNo("A file dialog is open")
}

func TestClosingWaitsForAWrite(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1}`)
	u.sets("gold", "2")
	u.menu("Save…")
	u.slowly(func() {
		test.Tap(u.button("Save"))
		u.hurries("Close tab", "Close tab")
		u.seesNo("They have not been written")
	})
	u.holds(path, `{"gold": 2}`)
	u.seesNo("[Close without saving]")
	if len(u.app.Tabs()) > 0 {
		t.Error("the tab is still open")
	}
}

func TestClosingAsksAboutAnEditThatWasUnderWay(t *testing.T) {
	u := newUser(t)
	u.open("slot.json", `{"gold": 1}`)
	u.goTo("gold")
	u.keys(fyne.KeyReturn)
	u.types("2")
	u.slowly(func() { u.hurries("Close tab", "Close tab") })
	u.sees("Save your changes to slot.json?")
	u.press("Cancel")
	u.sees("gold 2 edited")
}

func TestSavingSaysThatAMistypedValueWasNotTaken(t *testing.T) {
	u := newUser(t)
	u.open("slot.json", `{"gold": 1, "day": 1}`)
	u.sets("gold", "2")
	u.sets("day", "1,5")
	u.menu("Save…")
	u.press("Cancel")
	u.sees("day was left as it was")
}

func TestSavingTwiceAsksOnce(t *testing.T) {
	u := newUser(t)
	u.open("slot.json", `{"gold": 1}`)
	u.sets("gold", "2")
	u.slowly(func() { u.hurries("Save…", "Save…") })
	u.press("Save")
	u.sees("The old file is kept")
}

func TestCancellingAFormStopsItsWork(t *testing.T) {
	u := newUser(t)
	entry, cancelled := look.NewEntry(""), make(chan struct{})
	u.app.form("Slow", "Apply", entry, func(ctx context.Context, _ string) error {
		<-cancelled
		return ctx.Err()
	}, func() { t.Error("the change was made") }, entry).Submit()
	test.Tap(u.button("Cancel"))
	close(cancelled)
	u.settle()
	u.sees("Nothing was changed")
}

func TestAddingByKeyboardAlone(t *testing.T) {
	u := newUser(t)
	path := u.open("slot.json", `{"gold": 1}`)
	u.goTo("gold")
	u.menu("Add…")
	u.app.Canvas().FocusNext()
	u.keys(fyne.KeyEscape)
	u.menu("Add…")
	u.types("day")
	u.app.Canvas().FocusNext()
	u.keys(fyne.KeyLeft) // from Number, which its sibling is, to Text
	u.app.Canvas().FocusNext()
	u.enters("7")
	u.saves()
	u.holds(path, `{"gold": 1, "day": "7"}`)
}
