package migrate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Target says how far each domain is taken. The zero Target is current.
type Target struct {
	Name  string // what ParseTarget reads back
	Title string // such as "build 1.4"
	Label string // the game's own words for that build

	limit    *int
	byDomain map[*Domain]int
}

// ErrBadTarget is the cause when a target names no build, generation or domain of the profile.
var ErrBadTarget = errors.New("unknown target")

// For returns a domain's highest generation that the target allows.
func (t Target) For(d *Domain) int {
	if g, ok := t.byDomain[d]; ok {
		return g
	}
	if t.limit == nil {
		return d.Current
	}
	return d.highestUpTo(*t.limit)
}

var currentTarget = Target{Name: "current", Title: "current"}

// Targets returns the profile's builds, and current unless a build is that.
func (p *Profile) Targets() []Target {
	var targets []Target
	for _, b := range p.Builds {
		targets = append(targets, b.target)
	}
	if !slices.ContainsFunc(targets, p.isCurrent) {
		targets = append(targets, currentTarget)
	}
	return targets
}

func (p *Profile) isCurrent(t Target) bool {
	return !slices.ContainsFunc(p.Domains, func(d *Domain) bool { return t.For(d) != d.Current })
}

// DefaultTarget is the build that the profile names, or else current.
func (p *Profile) DefaultTarget() Target {
	for _, b := range slices.Backward(p.Builds) {
		if b.Name == p.defaultBuild || p.defaultBuild == "" && p.isCurrent(b.target) {
			return b.target
		}
	}
	return currentTarget
}

// ParseTarget reads a comma-separated list of: a build's name, "current", a generation, or Domain=generation.
// What it leaves unsaid is the profile's default.
func (p *Profile) ParseTarget(text string) (Target, error) {
	t := p.DefaultTarget()
	exact := map[*Domain]int{}
	var titles []string
	for _, part := range p.targetParts(text) {
		name, value, isDomain := strings.Cut(strings.TrimSpace(part), "=")
		var err error
		d := p.Domain(name)
		switch {
		case name == "":
		case !isDomain:
			t, err = p.wholeTarget(name)
		case d == nil:
			err = fmt.Errorf("%w: %s has no domain %q", ErrBadTarget, p.Title, name)
		default:
			exact[d], err = d.knownGeneration(value)
			titles = append(titles, name+" "+value)
		}
		if err != nil {
			return Target{}, err
		}
	}
	if len(exact) > 0 {
		merged := map[*Domain]int{}
		maps.Copy(merged, t.byDomain)
		maps.Copy(merged, exact)
		t.Name = text
		t.Title = t.Title + ", but " + strings.Join(titles, ", ")
		t.Label = ""
		t.byDomain = merged
	}
	return t, nil
}

// targetParts splits a target at its commas, except those inside the name of a build or a version.
func (p *Profile) targetParts(text string) []string {
	var names []string
	for _, b := range p.Builds {
		names = append(names, b.Name)
	}
	for _, d := range p.Domains {
		for _, version := range d.versions {
			names = append(names, version, d.Name+"="+version)
		}
	}
	var parts []string
	for more := true; more; {
		text = strings.TrimSpace(text)
		part, _, _ := strings.Cut(text, ",")
		for _, name := range names {
			if len(name) > len(part) && strings.HasPrefix(text+",", name+",") {
				part = name
			}
		}
		parts = append(parts, part)
		text, more = strings.CutPrefix(text[len(part):], ",")
	}
	return parts
}

func (p *Profile) wholeTarget(name string) (Target, error) {
	for _, b := range p.Builds {
		if b.Name == name {
			return b.target, nil
		}
	}
	if name == "current" {
		return currentTarget, nil
	}
	return p.generationTarget(name)
}

// generationTarget takes each domain to its highest generation that is not above a version.
func (p *Profile) generationTarget(version string) (Target, error) {
	t := Target{Name: version, Title: "generation " + version, byDomain: map[*Domain]int{}}
	listed := false
	for _, d := range p.Domains {
		if generation, ok := d.targetAt(version); ok {
			t.byDomain[d] = generation
		} else if i := slices.Index(d.versions, version); i >= 0 {
			t.byDomain[d] = i + 1
			listed = true
		}
	}
	if listed {
		return t, nil
	}
	if limit, err := strconv.Atoi(version); err == nil && limit >= 0 {
		t.limit = &limit
	} else if len(t.byDomain) == 0 {
		names := []string{"current"}
		for _, b := range p.Builds {
			names = append(names, b.Name)
		}
		const format = "%w %q: give a generation, Domain=generation, or one of %s"
		return t, fmt.Errorf(format, ErrBadTarget, version, strings.Join(names, ", "))
	}
	t.Title = p.reached(t)
	return t, nil
}

// targetAt returns how far a build of some version takes the domain. ok is false unless the domain has a place for
// versions that it does not name.
func (d *Domain) targetAt(version string) (generation int, ok bool) {
	switch {
	case d.thresholds == nil && (d.order == nil || d.guessesOrder):
		return 0, false
	case d.order == nil:
		limit, err := strconv.Atoi(version)
		return d.highestUpTo(limit), err == nil
	}
	limit, _, ok := d.place(version)
	return d.highestUpTo(limit), ok
}

// reached titles a limit by where it really leads, which may be short of the number that was asked for.
func (p *Profile) reached(t Target) string {
	highest := noGeneration
	title := t.Title
	labels := map[string]bool{}
	for _, d := range p.Domains {
		if g := t.For(d); g != noGeneration {
			labels[d.Label(g)] = true
			if g > highest {
				highest = g
				title = "generation " + d.Label(g)
			}
		}
	}
	switch {
	case len(labels) <= 1:
		return title
	case p.isCurrent(t):
		return currentTarget.Title
	}
	return title + " or below"
}

func (d *Domain) knownGeneration(label string) (int, error) {
	var labels []string
	for _, g := range d.Generations() {
		labels = append(labels, d.Label(g))
		if d.Label(g) == label {
			return g, nil
		}
	}
	return 0, fmt.Errorf(
		"%w: %s has no generation %q; it has %s", ErrBadTarget, d.Name, label, strings.Join(labels, ", "),
	)
}
