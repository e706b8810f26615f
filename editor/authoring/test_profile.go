package authoring

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// FailureKind says which rule of a profile's test was broken.
type FailureKind string

// The kinds.
const (
	FailedFixture    FailureKind = "fixture" // it does not open, migrate or write
	FailedMismatch   FailureKind = "mismatch"
	FailedNotes      FailureKind = "notes"
	FailedUndeclared FailureKind = "undeclared loss"
	FailedSecondRun  FailureKind = "second run"
	FailedGap        FailureKind = "gap"
	FailedUntested   FailureKind = "untested"
	FailedUnfinished FailureKind = "unfinished"
)

// TestFailure is one reason for which a profile fails its test.
type TestFailure struct {
	Kind    FailureKind `json:"kind"`
	Fixture string      `json:"fixture,omitempty"`
	Step    string      `json:"step,omitempty"`
	Path    doc.Path    `json:"path,omitempty"`
	Message string      `json:"message"`
}

func (f TestFailure) String() string {
	parts := []string{string(f.Kind), f.Fixture, f.Step, f.Path.String()}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ") + ": " +
		f.Message
}

// TestResult is the outcome of a profile's test. It passed if it has no faults.
type TestResult struct {
	Profile  string        `json:"profile"`
	Fixtures int           `json:"fixtures"`
	Steps    int           `json:"steps"` // how many different ones the fixtures ran
	Failures []TestFailure `json:"faults"`
	Remarks  []string      `json:"remarks,omitempty"` // what a pass does not prove
}

// testRun is a test under way.
type testRun struct {
	TestResult
	opener  *store.Opener
	profile *migrate.Profile
	ran     map[*migrate.Step]bool
	started map[*migrate.Step]bool // it is the first that some envelope of a fixture takes
	stopped bool                   // some fixture did not get through its steps, so ran is incomplete
}

// TestProfile checks a profile's chains, and takes a scratch copy of each fixture through a real migration and
// write. The password is for encrypted fixtures. A failed test is a TestResult with failures, not an error.
func TestProfile(ctx context.Context, p *migrate.Profile, password string) (*TestResult, error) {
	scratch, err := disk.NewScratch()
	if err != nil {
		return nil, failure.Refusal(err)
	}
	defer scratch.Remove()
	t := &testRun{
		TestResult: TestResult{Profile: p.Name, Fixtures: len(p.Fixtures), Failures: []TestFailure{}},
		opener:     store.OpenerFor(p, disk.Home(scratch.Dir), password),
		profile:    p,
		ran:        map[*migrate.Step]bool{},
		started:    map[*migrate.Step]bool{},
	}
	for _, d := range p.Domains {
		t.findGaps(d)
	}
	for _, where := range p.Unfinished {
		t.Failures = append(t.Failures, TestFailure{
			Kind:    FailedUnfinished,
			Message: "The reason at " + where + " still starts with TODO. Write what a player should read.",
		})
	}
	for _, fixture := range p.Fixtures {
		for _, fault := range t.try(ctx, fixture) {
			fault.Fixture = fixture.Save
			fault.Message = strings.ReplaceAll(fault.Message, scratch.Dir, "…")
			t.Failures = append(t.Failures, fault)
		}
	}
	for _, d := range p.Domains {
		t.findUntested(d)
	}
	t.Steps = len(t.ran)
	return &t.TestResult, ctx.Err()
}

func (t *testRun) findGaps(d *migrate.Domain) {
	for _, gap := range d.Gaps() {
		t.Failures = append(t.Failures, TestFailure{Kind: FailedGap, Message: fmt.Sprintf(
			"%s has no step from %s to %s, so older saves cannot reach %s. Add it; a step is never deleted.",
			d.Name, gap.From, gap.To, d.Label(d.Current))})
	}
}

// findUntested asks for each step to be run. An exact step must also be the first of some fixture.
func (t *testRun) findUntested(d *migrate.Domain) {
	var unstarted []string
	for _, step := range d.Steps {
		isStart := step.Kind == migrate.ExactStep && t.shipped(d, step.From)
		if isStart && !t.started[step] {
			unstarted = append(unstarted, d.Label(step.From))
		} else if !t.ran[step] && !t.stopped {
			t.Failures = append(t.Failures, TestFailure{
				Kind:    FailedUntested,
				Step:    step.String(),
				Message: "No fixture runs this step. Add one, or raise the `to` of one.",
			})
		}
	}
	if unstarted != nil {
		const format = "No fixture starts with %s at generation %s. Add a save that holds it, at the root or nested. " +
			"Every generation that a step starts from counts as shipped, unless it came after the profile's " +
			"first build and no build writes it."
		message := fmt.Sprintf(format, d.Name, strings.Join(unstarted, ", "))
		t.Failures = append(t.Failures, TestFailure{Kind: FailedUntested, Message: message})
	}
}

// shipped reports whether players may hold a generation. The builds say nothing of the time before the first.
func (t *testRun) shipped(d *migrate.Domain, generation int) bool {
	var written []int
	for _, build := range t.profile.Targets()[:len(t.profile.Builds)] {
		written = append(written, build.For(d))
	}
	return written == nil || generation < slices.Min(written) || slices.Contains(written, generation)
}
