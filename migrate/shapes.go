package migrate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/savewright/savewright/model/doc"
)

// shape is the JSON Schema of one generation's payload. It is compiled on first use, which keeps loading quick.
type shape struct {
	compiled func() (*jsonschema.Schema, error)
	reach    *reach
}

func newShape(schema doc.Value) *shape {
	return &shape{sync.OnceValues(func() (*jsonschema.Schema, error) {
		const name = "profile:///shape.json"
		source, err := jsonschema.UnmarshalJSON(strings.NewReader(schema.Strict()))
		if err != nil {
			return nil, err
		}
		compiler := jsonschema.NewCompiler()
		compiler.UseLoader(jsonschema.SchemeURLLoader{}) // no scheme, so a $ref reaches neither file nor network
		if err := compiler.AddResource(name, source); err != nil {
			return nil, err
		}
		return compiler.Compile(name)
	}), reachOf(schema)}
}

// validate returns the first place where a payload departs from the shape, and how; or no complaint.
func (s *shape) validate(payload doc.Value) (path doc.Path, complaint string) {
	schema, err := s.compiled()
	if err != nil {
		return nil, "the profile's schema is faulty: " + err.Error()
	}
	err = schema.Validate(s.reach.instance(payload.Opened()))
	var failure *jsonschema.ValidationError
	if err == nil {
		return nil, ""
	} else if !errors.As(err, &failure) {
		return nil, err.Error()
	}
	for len(failure.Causes) > 0 {
		failure = slices.MinFunc(failure.Causes, func(a, b *jsonschema.ValidationError) int {
			return slices.Compare(a.InstanceLocation, b.InstanceLocation)
		})
	}
	for _, key := range failure.InstanceLocation {
		path = append(path, doc.Key(key))
	}
	return path, failure.ErrorKind.LocalizedString(message.NewPrinter(language.English))
}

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
