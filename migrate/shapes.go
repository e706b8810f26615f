package migrate

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/savewright/savewright/model/doc"
)

// shape is the JSON Schema of one generation's payload. It is compiled on first use, which keeps loading quick.
type shape struct{ compiled func() (*part, error) }

func newShape(schema doc.Value) *shape {
	return &shape{sync.OnceValues(func() (*part, error) {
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
		compiled, err := compiler.Compile(name)
		if err != nil {
			return nil, err
		}
		return &part{compiled, reachOf(schema, compiled)}, nil
	})}
}

// validate returns the first place where a payload departs from the shape, and how; or no complaint.
func (s *shape) validate(payload doc.Value) (path doc.Path, complaint string) {
	whole, err := s.compiled()
	if err != nil {
		return nil, "the profile's schema is faulty: " + err.Error()
	}
	if failure := whole.validate(payload.Opened()); failure != nil {
		return failure.Path, failure.Err.Error()
	}
	return nil, ""
}

// part is a schema, or one inside it.
type part struct {
	schema *jsonschema.Schema
	reach  *reach
}

func (p *part) validate(v doc.Value) *doc.PathError {
	var d decoder
	if err := p.schema.Validate(d.decode(p.reach, v)); err != nil {
		return firstCause(err)
	}
	for _, large := range d.setAside {
		if failure := large.entries.validateEach(large.value); failure != nil {
			return &doc.PathError{Path: large.path.Join(failure.Path...), Err: failure.Err}
		}
	}
	return nil
}

func (p *part) validateEach(container doc.Value) *doc.PathError {
	every := doc.EveryElement
	if container.Kind() == doc.Object {
		every = doc.EveryMember
	}
	_, err := (&doc.Update{Path: doc.Path{every}, Parallel: true, Visit: func(m *doc.Match) (doc.Action, error) {
		if failure := p.validate(m.Value); failure != nil {
			return doc.Action{}, failure
		}
		return doc.Action{}, nil
	}}).Apply(container)
	failure, _ := errors.AsType[*doc.PathError](err)
	return failure
}

func firstCause(err error) *doc.PathError {
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return &doc.PathError{Err: err}
	}
	for len(failure.Causes) > 0 {
		failure = slices.MinFunc(failure.Causes, func(a, b *jsonschema.ValidationError) int {
			return slices.Compare(a.InstanceLocation, b.InstanceLocation)
		})
	}
	var path doc.Path
	for _, key := range failure.InstanceLocation {
		path = append(path, doc.Key(key))
	}
	return &doc.PathError{Path: path, Err: errors.New(failure.ErrorKind.LocalizedString(message.NewPrinter(language.English)))}
}
