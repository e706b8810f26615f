package migrate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/migrate/shape"
	"github.com/savewright/savewright/model/doc"
)

// Generations stay as the script wrote them until their domain, which may spell them as versions, is known.
type (
	declaredChild struct {
		child
		at []starlark.Value
	}
	declaredCheck struct {
		run starlark.Callable
		at  []starlark.Value
	}
)

func newChild(a library.Call) (starlark.Value, error) {
	var c declaredChild
	err := a.Unpack("domain", &c.name, "path", one(&c.path, asPath), "at??", many(&c.at, asValue))
	if err == nil && len(c.path) == 0 {
		err = errors.New("child: the path cannot be empty")
	}
	return declare(a, c, err)
}

func newCheck(a library.Call) (starlark.Value, error) {
	var c declaredCheck
	err := a.Unpack("fn", &c.run, "at??", many(&c.at, asValue))
	return declare(a, c, err)
}

func asCheck(v starlark.Value) (declaredCheck, error) {
	if fn, ok := v.(starlark.Callable); ok {
		return declaredCheck{run: fn}, nil
	}
	return declared[declaredCheck]("a function or check")(v)
}

func newHeader(a library.Call) (starlark.Value, error) {
	var pattern string
	if err := a.Unpack("pattern", &pattern); err != nil {
		return nil, err
	}
	header, err := regexp.Compile(pattern)
	if err == nil && header.NumSubexp() != 1 {
		err = errors.New("header: the pattern needs one group, around the generation")
	}
	return declare(a, header, err)
}

func (d *Domain) unpackGeneration(v starlark.Value) (err error) {
	switch v := v.(type) {
	case *declaration[*regexp.Regexp]:
		d.header = v.value
	case starlark.Callable:
		d.computeGeneration = v
	default:
		d.generation, err = asExactPath(v)
		if err == nil && len(d.generation) == 0 {
			err = errors.New("the path cannot be empty")
		}
	}
	return err
}

// declaredDomain is the arguments of domain() that mention generations.
type declaredDomain struct {
	current, missing starlark.Value
	order            string
	steps            []declaredStep
	children         []declaredChild
	checks           []declaredCheck
	shapes           *starlark.Dict
}

// missingIsCurrent is the value of missing for a game that takes a save with no generation for a new one.
const missingIsCurrent = starlark.String("current")

func (l *loader) declareDomain(a library.Call) (starlark.Value, error) {
	d := &Domain{Current: noGeneration, declaredAt: callerOf(a.Thread)}
	given := declaredDomain{shapes: new(starlark.Dict)}
	err := a.Unpack(
		"name", &d.Name,
		"generation??", unpacker(d.unpackGeneration),
		"current??", &given.current,
		"steps?", many(&given.steps, declared[declaredStep]("step")),
		"payload?", one(&d.payload, asExactPath),
		"versions??", many(&d.versions, asString),
		"missing??", &given.missing,
		"lenient?", &d.lenient,
		"files?", many(&d.files, asString),
		"keys?", many(&d.keys, listOf(asString)),
		"children?", many(&given.children, declared[declaredChild]("child")),
		"checks?", many(&given.checks, asCheck),
		"shapes?", &given.shapes,
		"order?", &given.order,
		"stamp??", &d.stamp,
		"prepare??", &d.prepare,
	)
	switch {
	case err != nil:
		return nil, err
	case l.script == nil:
		return nil, errors.New("domain: it can only be called while the profile loads")
	case l.profile.Domain(d.Name) != nil:
		return nil, fmt.Errorf("there are two domains named %s", d.Name)
	}
	if err := d.settleGenerations(given); err != nil {
		return nil, fmt.Errorf("domain: %w", err)
	}
	l.profile.Domains = append(l.profile.Domains, d)
	if err := d.addSteps(given.steps); err != nil {
		return nil, err
	}
	return starlark.None, errors.Join(d.addRules(given.children, given.checks), d.addShapes(l.script, given.shapes))
}

// generations returns each one that the arguments mention.
func (given declaredDomain) generations() []starlark.Value {
	mentioned := append(given.shapes.Keys(), given.current)
	for _, s := range given.steps {
		mentioned = append(mentioned, s.from, s.to)
	}
	for _, c := range given.children {
		mentioned = append(mentioned, c.at...)
	}
	for _, c := range given.checks {
		mentioned = append(mentioned, c.at...)
	}
	if given.missing != missingIsCurrent {
		mentioned = append(mentioned, given.missing)
	}
	return slices.DeleteFunc(mentioned, func(v starlark.Value) bool { return v == nil })
}

func (d *Domain) settleGenerations(given declaredDomain) (err error) {
	mentioned := given.generations()
	switch {
	case len(mentioned) > 0 && d.generation == nil && d.header == nil && d.computeGeneration == nil:
		return errors.New("it names generations, so it needs generation = a path, a header or a function")
	case d.stamp != nil && d.computeGeneration == nil:
		return errors.New("stamp goes with a generation that is a function; a field is written for you")
	}
	if err := d.settleCounting(given.order, mentioned); err != nil {
		return err
	}
	if given.current != nil {
		d.Current, err = d.asGeneration(given.current)
		if err != nil {
			return fmt.Errorf("current: %w", err)
		}
	}
	if given.missing == missingIsCurrent {
		d.missing = &d.Current
	} else if given.missing != nil {
		d.missing = new(int)
		*d.missing, err = d.asGeneration(given.missing)
	}
	return err
}

func (d *Domain) addRules(children []declaredChild, checks []declaredCheck) (err error) {
	for _, c := range children {
		c.child.at, err = d.asGenerations(c.at)
		if err != nil {
			return err
		}
		d.children = append(d.children, c.child)
	}
	for _, c := range checks {
		at, err := d.asGenerations(c.at)
		if err != nil {
			return err
		}
		d.checks = append(d.checks, check{c.run, at})
	}
	return nil
}

func (d *Domain) addShapes(s *script, shapes *starlark.Dict) error {
	d.shapes = map[int]*shape.Shape{}
	for key, value := range shapes.Entries() {
		generation, err := d.asGeneration(key)
		if err != nil {
			return fmt.Errorf("domain: shapes: %w", err)
		}
		schema, err := s.toSave(value, new(doc.Style))
		if err != nil {
			return fmt.Errorf("domain: shapes: %w", err)
		}
		d.shapes[generation], err = shape.Compile(schema)
		if err != nil {
			return fmt.Errorf("domain: the shape of generation %s: %w", d.Label(generation), err)
		}
	}
	return nil
}

// link resolves children by name and freezes every function.
func (d *Domain) link(p *Profile) error {
	for i, c := range d.children {
		d.children[i].domain = p.Domain(c.name)
		if d.children[i].domain == nil {
			return &ScriptError{
				Where:   d.declaredAt,
				Message: fmt.Sprintf("the child %s of %s is not a domain", c.name, d.Name),
			}
		}
	}
	freeze(d.computeGeneration, d.stamp, d.prepare)
	for _, s := range d.Steps {
		freeze(s.run, s.expect, s.test)
	}
	for _, c := range d.checks {
		c.run.Freeze()
	}
	return nil
}
