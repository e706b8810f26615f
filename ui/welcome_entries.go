package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/ui/look"
)

// buttons is the row beneath the program's name.
func (w *welcomeView) buttons() []fyne.CanvasObject {
	open := look.NewButton("Open a save…", theme.FolderOpenIcon(), w.app.pickSave)
	open.Importance = widget.HighImportance
	return []fyne.CanvasObject{
		open,
		look.NewButton("Open a folder…", nil, w.app.pickFolder),
		look.NewButton("Find my saves", theme.SearchIcon(), w.app.folders.Search),
		look.Rigid(look.Faint("or drop a save, or paste a code")),
	}
}

// sections is the column of lists beneath the buttons.
func (w *welcomeView) sections() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		w.app.folders.FoundSaves(w.resized),
		look.Framed(w.recent),
		look.Framed(w.sampleList()),
	}
}

// Samples are the embedded saves, in the order that a newcomer should try them.
var Samples = []struct{ File, Title, About string }{
	{"coin-quest-oldest.save", "An old save", "Every step runs, and some lose data"},
	{"coin-quest-mixed.save", "A partly migrated save", "Its parts are at different generations"},
	{"coin-quest-current.save", "A current save", "Nothing to migrate: try editing it"},
	{"coin-quest-too-new.save", "A save from a newer build", "It opens read-only"},
}
