package migrate

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/savewright/savewright/migrate/shape"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

func (e *envelope) identity() string { return e.domain.Name + " " + e.path.String() }

// departure returns where a payload departs from the shape of a generation: nil if it fits, or there is no shape.
// The error is a fault of the schema.
func (d *Domain) departure(generation int, payload doc.Value) (*doc.PathError, error) {
	if d.shapes[generation] == nil {
		return nil, nil
	}
	departure := d.shapes[generation].Validate(payload)
	if departure != nil && errors.Is(departure, shape.ErrFaulty) {
		doing := "checking the shape of generation " + d.Label(generation)
		return nil, &ScriptError{Doing: doing, Where: d.declaredAt, Message: departure.Err.Error()}
	}
	return departure, nil
}

// shapeProblem reports an envelope whose content does not have the shape of the generation that it claims.
func (d *Domain) shapeProblem(e *envelope) (*note.Problem, error) {
	if d.shapes[e.generation] == nil {
		return nil, nil
	}
	payload := e.value.Get(d.payload)
	departure, err := d.departure(e.generation, payload)
	if departure == nil {
		return nil, err
	}
	p := &note.Problem{
		Severity: note.Warning,
		Path:     slices.Concat(e.path, d.payload, departure.Path),
		Message:  fmt.Sprintf("%s does not have the shape of generation %s: %s.", d.Name, e.label, departure.Err),
		Advice:   "Correct the value, or compare the save with a good one.",
		Rule:     "shape " + d.Name,
		ShapeOf:  d.Name,
	}
	for _, g := range slices.Backward(slices.Sorted(maps.Keys(d.shapes))) {
		if d.shapes[g].Validate(payload) != nil {
			continue
		}
		p.Severity = note.Error
		p.Message = fmt.Sprintf("%s says generation %s, but its content has the shape of generation %s (%s).",
			d.Name, e.label, d.Label(g), departure.Err)
		p.Advice = fmt.Sprintf("If that is right, set %s to %s and migrate from there. "+
			"If part of it was lost, as in a repair, put that part back instead.", e.path.Join(
			d.generation...,
		), d.Label(g))
		break
	}
	return p, nil
}
