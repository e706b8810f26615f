package main

import (
	"cmp"

	"github.com/savewright/savewright/editor/authoring"
	"github.com/savewright/savewright/editor/library"
)

type profileTestCommand struct {
	Name string `arg:"" optional:"" help:"A profile's name or file. By default, all profiles."`
}

func (profileTestCommand) Help() string {
	return "Exits 1 on a result or a note that differs from a fixture's, a gap in a chain, a step that no fixture " +
		"runs, a shipped generation that no fixture starts at, an undeclared loss, a reason that still starts with " +
		"TODO, or a second run that changes something. Exits 5 if a profile does not load." + `

Example:

    savewright-cli profile test my-game.star`
}

type trialJSON struct {
	authoring.TestResult
	Passed bool       `json:"passed"`
	Error  *errorJSON `json:"error,omitempty"`
}

func (c *profileTestCommand) Run(s *session) error {
	entries, err := c.chosen(s)
	if err != nil {
		return err
	}
	var results []trialJSON
	exit := exitDone
	for _, e := range entries {
		if e.Err != nil {
			s.line("FAIL  %s: %v", e.Name, e.Err)
			results = append(results, trialJSON{
				TestResult: authoring.TestResult{Profile: e.Name, Failures: []authoring.TestFailure{}},
				Passed:     false,
				Error:      describeFailure(e.Err),
			})
			exit = exitNotMigrated
			continue
		}
		trial, err := authoring.TestProfile(s.ctx, e.Profile, s.options.Password)
		if err != nil {
			return err
		}
		results = append(results, trialJSON{TestResult: *trial, Passed: len(trial.Failures) == 0, Error: nil})
		if len(trial.Failures) == 0 {
			s.line("ok    %s: %s, %s", e.Name, plural(trial.Fixtures, "fixture"), plural(trial.Steps, "step"))
		} else {
			exit = max(exit, exitFindings)
			s.line("FAIL  %s: %s", e.Name, plural(len(trial.Failures), "fault"))
		}
		for _, fault := range trial.Failures {
			s.line("      %s", fault)
		}
		for _, remark := range trial.Remarks {
			s.line("      %s", remark)
		}
	}
	s.emit(struct {
		Passed   bool        `json:"passed"`
		Profiles []trialJSON `json:"profiles"`
	}{exit == exitDone, results})
	return exitWith(exit)
}

func (c *profileTestCommand) chosen(s *session) ([]library.Entry, error) {
	name := cmp.Or(c.Name, s.options.Profile)
	if name == "" {
		return s.workspace.Profiles(s.ctx), nil
	}
	p, err := s.workspace.Profile(s.ctx, name)
	if err != nil {
		return nil, err
	}
	return []library.Entry{{Name: p.Name, Profile: p}}, nil
}
