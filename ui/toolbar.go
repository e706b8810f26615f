package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/ui/look"
)

// toolbar holds the everyday commands, and the choice of game and target.
type toolbar struct {
	*saveTab
	box, row                           *fyne.Container
	saveButton, undoButton, redoButton *look.Button
	game, target                       *look.Button
	targetLabel                        *look.Label
}

func newToolbar(t *saveTab) *toolbar {
	b := &toolbar{saveTab: t, targetLabel: look.Rigid(look.Faint("Target"))}
	b.saveButton = look.Tool("Save", theme.DocumentSaveIcon(), t.saveEdits)
	b.undoButton = look.Tool("Undo", theme.ContentUndoIcon(), t.undo)
	b.redoButton = look.Tool("Redo", theme.ContentRedoIcon(), t.redo)
	b.game = look.DropDownButton("", func() { t.chooseGame(b.game) })
	b.target = look.DropDownButton("", func() { t.chooseTarget(b.target) })
	space := look.Line()
	b.row = look.Grow(look.Row(4,
		look.Tool("Open", theme.FolderOpenIcon(), t.app.pickSave), b.saveButton, b.undoButton, b.redoButton,
		look.Tool("Report", theme.FileTextIcon(), t.report), space,
		look.Rigid(look.Faint("Game")), b.game, look.Sized(6, 0, look.Line()), b.targetLabel, b.target), space)
	b.box = look.Toolbar(b.row)
	return b
}

func (b *toolbar) update() {
	v := b.view
	look.Enable(b.saveButton, b.canSave())
	look.Enable(b.undoButton, v.UndoLabel != "")
	look.Enable(b.redoButton, v.RedoLabel != "")
	look.Show(b.target, v.Profile != nil)
	look.Show(b.targetLabel, v.Profile != nil)
	if v.Profile == nil {
		b.game.SetLabel("Unknown", 140)
	} else {
		b.game.SetLabel(v.Profile.Title, 140)
		b.target.SetLabel(look.Capital(v.Target.Title), 140)
	}
	look.Arrange(b.row)
}
