// Package folders shows many saves at once: the table of a folder, and the saves found on this computer.
package folders

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/shell"
)

// Host is what folders need of the rest of the window.
type Host struct {
	*shell.Shell
	Workspace *editor.Workspace

	OpenSave    func(path string, options store.Options)
	CompareRuns func(folder string)
}

// Folders is the open folder tabs, and the list of found saves.
type Folders struct {
	host   Host
	tabs   map[string]*folderTab // by path
	found  *foundList
	search *searchTab // nil while it is closed
}

// New returns a set with no folder open.
func New(host Host) *Folders { return &Folders{host: host, tabs: map[string]*folderTab{}} }

// ProfilesChanged brings what is shown in line with profiles that were reloaded.
func (f *Folders) ProfilesChanged() {
	f.LookForSaves()
	for _, t := range f.tabs {
		t.outdated = true
		t.render()
	}
}
