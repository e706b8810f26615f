package migrate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/lazy"
)

var (
	digitRuns = lazy.Regexp(`\d+`)
	// versionStart finds the words before a version's numbers, and those numbers up to any suffix.
	versionStart = lazy.Regexp(`^(\D*)(\d+(?:\.\d+)*)`)
)

// CompareVersions is a guess at the order of two version strings, for drafting a profile. It goes by their numbers.
// With the same numbers, a release follows its betas.
func CompareVersions(a, b string) int {
	switch {
	case addsSuffix(b, a):
		return 1
	case addsSuffix(a, b):
		return -1
	}
	return slices.CompareFunc(digitRuns().FindAllString(a, -1), digitRuns().FindAllString(b, -1), compareDigits)
}

func addsSuffix(version, release string) bool {
	suffix, ok := strings.CutPrefix(version, release)
	return ok && suffix != "" && !strings.Contains(".0123456789", suffix[:1])
}

func compareDigits(a, b string) int {
	a = strings.TrimLeft(a, "0")
	b = strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// orderUnlisted compares a version that a profile does not list with its newest, and returns 0 if that cannot be told.
//
// A suffix tells nothing: 1.2b is a beta of 1.2 in one game and a patch to it in another. And 1.5 follows 1.25 in a
// game that counts in decimals. So every way of counting that fits the listed versions must give the same answer.
func orderUnlisted(version, newest string, listed []string) int {
	prefix, numbers := splitVersion(version)
	newestPrefix, newestNumbers := splitVersion(newest)
	if numbers == "" || newestNumbers == "" || prefix != newestPrefix {
		return 0
	}
	var series []string
	for _, other := range listed {
		if otherPrefix, otherNumbers := splitVersion(other); otherPrefix == prefix && otherNumbers != "" {
			series = append(series, otherNumbers)
		}
	}
	var answers []int
	if slices.IsSortedFunc(series, compareDotted) {
		answers = append(answers, compareDotted(numbers, newestNumbers))
	}
	allDecimal := !slices.ContainsFunc(series, hasSeveralDots) && !hasSeveralDots(numbers)
	if allDecimal && slices.IsSortedFunc(series, compareDecimal) {
		answers = append(answers, compareDecimal(numbers, newestNumbers))
	}
	if len(slices.Compact(slices.Clone(answers))) != 1 {
		return 0
	}
	return answers[0]
}

func splitVersion(version string) (prefix, numbers string) {
	match := versionStart().FindStringSubmatch(version)
	if match == nil {
		return version, ""
	}
	return match[1], match[2]
}

func hasSeveralDots(numbers string) bool { return strings.Count(numbers, ".") > 1 }

// compareDotted reads a missing part as 0, so 1.2 is not below 1.2.0.
func compareDotted(a, b string) int {
	for a != "" || b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, ".")
		y, b, _ = strings.Cut(b, ".")
		if order := compareDigits(x, y); order != 0 {
			return order
		}
	}
	return 0
}

func compareDecimal(a, b string) int {
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return cmp.Compare(x, y)
}
