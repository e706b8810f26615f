package migrate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/savewright/savewright/migrate/sandbox"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// loader runs a profile's file and collects what it declares.
type loader struct {
	script   *script // nil once the profile has loaded
	files    fs.FS
	modules  map[string]starlark.StringDict // nil while one is loading
	profile  *Profile
	declared bool
	builds   []declaredBuild
}

// LoadFile loads the profile at a path. It can read files in its own folder only. The error is a *ScriptError.
func LoadFile(ctx context.Context, path string) (*Profile, error) {
	return Load(ctx, confined(filepath.Dir(path)), filepath.Base(path), path)
}

// confined is a folder whose symlinks cannot lead out of it.
type confined string

func (c confined) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("a profile can read only its own folder")}
	}
	if info, err := os.Stat(filepath.Join(string(c), name)); err == nil && !info.IsDir() && !disk.IsPlain(info.Mode()) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("it is not a plain file")}
	}
	return os.OpenInRoot(string(c), name)
}

// Load loads the profile with a file name in a folder; source is what the user knows it as.
func Load(ctx context.Context, folder fs.FS, name, source string) (*Profile, error) {
	p, err := runScript(ctx, nil, 0, func(s *script) (*Profile, error) {
		l := &loader{
			script:  s,
			files:   folder,
			modules: map[string]starlark.StringDict{},
			profile: &Profile{Source: source, Files: folder, ignoresArgument: map[position]bool{}},
		}
		s.Main().Load = func(_ *starlark.Thread, module string) (starlark.StringDict, error) { return l.module(module) }
		_, err := l.module(name)
		// The profile's functions keep the loader, which must not keep the caller's context and all that hangs on it.
		l.script = nil
		if err != nil {
			return nil, err
		}
		return l.profile, l.link()
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, scriptError("loading the profile", name, nil, err)
	}
	return p, nil
}

func (l *loader) readText(name string) ([]byte, error) {
	data, err := fs.ReadFile(l.files, name)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}

func (l *loader) module(name string) (starlark.StringDict, error) {
	if globals, seen := l.modules[name]; seen && globals == nil {
		return nil, fmt.Errorf("%s loads itself", name)
	} else if seen {
		return globals, nil
	}
	l.modules[name] = nil
	source, err := l.readText(name)
	if err != nil {
		return nil, err
	}
	predeclared := l.predeclared()
	program, err := l.compile(name, source, predeclared)
	if err != nil {
		return nil, err
	}
	globals, err := program.Init(l.script.Main(), predeclared)
	globals.Freeze()
	l.modules[name] = globals
	return globals, err
}

func (l *loader) compile(name string, source []byte, predeclared starlark.StringDict) (*starlark.Program, error) {
	file, err := sandbox.Dialect.Parse(name, source, 0)
	if err != nil {
		return nil, compileError(name, err)
	}
	program, err := sandbox.Compile(file, predeclared)
	if err != nil {
		return nil, compileError(name, err)
	}
	l.profile.findIgnoredArguments(file)
	return program, nil
}

func compileError(name string, err error) error {
	if unresolved, ok := errors.AsType[resolve.ErrorList](err); ok {
		err = syntax.Error(unresolved[0])
	}
	if first, ok := errors.AsType[syntax.Error](err); ok {
		return &ScriptError{Where: fmt.Sprintf("%s:%d", name, first.Pos.Line), Message: first.Msg}
	}
	return err
}

// arguments is one call of a builtin.
type arguments struct {
	thread *starlark.Thread
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func newBuiltin(name string, fn func(arguments) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return fn(arguments{thread: thread, name: name, args: args, kwargs: kwargs})
	})
}

func (a arguments) unpack(pairs ...any) error {
	return starlark.UnpackArgs(a.name, a.args, a.kwargs, pairs...)
}

func (l *loader) predeclared() starlark.StringDict {
	names := sandbox.Builtins()
	names["math"] = starmath.Module
	names["json"] = exactJSON(names["json"].(*starlarkstruct.Module))
	for name, fn := range map[string]func(arguments) (starlark.Value, error){
		"float32": roundToFloat32, "escape": escapeKey, "target": targetOf, "origin": originOf, "data": l.data,
		"profile": l.declareProfile, "domain": l.declareDomain,
		"step": newStep, "child": newChild, "check": newCheck, "header": newHeader,
		"field": newField, "build": newBuild, "layer": newLayer, "bundle": newBundle, "gate": newGate,
		"fix": newFix, "fixture": newFixture,
	} {
		names[name] = newBuiltin(name, fn)
	}
	return names
}

// roundToFloat32 gives the number that a game storing float32 would write: 0.8, not 0.800000011920929.
func roundToFloat32(a arguments) (starlark.Value, error) {
	var x starlark.Value
	if err := a.unpack("x", &x); err != nil {
		return nil, err
	}
	f, ok := starlark.AsFloat(x)
	if !ok {
		return nil, fmt.Errorf("float32: got %s, want a number", x.Type())
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(float32(f)), 'g', -1, 32), 64)
	return starlark.Float(rounded), nil
}

func escapeKey(a arguments) (starlark.Value, error) {
	var key string
	err := a.unpack("key", &key)
	return starlark.String(doc.EscapeKey(key)), err
}

func targetOf(a arguments) (starlark.Value, error) {
	var domain string
	if err := a.unpack("domain??", &domain); err != nil {
		return nil, err
	}
	if target := scriptOf(a.thread).target; target != nil {
		return target(domain)
	}
	return nil, errors.New("target: there is a target only inside a step, check or fix")
}

func originOf(a arguments) (starlark.Value, error) {
	if origin := scriptOf(a.thread).origin; origin != nil {
		return origin(), a.unpack()
	}
	return nil, errors.New("origin: there is an origin only inside a step")
}

func (l *loader) data(a arguments) (starlark.Value, error) {
	var name string
	if err := a.unpack("file", &name); err != nil {
		return nil, err
	}
	text, err := l.readText(name)
	if err != nil {
		return nil, err
	}
	v, err := doc.ParseJSON(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return codecOf(a.thread).child().toScript(v)
}
