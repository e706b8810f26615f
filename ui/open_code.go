package ui

import (
	"context"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// openClipboard opens the save code that is on the clipboard.
func (a *App) openClipboard() {
	code := fyne.CurrentApp().Clipboard().Content()
	if strings.TrimSpace(code) == "" {
		look.Tell(a.Canvas(), "The clipboard holds no text", "Copy a save's code first, from a ticket or a chat.")
		return
	}
	a.codesPasted++
	a.openCode("Pasted code "+strconv.Itoa(a.codesPasted), code, store.Options{})
}

func (a *App) openCode(name, code string, options store.Options) {
	read := func(ctx context.Context) (*editor.Save, error) {
		return a.workspace.OpenBytes(ctx, name, []byte(code), options)
	}
	work.Queue(a.opening, "Opening the code", read, func(save *editor.Save, err error) {
		if failure.NeedsPassword(err) {
			a.AskPassword(name, err, func(password string) {
				a.openCode(name, code, store.Options{Password: password})
			})
			return
		}
		if !a.Fail("The clipboard's text could not be opened as a save", err) {
			a.showSave(save)
		}
	})
}
