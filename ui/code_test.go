package ui_test

import (
	"encoding/base64"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/uitest"
)

func codeOf(json string) string { return base64.StdEncoding.EncodeToString([]byte(json)) }

func pastes(u *uitest.User, text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	for _, menu := range u.App.Window.MainMenu().Items {
		for _, item := range menu.Items {
			if _, isPaste := item.Shortcut.(*fyne.ShortcutPaste); isPaste {
				item.Action() // as Fyne does for Ctrl+V, also when the item is disabled
			}
		}
	}
	u.Settle()
}

func TestACodeFromAChatIsEditedAndHandedBack(t *testing.T) {
	u := uitest.New(t)
	pastes(u, "Here is my save:\n```\n"+codeOf(`{"gold": 12, "hero": "Wren the Bold"}`)+"\n```\nThanks!")
	u.Sees("Pasted code 1", "This save came from the clipboard")
	u.Sets("gold", "5012")
	u.Press("Copy as code")
	u.Sees("gold 12 5012 changed +5,000")
	u.Press("Copy")
	want := codeOf(`{"gold": 5012, "hero": "Wren the Bold"}`)
	if u.Clipboard() != want {
		t.Errorf("the code is %s, want %s", u.Clipboard(), want)
	}

	path := filepath.Join(u.Folder, "code.txt")
	u.Picked <- path
	u.Saves()
	u.Holds(path, want)
	u.SeesNo("from the clipboard")
}

func TestTextThatIsNoSaveSaysSo(t *testing.T) {
	u := uitest.New(t)
	pastes(u, "")
	u.Sees("The clipboard holds no text")
	u.Press("Close")
	pastes(u, "see you at eight")
	u.Sees("could not be opened as a save")
}
