package migrate

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
)

// settleCounting works out how the game counts, from the order that the profile names and the generations that it
// mentions: whole numbers, decimals if any has a fraction, and dotted versions if any is a string.
func (d *Domain) settleCounting(orderName string, mentioned []starlark.Value) error {
	mentions := func(kind string) bool {
		return slices.ContainsFunc(mentioned, func(v starlark.Value) bool { return v.Type() == kind })
	}
	d.numeric = d.versions == nil && !mentions("string")
	d.order = orders[orderName]
	switch {
	case d.order == nil && orderName != "":
		return fmt.Errorf(`order is "decimal" or "dotted", not %q`, orderName)
	case d.versions != nil && d.order == nil:
		d.order = listedOrder(d.versions)
		d.guessesOrder = true
	case d.order != nil:
	case mentions("string"):
		d.order = dottedOrder
	case mentions("float"):
		d.order = decimalOrder
	}
	if d.versions != nil || d.order == nil {
		return nil
	}
	d.versions = []string{}
	for _, v := range mentioned {
		if err := d.addVersion(v); err != nil {
			return err
		}
	}
	return nil
}

// addVersion puts a version in its place among the known ones.
func (d *Domain) addVersion(v starlark.Value) error {
	label, err := labelOf(v)
	if err != nil {
		return err
	}
	_, readable := d.order(label, label)
	below, isNew, ordered := d.place(label)
	if !readable || !ordered {
		return fmt.Errorf("%s cannot be ordered against the other generations; list them all in versions", v)
	}
	if isNew {
		d.versions = slices.Insert(d.versions, below, label)
	}
	return nil
}

// labelOf spells a generation that a profile mentions.
func labelOf(v starlark.Value) (string, error) {
	switch v := v.(type) {
	case starlark.String:
		return string(v), nil
	case starlark.Int:
		return v.String(), nil
	case starlark.Float:
		return library.SpellNumber(float64(v)), nil
	}
	return "", fmt.Errorf("got %s, want a number or a string", v.Type())
}

func (d *Domain) asGeneration(v starlark.Value) (int, error) {
	if d.versions == nil {
		var generation int
		err := starlark.AsInt(v, &generation)
		return generation, err
	}
	label, err := labelOf(v)
	if err != nil {
		return 0, err
	}
	generation, between, _ := d.place(label)
	if between {
		return 0, fmt.Errorf("%s is not among the versions of %s", v, d.Name)
	}
	return generation, nil
}

func (d *Domain) asGenerations(values []starlark.Value) ([]int, error) {
	if values == nil {
		return nil, nil
	}
	return listOf(d.asGeneration)(starlark.Tuple(values))
}
