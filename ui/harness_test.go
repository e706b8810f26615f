package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// user drives the window through its widgets, and reads only what is on screen.
type user struct {
	testing.TB
	app    *App
	folder string
	picked chan string // what the next file dialog answers
}

func (u *user) Open(_, _ string) (string, error)    { return <-u.picked, nil }
func (u *user) Save(_, _, _ string) (string, error) { return <-u.picked, nil }
func (u *user) Folder(_, _ string) (string, error)  { return <-u.picked, nil }

func newUser(t testing.TB) *user { return newUserAt(t, disk.Home(t.TempDir())) }

func newUserAt(t testing.TB, home disk.Home) *user {
	u := &user{TB: t, folder: t.TempDir(), picked: make(chan string, 1)}
	u.app = New(t.Context(), test.NewTempApp(t), editor.WorkspaceAt(home), work.NewManualRunner(), u)
	u.app.Window.Resize(fyne.NewSize(1024, 700))
	t.Cleanup(func() {
		for _, tab := range u.app.openSaves() {
			tab.close()
		}
		u.settle()
	})
	u.settle()
	return u
}

func (u *user) settle() { u.app.Runner.Settle() }

func (u *user) read(path string) string {
	u.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		u.Fatal(err)
	}
	return string(data)
}

func (u *user) write(path, content string) string {
	u.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(u.folder, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		u.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		u.Fatal(err)
	}
	return path
}

// sample returns a Coin Quest save, with pairs of old and new text replaced.
func (u *user) sample(name string, replace ...string) string {
	return strings.NewReplacer(replace...).Replace(u.read("../assets/samples/coin-quest-" + name + ".save"))
}

func (u *user) profile(name, source string) {
	u.write(filepath.Join(u.app.workspace.Home.ProfilesDir(), name+".star"), source)
}

// open writes a file and opens it through the menu and the picker.
func (u *user) open(name, content string) string {
	path := u.write(name, content)
	u.picked <- path
	u.menu("Open…")
	return path
}

func walk(object fyne.CanvasObject, visit func(fyne.CanvasObject)) {
	if !object.Visible() {
		return
	}
	visit(object)
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		walk(child, visit)
	}
}

// all returns the visible objects of a type that the user can reach: those of the dialog or menu in front, if there is
// one.
func all[T fyne.CanvasObject](u *user) (found []T) {
	front := u.app.Canvas().Overlays().Top()
	if front == nil {
		front = u.app.Window.Content()
	}
	walk(front, func(o fyne.CanvasObject) {
		if wanted, ok := o.(T); ok {
			found = append(found, wanted)
		}
	})
	return found
}

func (u *user) screen() string {
	var lines []string
	for _, o := range all[fyne.CanvasObject](u) {
		switch o := o.(type) {
		case *look.Label:
			lines = append(lines, o.String())
		case *look.Button:
			lines = append(lines, "["+o.Text+"]")
		case *look.TabBar:
			for _, title := range o.Titles {
				lines = append(lines, look.Words(title...))
			}
		case *tree.View:
			for row := range o.Len() {
				lines = append(lines, o.Text(row))
			}
			if o.Len() == 0 {
				lines = append(lines, o.Placeholder)
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (u *user) sees(texts ...string) {
	u.Helper()
	screen := u.screen()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			u.Fatalf("%q is not on screen:\n%s", text, screen)
		}
	}
}

func (u *user) seesNo(text string) {
	u.Helper()
	if screen := u.screen(); strings.Contains(screen, text) {
		u.Fatalf("%q is on screen:\n%s", text, screen)
	}
}

// waitsFor is for what a file watcher reports.
func (u *user) waitsFor(text string) {
	u.Helper()
	u.app.Runner.Await(30*time.Second, func() bool { return strings.Contains(u.screen(), text) })
	u.settle()
	u.sees(text)
}

func (u *user) button(label string) *look.Button {
	u.Helper()
	for _, b := range slices.Backward(all[*look.Button](u)) {
		if b.Text == label {
			return b
		}
	}
	u.Fatalf("there is no button %q:\n%s", label, u.screen())
	return nil
}

func (u *user) press(labels ...string) {
	u.Helper()
	for _, label := range labels {
		b := u.button(label)
		if b.Disabled() {
			u.Fatalf("%q is disabled:\n%s", label, u.screen())
		}
		test.Tap(b)
		u.settle()
	}
}

func (u *user) tick(label string) {
	u.Helper()
	for _, c := range all[*look.Check](u) {
		if strings.HasPrefix(c.Text, label) {
			c.TypedRune(' ')
			u.settle()
			return
		}
	}
	u.Fatalf("there is no check box %q", label)
}

// choose picks from a drop-down or context menu that is open.
func (u *user) choose(label string) {
	u.Helper()
	menu := all[*widget.PopUpMenu](u)[0]
	for _, item := range menu.Items {
		var text string
		walk(item, func(o fyne.CanvasObject) {
			if t, ok := o.(*canvas.Text); ok {
				text += t.Text
			}
		})
		if strings.HasPrefix(text, label) {
			test.Tap(item.(fyne.Tappable))
			u.settle()
			return
		}
	}
	u.Fatalf("the menu has no %q", label)
}

func (u *user) menuItem(label string) *fyne.MenuItem {
	u.Helper()
	menus := slices.Clone(u.app.Window.MainMenu().Items)
	for i := 0; i < len(menus); i++ {
		for _, item := range menus[i].Items {
			if item.Label == label {
				return item
			}
			if item.ChildMenu != nil {
				menus = append(menus, item.ChildMenu)
			}
		}
	}
	u.Fatalf("there is no menu item %q", label)
	return nil
}

func (u *user) menu(labels ...string) {
	u.Helper()
	for _, label := range labels {
		item := u.menuItem(label)
		if item.Disabled {
			u.Fatalf("%q is disabled:\n%s", label, u.screen())
		}
		item.Action()
		u.settle()
	}
}

// click clicks the first row that says text.
func (u *user) click(text string) {
	u.Helper()
	for _, list := range all[*tree.View](u) {
		for row := range list.Len() {
			if strings.Contains(list.Text(row), text) {
				test.TapAt(list, list.Locate(row, 0))
				u.settle()
				return
			}
		}
	}
	u.Fatalf("no row says %q:\n%s", text, u.screen())
}

func (u *user) keys(keys ...fyne.KeyName) {
	for _, key := range keys {
		u.app.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
		u.settle()
	}
}

// types replaces the text of the field that has the focus.
func (u *user) types(text string) {
	u.Helper()
	entry, ok := u.app.Canvas().Focused().(*look.Entry)
	if !ok {
		u.Fatalf("no field has the focus:\n%s", u.screen())
	}
	entry.SelectAll()
	test.Type(entry, text)
	u.settle()
}

func (u *user) enters(text string) {
	u.Helper()
	u.types(text)
	u.keys(fyne.KeyReturn)
}

// fills types into the nth field on screen.
func (u *user) fills(n int, text string) {
	u.app.Canvas().Focus(all[*look.Entry](u)[n])
	u.types(text)
}

func (u *user) goTo(path string) {
	u.Helper()
	u.menu("Go to path…")
	u.enters(path)
}

func (u *user) sets(path, text string) {
	u.Helper()
	u.goTo(path)
	u.keys(fyne.KeyReturn)
	u.enters(text)
}

func (u *user) saves() {
	u.Helper()
	u.menu("Save…")
	u.press("Save")
}

func (u *user) selected(list *tree.View, want string) {
	u.Helper()
	if list.Selected() == nil || !strings.Contains(list.Text(list.SelectedRow()), want) {
		u.Fatalf("row %d is selected, want %q:\n%s", list.SelectedRow(), want, u.screen())
	}
}

func (u *user) holds(path, want string) {
	u.Helper()
	if got := u.read(path); got != want {
		u.Fatalf("%s holds\n%s\nwant\n%s", filepath.Base(path), got, want)
	}
}

func (u *user) clipboard() string { return fyne.CurrentApp().Clipboard().Content() }
