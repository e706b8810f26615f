package migrate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/shape"
	"github.com/savewright/savewright/model/doc"
)

// Generations stay as the script wrote them until their domain, which may spell them as versions, is known.
type (
	declaredStep struct {
		Step
		from, to starlark.Value
	}
	declaredChild struct {
		child
		at []starlark.Value
	}
	declaredCheck struct {
		run starlark.Callable
		at  []starlark.Value
	}
)

func newStep(a arguments) (starlark.Value, error) {
	s := declaredStep{Step: Step{Verified: true, declaredAt: callerOf(a.thread)}}
	err := a.unpack(
		"old", &s.from, "new", &s.to, "fn", &s.run, "title?", &s.Title, "expect??", &s.expect, "verified?", &s.Verified,
	)
	return declare(a, s, err)
}

func newChild(a arguments) (starlark.Value, error) {
	var c declaredChild
	err := a.unpack("domain", &c.name, "path", one(&c.path, asPath), "at??", many(&c.at, asValue))
	if err == nil && len(c.path) == 0 {
		err = errors.New("child: the path cannot be empty")
	}
	return declare(a, c, err)
}

func newCheck(a arguments) (starlark.Value, error) {
	var c declaredCheck
	err := a.unpack("fn", &c.run, "at??", many(&c.at, asValue))
	return declare(a, c, err)
}

func asCheck(v starlark.Value) (declaredCheck, error) {
	if fn, ok := v.(starlark.Callable); ok {
		return declaredCheck{run: fn}, nil
	}
	return declared[declaredCheck]("a function or check")(v)
}

func newHeader(a arguments) (starlark.Value, error) {
	var pattern string
	if err := a.unpack("pattern", &pattern); err != nil {
		return nil, err
	}
	header, err := regexp.Compile(pattern)
	if err == nil && header.NumSubexp() != 1 {
		err = errors.New("header: the pattern needs one group, around the generation")
	}
	return declare(a, header, err)
}

func (d *Domain) unpackGeneration(v starlark.Value) (err error) {
	if header, ok := v.(*declaration[*regexp.Regexp]); ok {
		d.header = header.value
	} else {
		d.generation, err = asExactPath(v)
		if err == nil && len(d.generation) == 0 {
			err = errors.New("the path cannot be empty")
		}
	}
	return err
}

func (d *Domain) asGeneration(v starlark.Value) (int, error) {
	if d.versions == nil {
		return starlark.AsInt32(v)
	}
	version, _ := starlark.AsString(v)
	if i := slices.Index(d.versions, version); i >= 0 {
		return i + 1, nil
	}
	return 0, fmt.Errorf("%s is not among the versions of %s", v, d.Name)
}

func (d *Domain) asGenerations(values []starlark.Value) ([]int, error) {
	if values == nil {
		return nil, nil
	}
	return listOf(d.asGeneration)(starlark.Tuple(values))
}

func (l *loader) declareDomain(a arguments) (starlark.Value, error) {
	d := &Domain{declaredAt: callerOf(a.thread)}
	var (
		current, missing starlark.Value
		steps            []declaredStep
		children         []declaredChild
		checks           []declaredCheck
		shapes           = new(starlark.Dict)
	)
	err := a.unpack("name", &d.Name, "generation", unpacker(d.unpackGeneration), "current", &current,
		"steps?", many(&steps, declared[declaredStep]("step")), "payload?", one(&d.payload, asExactPath),
		"versions??", many(&d.versions, asString), "missing??", &missing, "lenient?", &d.lenient,
		"files?", many(&d.files, asString), "keys?", many(&d.keys, listOf(asString)),
		"children?", many(
			&children, declared[declaredChild]("child"),
		), "checks?", many(&checks, asCheck), "shapes?", &shapes)
	switch {
	case err != nil:
		return nil, err
	case l.script == nil:
		return nil, errors.New("domain: it can only be called while the profile loads")
	case l.profile.Domain(d.Name) != nil:
		return nil, fmt.Errorf("there are two domains named %s", d.Name)
	}
	d.Current, err = d.asGeneration(current)
	if err != nil {
		return nil, fmt.Errorf("domain: current: %w", err)
	}
	if missing == starlark.String("current") {
		d.missing = &d.Current
	} else if missing != nil {
		d.missing = new(int)
		*d.missing, err = d.asGeneration(missing)
	}
	l.profile.Domains = append(l.profile.Domains, d)
	if err == nil {
		err = d.addSteps(steps)
	}
	if err == nil {
		err = errors.Join(d.addRules(children, checks), d.addShapes(l.script, shapes))
	}
	return starlark.None, err
}

func (d *Domain) addSteps(steps []declaredStep) error {
	for _, declared := range steps {
		s := &declared.Step
		s.Domain = d
		ends, err := d.asGenerations([]starlark.Value{declared.from, declared.to})
		if err == nil {
			s.From, s.To = ends[0], ends[1]
			err = d.validateStep(s)
		}
		if err != nil {
			return &ScriptError{Where: s.declaredAt, Message: err.Error()}
		}
		d.Steps = append(d.Steps, s)
		slices.SortFunc(d.Steps, func(a, b *Step) int { return a.From - b.From })
	}
	return nil
}

func (d *Domain) validateStep(s *Step) error {
	other := d.stepFrom(s.From)
	switch {
	case s.To <= s.From:
		return fmt.Errorf("step %s does not go up", s)
	case s.To > d.Current:
		return fmt.Errorf("step %s goes past current, which is %s", s, d.Label(d.Current))
	case other != nil:
		return fmt.Errorf(
			"%s has two steps from generation %s; the other is at %s", d.Name, d.Label(s.From), other.declaredAt,
		)
	}
	return nil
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

// link resolves children by name and freezes every function, so that no save's run can affect another's.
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
	for _, s := range d.Steps {
		s.run.Freeze()
		if s.expect != nil {
			s.expect.Freeze()
		}
	}
	for _, c := range d.checks {
		c.run.Freeze()
	}
	return nil
}
