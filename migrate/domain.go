package migrate

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/shape"
	"github.com/savewright/savewright/model/doc"
)

// Domain is a part of a save with a generation of its own.
type Domain struct {
	Name    string
	Current int     // see HasCurrent
	Steps   []*Step // by From, and then the content steps as they were listed

	// Where the generation is. At most one is set.
	generation        doc.Path
	header            *regexp.Regexp
	computeGeneration starlark.Callable

	// How the game counts. Both versions and order are nil for whole numbers.
	versions     []string // generation n is spelled versions[n-1]
	order        order
	guessesOrder bool // the profile lists its versions, and does not say how others compare
	numeric      bool // the profile writes generations as numbers

	// The steps, by kind.
	exactSteps   []*Step // by From
	thresholds   []*Step // by To
	contentSteps []*Step

	stamp      starlark.Callable // writes a computed generation
	prepare    starlark.Callable // runs before an envelope's first step
	payload    doc.Path
	missing    *int
	lenient    bool
	files      []string
	keys       [][]string
	children   []child
	checks     []check
	shapes     map[int]*shape.Shape
	declaredAt string
}

type child struct {
	name   string
	domain *Domain
	path   doc.Path
	at     []int
}

// StepKind says what makes a step due.
type StepKind uint8

// The kinds, as step(), below() and when() declare them.
const (
	ExactStep     StepKind = iota // the generation is From
	ThresholdStep                 // the generation is below To, and no earlier step is due
	ContentStep                   // a test of the content holds. From and To are the generation from which it is tried
)

// Step is one change in a domain's history.
type Step struct {
	Domain   *Domain
	Kind     StepKind
	From, To int
	Title    string
	Verified bool // against the game

	run, expect, test starlark.Callable
	declaredAt        string
}

func (s *Step) String() string {
	if s.Kind == ContentStep {
		return s.Domain.Name + ": " + s.Title
	}
	return s.Domain.Name + " " + s.Span()
}

// Span says which generations the step leads from and to: "1 → 2", "<13 → 13" or "by content".
func (s *Step) Span() string {
	if s.Kind == ContentStep {
		return "by content"
	}
	from, to := s.Ends()
	return from + " → " + to
}

// Ends spells the generations that the step leads from and to. They are empty for a content step.
func (s *Step) Ends() (from, to string) {
	to = s.Domain.Label(s.To)
	switch s.Kind {
	case ContentStep:
		return "", ""
	case ThresholdStep:
		return "<" + to, to
	}
	return s.Domain.Label(s.From), to
}

// HasCurrent reports whether the domain names a newest generation. If not, no save is old or too new by its version.
func (d *Domain) HasCurrent() bool { return d.Current != noGeneration }

// Label spells a generation as the game does.
func (d *Domain) Label(generation int) string {
	switch {
	case generation == noGeneration:
		return ""
	case generation == anyGeneration:
		return "any"
	case generation >= 1 && generation <= len(d.versions):
		return d.versions[generation-1]
	}
	return strconv.Itoa(generation)
}

// Generations returns the current one and those that steps lead from or to, in order.
func (d *Domain) Generations() []int {
	var known []int
	if d.HasCurrent() {
		known = append(known, d.Current)
	}
	for _, s := range d.exactSteps {
		known = append(known, s.From, s.To)
	}
	for _, s := range d.thresholds {
		known = append(known, s.To)
	}
	slices.Sort(known)
	return slices.Compact(known)
}

// highestUpTo returns the highest of Generations that is not above a limit, or noGeneration.
func (d *Domain) highestUpTo(limit int) int {
	highest := noGeneration
	for _, g := range d.Generations() {
		if g <= limit {
			highest = g
		}
	}
	return highest
}

// GenerationPath leads from an envelope to its generation. It is empty where no field holds that.
func (d *Domain) GenerationPath() doc.Path { return d.generation }

// Versions returns those that the domain knows, in order, or nil if it counts in whole numbers.
func (d *Domain) Versions() []string { return slices.Clone(d.versions) }

// Numeric reports whether the profile writes the domain's generations as numbers, and not as strings.
func (d *Domain) Numeric() bool { return d.numeric }

// PayloadPath leads from an envelope to what steps see.
func (d *Domain) PayloadPath() doc.Path { return d.payload }

// StepFrom returns the step that a save at a version takes next, or nil.
func (d *Domain) StepFrom(version string) *Step {
	v, err := doc.ParseJSON(version)
	if err != nil || v.Kind() != doc.Number {
		v = new(doc.Style).String(version)
	}
	r := d.parse(v)
	if r.invalid != "" || r.unordered {
		return nil
	}
	return d.stepFrom(r.generation, r.between)
}

func (d *Domain) stepFrom(generation int, between bool) *Step {
	byStart := func(s *Step, g int) int { return cmp.Compare(s.From, g) }
	if i, found := slices.BinarySearchFunc(d.exactSteps, generation, byStart); found && !between {
		return d.exactSteps[i]
	}
	for _, s := range d.thresholds {
		if s.From <= generation && generation < s.To {
			return s
		}
	}
	return nil
}

// Gaps returns the places where the chain of steps is broken.
func (d *Domain) Gaps() []*MissingStepError {
	var gaps []*MissingStepError
	known := d.Generations()
	for i := 1; i < len(known); i++ {
		if d.stepFrom(known[i-1], false) == nil {
			gaps = append(gaps, &MissingStepError{Domain: d.Name, From: d.Label(known[i-1]), To: d.Label(known[i])})
		}
	}
	return gaps
}

// Chain spells the domain's steps, such as "1 → 2 → 3". A gap in them shows as a comma.
func (d *Domain) Chain() string {
	var runs [][]string
	reached := noGeneration
	for _, step := range d.Steps[:len(d.Steps)-len(d.contentSteps)] {
		if step.From != reached {
			runs = append(runs, []string{d.Label(step.From)})
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], d.Label(step.To))
		reached = step.To
	}
	if reached != d.Current {
		runs = append(runs, []string{d.Label(d.Current)})
	}
	var texts []string
	for _, run := range runs {
		if len(run) > 6 {
			run = []string{run[0], run[1], "…", run[len(run)-1]}
		}
		texts = append(texts, strings.Join(run, " → "))
	}
	chain := strings.Join(texts, ", ")
	if len(d.contentSteps) > 0 {
		chain = strings.TrimPrefix(chain+"; "+strconv.Itoa(len(d.contentSteps))+" by content", "; ")
	}
	return chain
}
