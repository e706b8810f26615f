package editor

import (
	"errors"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/repair"
)

// CanEdit reports whether the save may be changed.
func (v *View) CanEdit() bool { return v.ReadOnly == nil }

// CanMigrate reports whether steps lead from the save to its target, and may be applied to it.
func (v *View) CanMigrate() bool { return v.CanEdit() && v.Status == StatusOld }

// IsBackup reports whether this is a backup that was opened for looking at. It cannot be reloaded.
func (v *View) IsBackup() bool { return errors.Is(v.ReadOnly, failure.ErrIsBackup) }

// CanSaveAs reports whether the save may be written to another file.
func (v *View) CanSaveAs() bool { return v.CanEdit() || v.IsBackup() }

// HasPastedText reports whether the file has chat text above its JSON, which a repair can remove.
func (v *View) HasPastedText() bool { return v.CanEdit() && repair.Pasted(v.OnDisk) != "" }
