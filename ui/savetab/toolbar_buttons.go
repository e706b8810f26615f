package savetab

import "fyne.io/fyne/v2/theme"

// toolbarButtons lists the buttons at the left of the toolbar.
func (t *Tab) toolbarButtons() []toolbarButton {
	return []toolbarButton{
		{label: "Open", icon: theme.FolderOpenIcon(), do: t.window.PickSave},
		{label: "Save", icon: theme.DocumentSaveIcon(), do: t.SaveEdits, enabled: t.CanSave},
		{label: "Undo", icon: theme.ContentUndoIcon(), do: t.Undo, enabled: t.CanUndo},
		{label: "Redo", icon: theme.ContentRedoIcon(), do: t.Redo, enabled: t.CanRedo},
		{label: "Report", icon: theme.FileTextIcon(), do: t.Report},
	}
}
