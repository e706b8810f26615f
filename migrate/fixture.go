package migrate

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"regexp"
	"strings"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Fixture is an old save with the result and the notes that migrating it must give.
type Fixture struct {
	Save, Expected, To string
	Notes              []string   // each "kind path", in which * stands for any text
	Ignore             []doc.Path // what is not compared
	Tolerance          float64    // how far a number may be off, as a share of its size
	Drafted            string     // the Fingerprint of the result that a draft put into Expected
}

func newFixture(a library.Call) (starlark.Value, error) {
	var f Fixture
	err := a.Unpack(
		"save", &f.Save,
		"expected?", &f.Expected,
		"notes?", many(&f.Notes, asString),
		"to?", &f.To,
		"ignore?", many(&f.Ignore, asPath),
		"tolerance?", one(&f.Tolerance, asTolerance),
		"drafted?", &f.Drafted,
	)
	return declare(a, f, err)
}

func asTolerance(v starlark.Value) (float64, error) {
	f, ok := starlark.AsFloat(v)
	if !ok || !(f >= 0 && f < 1) {
		return 0, errors.New("want a share from 0 to below 1, such as 1e-9")
	}
	return f, nil
}

// Fingerprint tells whether an expected file still holds what a draft wrote, whatever its spacing and wrappers.
func Fingerprint(d doc.Document) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(d.Root.Canonical())))
}

// Tolerates reports whether two values differ by no more than the tolerance. Both are numbers, or both are the
// text of one, such as "2.5e+4000".
func (f Fixture) Tolerates(a, b doc.Value) bool {
	if f.Tolerance == 0 || a.Kind() != b.Kind() || a.IsContainer() {
		return false
	}
	ratio, ok := library.Ratio(a.Text(), b.Text())
	return ok && math.Abs(ratio-1) <= f.Tolerance
}

// NoteName is how a fixture lists a note.
func NoteName(n note.Note) string { return strings.TrimSpace(fmt.Sprint(n.Kind, " ", n.Path)) }

// MatchesNote reports whether one of a fixture's Notes stands for a note.
func MatchesNote(pattern string, n note.Note) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(pattern)), `\*`, ".*")
	matches, _ := regexp.MatchString("(?s)^"+expression+"$", NoteName(n)) // only text that is not UTF-8 fails
	return matches
}
