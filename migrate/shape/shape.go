// Package shape checks a payload against the JSON Schema of its generation.
package shape

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/savewright/savewright/model/doc"
)

// Shape is a compiled schema, or one inside it.
type Shape struct {
	schema   *jsonschema.Schema
	coverage *coverage
}

// ErrFaulty is the cause when the fault lies in a schema, and not in a save.
var ErrFaulty = errors.New("the schema is faulty")

// Compile refuses a schema that is not valid.
func Compile(schema doc.Value) (*Shape, error) {
	const name = "profile:///shape.json"
	source, err := jsonschema.UnmarshalJSON(strings.NewReader(schema.Strict()))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrFaulty, err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // no scheme, so a $ref reaches neither file nor network
	if err := compiler.AddResource(name, source); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrFaulty, err)
	}
	compiled, err := compiler.Compile(name)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", ErrFaulty, strings.Join(strings.Fields(err.Error()), " "))
	}
	return &Shape{schema: compiled, coverage: coverageOf(schema, compiled)}, nil
}

// Validate returns the first place where a payload departs from the shape, or nil.
// A $ref that leads back to itself shows only here: the error is then ErrFaulty.
func (s *Shape) Validate(payload doc.Value) *doc.PathError { return s.validate(payload.Opened()) }

func (s *Shape) validate(v doc.Value) *doc.PathError {
	var d decoder
	if err := s.schema.Validate(d.decode(s.coverage, v)); err != nil {
		return firstCause(err)
	}
	for _, large := range d.deferred {
		if failure := large.entries.validateEach(large.value); failure != nil {
			return &doc.PathError{Path: large.path.Join(failure.Path...), Err: failure.Err}
		}
	}
	return nil
}

func (s *Shape) validateEach(container doc.Value) *doc.PathError {
	every := doc.EveryElement
	if container.Kind() == doc.Object {
		every = doc.EveryMember
	}
	_, err := (&doc.Update{Path: doc.Path{every}, Parallel: true, Visit: func(m *doc.Match) (doc.Action, error) {
		if failure := s.validate(m.Value); failure != nil {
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
	complaint := failure.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	if _, isCycle := failure.ErrorKind.(*kind.RefCycle); isCycle {
		return &doc.PathError{Path: path, Err: fmt.Errorf("%w: %s", ErrFaulty, complaint)}
	}
	return &doc.PathError{Path: path, Err: errors.New(complaint)}
}
