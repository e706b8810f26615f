// Package repairtab is the tab of a damaged save.
package repairtab

import (
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/shell"
)

// Host is what a repair tab needs of the rest of the window.
type Host struct {
	*shell.Shell
	Workspace *editor.Workspace

	OpenSave    func(path string, options store.Options)
	OpenWritten func(written store.Written, title string, options store.Options)
	OpenBackups func(path string)
}

// DamagedSave is a file to repair.
type DamagedSave struct {
	Path      string
	Options   store.Options
	OpenErr   error  // why it did not open; nil if it does
	WrittenBy string // the title of the write of ours that left it damaged, if one did
	Examined  func() // if set, is called once the tab is open, or it is known that there will be none
}

// Tabs is the open repair tabs.
type Tabs struct {
	host Host
	open []*repairTab
}

// New returns a set with no tab open.
func New(host Host) *Tabs { return &Tabs{host: host} }

// Open examines a file, and then shows it in a tab.
func (t *Tabs) Open(save DamagedSave) { newRepairTab(t, save).examine(nil) }

// CloseFor closes the tab of a damaged file, which is out of date once the file is written or examined again.
func (t *Tabs) CloseFor(path string) {
	for _, r := range slices.Clone(t.open) {
		if disk.SamePath(r.Path, path) {
			t.host.Close(&r.tab)
		}
	}
}
