package pane

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/review"
)

// AllSteps stands for the whole migration where a step's index is expected.
const AllSteps = -1

// State is what an open save shows. The tab changes it, and panes read it, on the UI thread only.
type State struct {
	Save *editor.Save // for background jobs, which need the newest view
	View *editor.View
	// Preview is nil until it is computed. While that runs again after an edit, it is the one from before.
	Preview    *editor.Preview
	Previewing bool
	Step       int // the one selected in the sidebar, or AllSteps

	Disk        editor.DiskState
	FileVersion int             // goes up whenever the tab writes its file or reads it again
	JustWritten *review.Changes // what the last write changed, until the next edit

	LabelsVersion int // goes up whenever the user changes a pin or the folder of names
}

// Problems returns what the checks found, or until they have run, what opening the save found.
func (s *State) Problems() []note.Problem {
	if s.Preview == nil {
		return s.View.Warnings
	}
	return s.Preview.Problems
}

// MigrationErr returns why the save cannot be migrated, if it has a profile and cannot.
func (s *State) MigrationErr() error {
	switch {
	case s.View.Status == editor.StatusStuck:
		return s.View.Err
	case s.View.Status == editor.StatusOld && s.Preview != nil:
		return s.Preview.Err
	}
	return nil
}

// TargetName is the target as a sentence names it.
func (s *State) TargetName() string {
	if target := s.View.Target; target.Name != "current" {
		return target.Title
	}
	return "the newest version"
}
