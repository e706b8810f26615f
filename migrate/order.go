package migrate

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/lazy"
)

// order is one way in which games count. It compares two versions, and ok is false if it cannot tell.
type order func(a, b string) (result int, ok bool)

// orders are the values of a domain's order argument.
var orders = map[string]order{"decimal": decimalOrder, "dotted": dottedOrder}

// decimalOrder reads versions as numbers: 1.010 follows 1.0092, and 13.0 is 13.
func decimalOrder(a, b string) (int, bool) {
	x, xOK := parseDecimal(a)
	y, yOK := parseDecimal(b)
	return cmp.Compare(x, y), xOK && yOK
}

func parseDecimal(text string) (float64, bool) {
	f, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return f, (err == nil || math.IsInf(f, 0)) && !math.IsNaN(f)
}

// dottedVersion finds a version's numbers and its suffix. A leading v and a build after + say nothing of the order.
var dottedVersion = lazy.Regexp(`^\s*[vV]?(\d+(?:\.\d+)*)([^+]*?)(?:\+.*)?\s*$`)

// dottedOrder compares part by part: 1.10 follows 1.9, and 2.0 follows 2.0-rc1.
func dottedOrder(a, b string) (int, bool) {
	x := dottedVersion().FindStringSubmatch(a)
	y := dottedVersion().FindStringSubmatch(b)
	if x == nil || y == nil {
		return 0, false
	}
	if result := compareDotted(x[1], y[1]); result != 0 || strings.EqualFold(x[2], y[2]) {
		return result, true
	}
	xStage, xNumber, xOK := stageOf(x[2])
	yStage, yNumber, yOK := stageOf(y[2])
	return cmp.Or(cmp.Compare(xStage, yStage), compareDotted(xNumber, yNumber)), xOK && yOK
}

// stages are the words that always mean "before the release", in order. The last is the release itself.
var stages = []string{"dev", "alpha", "beta", "pre", "rc", ""}

var stageSuffix = lazy.Regexp(`^[-._ ]?([a-z]+)[-._ ]?(\d+(?:\.\d+)*)?$`)

// stageOf reads a suffix such as "-rc1". Any other, such as "b" or "-hotfix", may lie on either side of the release.
func stageOf(suffix string) (stage int, number string, ok bool) {
	if suffix == "" {
		return len(stages) - 1, "", true
	}
	match := stageSuffix().FindStringSubmatch(strings.ToLower(suffix))
	if match == nil {
		return 0, "", false
	}
	stage = slices.Index(stages, match[1])
	return stage, match[2], stage >= 0
}

// listedOrder is the order of a domain that lists its versions and names none: whatever all those agree on.
func listedOrder(listed []string) order {
	return func(a, b string) (int, bool) {
		result := orderUnlisted(a, b, listed)
		return result, result != 0
	}
}

// Compare orders two versions as the domain does, whether or not it knows them. A listed order always wins.
// ok is false if the domain cannot tell.
func (d *Domain) Compare(a, b string) (result int, ok bool) {
	i := slices.Index(d.versions, a)
	j := slices.Index(d.versions, b)
	switch {
	case i >= 0 && j >= 0:
		return cmp.Compare(i, j), true
	case d.order == nil:
		return decimalOrder(a, b)
	}
	return d.order(a, b)
}

// place finds a version among those that the domain knows. If it is none of them, between is set, and the generation
// is that of the highest one below it, or belowVersions.
func (d *Domain) place(version string) (generation int, between, ok bool) {
	if i := slices.Index(d.versions, version); i >= 0 {
		return i + 1, false, true
	}
	for i, known := range d.versions {
		result, ok := d.order(version, known)
		switch {
		case !ok:
			return belowVersions, true, false
		case result == 0:
			return i + 1, false, true
		case result > 0 && generation != i: // above this one, yet below an earlier one
			return belowVersions, true, false
		case result > 0:
			generation = i + 1
		}
	}
	return generation, true, true
}
