package overview_test

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/overview/overviewtest"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/uitest"
)

// user finds each control by the label before it, as a reader does.
type user struct {
	*uitest.User
	desk editortest.Desk
}

func newUser(t *testing.T) user {
	u := uitest.New(t)
	return user{User: u, desk: editortest.Desk{T: t, Workspace: u.Workspace, Folder: u.Folder}}
}

// restarted is the same user in a new window.
func (u user) restarted() user { return u.movedTo(u.Workspace.Home) }

// movedTo closes the window's tabs, unsaved or not, and opens a window with another Savewright folder.
func (u user) movedTo(home disk.Home) user {
	for _, tab := range slices.Clone(u.App.Tabs()) {
		tab.ConfirmClose = nil
		u.App.Close(tab)
	}
	u.Settle()
	u.User = uitest.NewAt(u.desk.T, home)
	return u
}

func (u user) opens(path string) {
	u.Picked <- path
	u.Menu("Open…")
}

func withGame(t *testing.T) (user, string) {
	u := newUser(t)
	path := overviewtest.Game(u.desk, "mv")
	u.opens(path)
	return u, path
}

type field interface {
	fyne.CanvasObject
	fyne.Focusable
	SelectedText() string
}

// after returns the first wanted object that follows a label.
func after[T fyne.CanvasObject](u user, label string, wanted func(T) bool) T {
	u.Helper()
	all := uitest.All[fyne.CanvasObject](u.User)
	start := slices.IndexFunc(all, func(o fyne.CanvasObject) bool {
		text, ok := o.(*look.Label)
		return ok && text.String() == label
	})
	for i := start; start >= 0 && i < len(all); i++ {
		if found, ok := all[i].(T); ok && (wanted == nil || wanted(found)) {
			return found
		}
	}
	u.Fatalf("nothing of the kind follows %q:\n%s", label, u.Screen())
	panic("unreachable")
}

// typesAt relies on the field to select its text on arrival.
func (u user) typesAt(label, text string) {
	u.Helper()
	u.App.Canvas().Unfocus()
	u.App.Canvas().Focus(after[field](u, label, nil))
	u.types(text)
}

func (u user) types(text string) {
	for _, r := range text {
		u.App.Canvas().Focused().TypedRune(r)
	}
	u.Settle()
}

func (u user) entersAt(label, text string) {
	u.Helper()
	u.typesAt(label, text)
	u.Keys(fyne.KeyReturn)
}

// pressesAt presses the button that follows a label. Remove has no text.
func (u user) pressesAt(label, button string) {
	u.Helper()
	test.Tap(after(u, label, func(b *look.Button) bool { return b.Text == button }))
	u.Settle()
}

func (u user) has(path, want string) {
	u.Helper()
	if got := u.App.FrontSave().View.Document.Get(doc.MustPath(path)).Raw(); got != want {
		u.Errorf("%s is %s, want %s", path, got, want)
	}
}

func (u user) isUnchanged() {
	u.Helper()
	if u.App.FrontSave().View.Dirty {
		u.Errorf("the save has changed:\n%s", u.Screen())
	}
}

func (u user) counts(text string, want int) {
	u.Helper()
	if got := strings.Count(u.Screen(), text); got != want {
		u.Errorf("%q is on screen %d times, want %d", text, got, want)
	}
}
