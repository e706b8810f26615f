// Package profiles is the list of profiles, and the dialogs that import, start and extend one.
package profiles

import (
	"context"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Host is what the profile tools need of the rest of the window.
type Host struct {
	*shell.Shell
	Workspace *editor.Workspace

	FrontView      func() *editor.View // of the save in front, or nil
	ReloadProfiles func()              // into all that is open
}

// Manager opens the list of profiles and the dialogs that write one.
type Manager struct {
	Host
	listTab *profilesTab // nil while it is closed
}

// New returns a manager with nothing open.
func New(host Host) *Manager { return &Manager{Host: host} }

// ProfilesChanged brings the list in line with profiles that were reloaded.
func (m *Manager) ProfilesChanged() {
	if m.listTab != nil {
		m.listTab.load()
	}
}

// ShowProfileFolder shows the user's profile folder in the file manager, making it if need be.
func (m *Manager) ShowProfileFolder() {
	create := func(context.Context) (string, error) { return m.Workspace.Folder() }
	work.Start(m.Runner.Lane(), "", create, func(folder string, err error) {
		if !m.Fail("The profile folder could not be made", err) {
			m.ShowFolder(folder)
		}
	})
}
