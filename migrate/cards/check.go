package cards

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/note"
)

// maxWarnings is how many values of one column are reported.
const maxWarnings = 100

var numberText = lazy.Regexp(`^[-+]?\d+(\.\d*)?([eE][-+]?\d+)?$`)

// IsNumeric reports whether the field must hold a number, which a game may keep as text.
func (f Field) IsNumeric() bool { return f.Min.Exists() || f.Max.Exists() || f.Whole }

func (f Field) hasRule() bool { return f.IsNumeric() || f.Closed }

// Allows reports whether a value is within the field's range and among its choices.
func (f Field) Allows(v doc.Value) bool {
	if f.Closed {
		return slices.ContainsFunc(f.Names.Entries, func(e Entry) bool { return doc.Equal(e.ID, v) })
	}
	if !f.IsNumeric() {
		return true
	}
	if !v.IsFinite() && (v.Kind() != doc.String || !numberText().MatchString(v.Text())) {
		return false
	}
	switch {
	case f.Whole && !v.IsInteger() && float(v) != math.Trunc(float(v)):
		return false
	case f.Min.Exists() && compare(v, f.Min) < 0:
		return false
	}
	return !f.Max.Exists() || compare(v, f.Max) <= 0
}

// float is infinite for a number past float64, which still orders it against any limit.
func float(v doc.Value) float64 {
	n, _ := strconv.ParseFloat(v.Text(), 64)
	return n
}

// compare is exact for 64-bit integers.
func compare(a, b doc.Value) int {
	x, aFits := a.Int()
	y, bFits := b.Int()
	if aFits && bFits {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(float(a), float(b))
}

// Rule says what the field allows, such as "a whole number from 1 to 99". It is empty if that is anything.
func (f Field) Rule() string {
	if f.Closed {
		return f.choices()
	}
	kind := "a number"
	if f.Whole {
		kind = "a whole number"
	}
	switch {
	case f.Min.Exists() && f.Max.Exists():
		return fmt.Sprintf("%s from %s to %s", kind, f.Min.Text(), f.Max.Text())
	case f.Min.Exists():
		return fmt.Sprintf("%s, %s or more", kind, f.Min.Text())
	case f.Max.Exists():
		return fmt.Sprintf("%s, %s or less", kind, f.Max.Text())
	case f.Whole:
		return kind
	}
	return ""
}

func (f Field) choices() string {
	const mostListed = 8
	if len(f.Names.Entries) > mostListed {
		return fmt.Sprintf("one of its %d choices", len(f.Names.Entries))
	}
	var ids []string
	for _, e := range f.Names.Entries {
		ids = append(ids, e.ID.Raw())
	}
	return "one of " + strings.Join(ids, ", ")
}

// Check warns of each value of a save that its field does not allow. The save is at root in its document.
func (o *Overview) Check(ctx context.Context, root doc.Path, save doc.Value) []note.Problem {
	var problems []note.Problem
	check := func(f Field, rows doc.Path) {
		if !f.hasRule() {
			return
		}
		limit := len(problems) + maxWarnings
		for path, v := range save.Select(rows.Join(f.Path...)) {
			if len(problems) == limit || ctx.Err() != nil {
				return
			}
			if v.IsData() && !o.Ignores(path) && !f.Allows(v) {
				problems = append(problems, f.warning(root.Join(path...)))
			}
		}
	}
	for _, card := range o.For(save) {
		if card.Game != "" { // only the game's files say whether it applies, and no check reads those
			continue
		}
		for _, f := range card.Fields {
			check(f, nil)
		}
		for _, list := range card.Lists {
			for _, column := range list.Columns {
				check(column, list.Path)
			}
		}
	}
	return problems
}

func (f Field) warning(path doc.Path) note.Problem {
	return note.Problem{
		Severity: note.Warning,
		Path:     path,
		Message:  fmt.Sprintf("%s should be %s.", f.Label, f.Rule()),
		Advice:   "The game may change or refuse any other value.",
		Rule:     "field " + f.Label,
	}
}
