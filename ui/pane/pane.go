// Package pane is the contract between the tab of an open save and its panes, so that a pane can be a package of its
// own.
package pane

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Name identifies a pane, and is its title.
type Name string

// The panes that others lead to. Any other pane needs no constant here.
const (
	Overview  Name = "Overview"
	Migration Name = "Migration"
	Data      Name = "Data"
	Changes   Name = "Changes"
	Problems  Name = "Problems"
	Compare   Name = "Compare"
	Backups   Name = "Backups"
)

// Pane is one of the pages to the right of the sidebar.
type Pane interface {
	Content() fyne.CanvasObject
	// Update brings it in line with the State. It is called only while the pane is in view, and must be cheap if
	// nothing changed.
	Update()
	// Focus gives it the keyboard.
	Focus()
	// Close stops its jobs and lets go of every view and document, since Fyne's caches keep a closed tab's widgets.
	Close()
}

// Badged is a pane with something after its title, such as a count. Badge is called also while it is out of view.
type Badged interface {
	Badge() []look.Span
}

// Optional is a pane that some saves have no use for. Its title is shown only while it applies, or is in view.
type Optional interface {
	Applies() bool
}

// Editor is a pane in which a value can be half typed. The tab ends that before it saves, reloads or turns away.
type Editor interface {
	IsEditing() bool
	KeepEdit()
	DropEdit()
}

// Host is all that a pane is given: the state to show, and the ways to act on it.
type Host struct {
	*State
	*shell.Shell // the status bar (Say, Fail), dialogs, pickers and the Runner
	Workspace    *editor.Workspace
	Clipping     *input.Clipping // shared by all tabs

	// Apply makes an edit, as one entry of the undo history, and shows the result or the error. done may be nil.
	Apply func(edit editor.Edit, done func())
	// PreviewEdit shows what an edit would change, and applies it if the user agrees.
	PreviewEdit func(editor.Edit)
	// Reveal goes to a value under Data.
	Reveal   func(doc.Path)
	ShowPane func(Name)
	// Pass is for a pane that has nothing to show. If the save has just opened on it, Data takes its place.
	Pass func()

	// Changing is the queue of the jobs that change the save. After one of its own, a pane calls Refresh.
	Changing *work.Lane
	// Refresh takes up the save's newest view, and draws the tab again.
	Refresh func()
}

// LabelsChanged has the panes read the save's pins and names again.
func (h *Host) LabelsChanged() {
	h.LabelsVersion++
	h.Refresh()
}

// Change runs a job that changes the save, after any that are under way, and shows the result. done may be nil.
func (h *Host) Change(label string, job func(context.Context) error, done func()) {
	work.Run(h.Changing, label, job, func(err error) {
		h.Refresh()
		if !h.Fail("Nothing was changed", err) && done != nil {
			done()
		}
	})
}
