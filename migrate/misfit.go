package migrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

func (e *envelope) identity() string { return e.domain.Name + " " + e.path.String() }

const shapeRule = "shape "

// CutShort rewords a shape's complaint about a value whose end is known to be lost. What is left may well fit an
// older generation, but that says nothing against its version. Any other problem is returned as it is.
func (p Problem) CutShort() Problem {
	if domain, ok := strings.CutPrefix(p.rule, shapeRule); ok {
		p.Message = domain + " is incomplete: the damage took values that its generation needs."
		p.Advice = "Fill in from another save, or after the repair add the missing values or delete the entry."
	}
	return p
}

// misfit reports an envelope whose content does not have the shape of the generation that it claims.
func (d *Domain) misfit(e *envelope) *Problem {
	claimed := d.shapes[e.generation]
	if claimed == nil {
		return nil
	}
	payload := e.value.Get(d.payload)
	path, complaint := claimed.validate(payload)
	if complaint == "" {
		return nil
	}
	p := &Problem{
		Severity: Warning, Path: slices.Concat(e.path, d.payload, path), rule: shapeRule + d.Name,
		Message: fmt.Sprintf("%s does not have the shape of generation %s: %s.", d.Name, e.label, complaint),
		Advice:  "Correct the value, or compare the save with a good one.",
	}
	for _, g := range slices.Backward(slices.Sorted(maps.Keys(d.shapes))) {
		if _, other := d.shapes[g].validate(payload); other == "" {
			p.Severity = Error
			p.Message = fmt.Sprintf("%s says generation %s, but its content has the shape of generation %s (%s).", d.Name, e.label, d.Label(g), complaint)
			p.Advice = fmt.Sprintf("If that is right, set %s to %s and migrate from there. If part of it was lost, as in a repair, put that part back instead.", e.path.Join(d.generation...), d.Label(g))
			break
		}
	}
	return p
}
