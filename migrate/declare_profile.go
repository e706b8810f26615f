package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/note"
)

type declaredBuild struct {
	Build
	generations starlark.Value
	where       string
}

func (l *loader) declareProfile(a library.Call) (starlark.Value, error) {
	if l.declared {
		return nil, errors.New("profile: it can only be called once")
	}
	l.declared = true
	p := l.profile
	folders := new(starlark.Dict)
	// A row for each argument. New ones go last, since a profile may give them by position.
	err := a.Unpack(
		"name", &p.Name,
		"title?", &p.Title,
		"recognise??", &p.recognise,
		"format?", unpacker(p.unpackFormat),
		"slots?", many(&p.Slots, asPath),
		"envelope?", many(&p.Envelope, declared[Field]("field")),
		"builds?", many(&l.builds, declared[declaredBuild]("build")),
		"target??", &p.defaultBuild,
		"bundle??", one(&p.Bundle, declared[*Bundle]("bundle")),
		"notes_field??", one(&p.notesField, asExactPath),
		"private?", many(&p.Private, asPath),
		"float32?", many(&p.Float32, asPath),
		"folders?", &folders,
		"skip?", many(&p.Skip, asString),
		"fixes?", many(&p.Fixes, declared[*note.Fix]("fix")),
		"fixtures?", many(&p.Fixtures, declared[Fixture]("fixture")),
		"resembles??", &p.resembles,
		"numbers??", one(&p.javaScript, asJavaScript),
		"checksums?", many(&p.Checksums, declared[format.Checksum]("checksum")),
	)
	if err != nil {
		return nil, err
	}
	p.Title = cmp.Or(p.Title, p.Name)
	p.Folders = map[string][]string{}
	for key, value := range folders.Entries() {
		system, _ := starlark.AsString(key)
		p.Folders[system], err = listOf(asString)(value)
		if err != nil || !slices.Contains([]string{"windows", "linux", "darwin"}, system) {
			return nil, errors.New(`profile: folders holds a list of paths for "windows", "linux" or "darwin"`)
		}
	}
	return starlark.None, nil
}

func asJavaScript(v starlark.Value) (bool, error) {
	if v != starlark.String("javascript") {
		return false, fmt.Errorf(`got %s, want "javascript"`, v)
	}
	return true, nil
}

func newBuild(a library.Call) (starlark.Value, error) {
	b := declaredBuild{where: callerOf(a.Thread)}
	err := a.Unpack("name", &b.Name, "generation", &b.generations, "label?", &b.Label)
	return declare(a, b, err)
}

func newBundle(a library.Call) (starlark.Value, error) {
	b := new(Bundle)
	err := a.Unpack(
		"files", many(&b.Files, asString),
		"gate??", one(&b.Gate, declared[*Gate]("gate")),
		"mirror??", one(&b.Mirror, declared[*Mirror]("mirror")),
	)
	if err == nil && (len(b.Files) == 0 || b.Gate != nil && !slices.Contains(b.Files, b.Gate.File)) {
		err = errors.New("bundle: it needs files, with the gate's among them")
	}
	return declare(a, b, err)
}

func newGate(a library.Call) (starlark.Value, error) {
	g := new(Gate)
	err := a.Unpack("file", &g.File, "path", one(&g.Path, asExactPath), "limit", &g.Limit)
	if err == nil && len(g.Path) == 0 {
		err = errors.New("gate: the path cannot be empty")
	}
	return declare(a, g, err)
}

func newFix(a library.Call) (starlark.Value, error) {
	action := &fixAction{where: callerOf(a.Thread)}
	f := &note.Fix{Action: action}
	err := a.Unpack("title", &f.Title, "fn", one(&action.run, asFunction))
	return declare(a, f, err)
}

// link finishes the profile once every domain is known.
func (l *loader) link() error {
	p := l.profile
	if p.Name == "" {
		return errors.New(`it never calls profile(name = "…")`)
	}
	for _, d := range p.Domains {
		if err := d.link(p); err != nil {
			return err
		}
	}
	for _, b := range l.builds {
		if err := b.resolve(p); err != nil {
			return &ScriptError{Where: b.where, Message: fmt.Sprintf("build %s: %v", b.Name, err)}
		}
		p.Builds = append(p.Builds, b.Build)
	}
	if p.defaultBuild != "" && p.defaultBuild != "current" && p.DefaultTarget().Name != p.defaultBuild {
		return fmt.Errorf("the target %q is not one of the profile's builds", p.defaultBuild)
	}
	for _, f := range p.Fixes {
		f.Action.(*fixAction).run.Freeze()
	}
	freeze(p.recognise, p.resembles)
	return nil
}

// freeze makes functions safe to share, so that no save's run can affect another's.
func freeze(functions ...starlark.Callable) {
	for _, fn := range functions {
		if fn != nil {
			fn.Freeze()
		}
	}
}

func (b *declaredBuild) resolve(p *Profile) error {
	b.target = Target{Name: b.Name, Title: "build " + b.Name, Label: b.Label, byDomain: map[*Domain]int{}}
	byDomain, isDict := b.generations.(*starlark.Dict)
	if !isDict {
		return b.resolveLimit(p)
	}
	for key, value := range byDomain.Entries() {
		name, _ := starlark.AsString(key)
		d := p.Domain(name)
		if d == nil {
			return fmt.Errorf("%s is not a domain", key)
		}
		label, err := labelOf(value)
		if err != nil {
			return err
		}
		generation, ok := d.targetAt(label)
		if !ok {
			generation, err = d.asGeneration(value)
		}
		if err != nil {
			return err
		}
		b.target.byDomain[d] = generation
	}
	return nil
}

// resolveLimit reads a build whose one generation holds for every domain.
func (b *declaredBuild) resolveLimit(p *Profile) error {
	label, err := labelOf(b.generations)
	if err != nil {
		return err
	}
	read := p.generationTarget
	if b.generations.Type() == "string" { // it may name an earlier build
		read = p.wholeTarget
	}
	t, err := read(label)
	b.target.byDomain = t.byDomain
	b.target.limit = t.limit
	return err
}
