package author

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/lazy"
)

var (
	wholeNumber   = lazy.Regexp(`^0*(\d{1,18})$`)
	decimalNumber = lazy.Regexp(`^(0|[1-9]\d*)\.\d+$`)
)

func isWhole(generations ...string) bool {
	return !slices.ContainsFunc(generations, func(g string) bool { return !wholeNumber().MatchString(g) })
}

// spellGeneration writes a number, or a string for a domain that lists its versions.
func spellGeneration(generation string, listed bool) string {
	if listed || !isWhole(generation) {
		return quote(generation)
	}
	return wholeNumber().FindStringSubmatch(generation)[1]
}

// spellFor writes a generation as a domain writes its others.
func spellFor(d *migrate.Domain, generation string) string {
	if d.Numeric() && d.Versions() != nil && decimalNumber().MatchString(generation) {
		return generation
	}
	return spellGeneration(generation, !d.Numeric())
}

// compareIn orders two generations as a domain does, and guesses where that cannot tell.
func compareIn(d *migrate.Domain, a, b string) int {
	if d.Versions() != nil || isWhole(a, b) {
		if result, ok := d.Compare(a, b); ok {
			return result
		}
	}
	return migrate.CompareVersions(a, b)
}

// goesDown reports whether a pair of saves is the wrong way round. The user has said which is older, so it is only if
// the profile says otherwise, or no way of counting agrees: 1.010 follows 1.0092 in a game that counts in decimals.
func goesDown(d *migrate.Domain, from, to string) bool {
	if result, ok := d.Compare(from, to); ok && d.Versions() != nil {
		return result > 0
	}
	x, xErr := strconv.ParseFloat(from, 64)
	y, yErr := strconv.ParseFloat(to, 64)
	upAsDecimals := xErr == nil && yErr == nil && x < y
	return migrate.CompareVersions(from, to) > 0 && !upAsDecimals
}

// sameGeneration allows for other spellings, such as 007 for 7 and, where the domain counts in decimals, 13.0 for 13.
func sameGeneration(d *migrate.Domain, a, b string) bool {
	result, ok := d.Compare(a, b)
	return a == b || ok && result == 0 && (d.Versions() != nil || isWhole(a) || isWhole(b))
}

// labelIn returns a domain's own spelling of a generation that it knows, such as 7 for 007, or "".
func labelIn(d *migrate.Domain, generation string) string {
	for _, g := range d.Generations() {
		if label := d.Label(g); sameGeneration(d, label, generation) {
			return label
		}
	}
	return ""
}

func usesThresholds(d *migrate.Domain) bool {
	return slices.ContainsFunc(d.Steps, func(s *migrate.Step) bool { return s.Kind == migrate.ThresholdStep })
}

// withEnds returns a domain's versions with both ends of a step in their places.
func withEnds(d *migrate.Domain, step Step) []string {
	versions := d.Versions()
	insert := func(version string, low, high int) {
		at := low
		for at < high && !goesDown(d, versions[at], version) {
			at++
		}
		versions = slices.Insert(versions, at, version)
	}
	if !slices.Contains(versions, step.From) {
		high := slices.Index(versions, step.To)
		if high < 0 {
			high = len(versions)
		}
		insert(step.From, 0, high)
	}
	if !slices.Contains(versions, step.To) {
		insert(step.To, slices.Index(versions, step.From)+1, len(versions))
	}
	return versions
}

// addStep declares a step in the way that the domain declares its others, and raises current if it leads past that.
func (s *source) addStep(d *migrate.Domain, step Step) {
	domain := s.domain(step.Domain)
	spell := func(generation string) string { return spellFor(d, generation) }
	isNewest := !d.HasCurrent() || compareIn(d, step.To, d.Label(d.Current)) > 0
	// One pair of versions does not show how the game counts, so a first step lists them.
	if s.argument(domain(), "versions") != nil || !d.HasCurrent() && !isWhole(step.From, step.To) {
		versions := withEnds(d, step)
		s.setVersions(domain, d.Versions(), versions)
		spell = quote
		isNewest = slices.Index(versions, step.To) > slices.Index(versions, d.Label(d.Current))
	}
	name := s.define(domain, slug("migrate "+step.Domain+" "+step.From+" to "+step.To, "_"), step.Rules)
	start := fmt.Sprintf("step(%s, %s", spell(step.From), spell(step.To))
	if usesThresholds(d) {
		start = "below(" + spell(step.To)
	}
	s.extend(domain, "steps", "[]", fmt.Sprintf("%s, %s, %s, verified = False)", start, name, quote(step.Title)))
	if isNewest {
		s.setAboveSteps(domain(), "current", spell(step.To))
	}
}

// setVersions keeps the text of the list, comments included, if the new versions all go at its end.
func (s *source) setVersions(domain declaration, old, versions []string) {
	if s.argument(domain(), "versions") == nil || !slices.Equal(old, versions[:len(old)]) {
		s.setAboveSteps(domain(), "versions", enclose("[", each(versions, quote), "]"))
		return
	}
	for _, version := range versions[len(old):] {
		s.extend(domain, "versions", "[]", quote(version))
	}
}

// pinCurrent gives a domain that takes no step a newest generation. Once a profile migrates a game's saves, it must
// know which are too new for that.
func (s *source) pinCurrent(d *migrate.Domain, generation string) {
	domain := s.domain(d.Name)
	if d.Versions() == nil && !isWhole(generation) {
		s.setAboveSteps(domain(), "versions", "["+quote(generation)+"]")
	}
	s.setAboveSteps(domain(), "current", spellFor(d, generation))
}

// gapRemarks names the gaps that a draft leaves in a domain's steps, where there were none.
func gapRemarks(before, after *migrate.Domain) []string {
	var remarks []string
	for _, gap := range after.Gaps() {
		isSame := func(old *migrate.MissingStepError) bool { return old.From == gap.From && old.To == gap.To }
		if !slices.ContainsFunc(before.Gaps(), isSame) {
			const format = "%s has no step from %s to %s yet, so older saves stop there. Draft it from two such saves."
			remarks = append(remarks, fmt.Sprintf(format, gap.Domain, gap.From, gap.To))
		}
	}
	return remarks
}
