package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

// stackError remembers which profile's wrappers the error was met in.
type stackError struct {
	error
	stack []wrap.Spec
}

func (e *stackError) Unwrap() error { return e.error }

// decode opens the bytes of the file called name, and returns the profiles that claim it.
func (o *Opener) decode(ctx context.Context, name string, data []byte) (*format.File, []*migrate.Profile, error) {
	file, profiles, err := o.decodeLayers(ctx, name, data)
	if file != nil && len(profiles) == 1 {
		file = file.WithChecksums(profiles[0].Checksums)
	}
	return file, profiles, err
}

// decodeLayers unwraps by content, or else by a stack that some profile spells out. A chosen profile's go first,
// but the file may also be a decoded copy of its save.
func (o *Opener) decodeLayers(ctx context.Context, name string, data []byte) (*format.File, []*migrate.Profile, error) {
	trial := stackTrial{opener: o, name: name, data: data, chosen: o.Options.Profile != ""}
	if trial.chosen {
		if file, _ := trial.run(ctx, o.Profiles); file != nil {
			return file, o.Profiles, nil
		}
	}
	file, err := format.Open(ctx, data, o.WrapOptions(name, nil))
	if err == nil || errors.Is(err, wrap.ErrTooNew) && file != nil {
		profiles := o.Recognise(ctx, name, file.Doc)
		if err == nil && !trial.chosen && len(profiles) == 1 && saysMoreThanContent(profiles[0]) {
			named, _ := trial.run(ctx, profiles)
			file = cmp.Or(named, file)
		}
		return file, profiles, err
	}
	if !trial.chosen && !errors.Is(err, wrap.ErrLimit) {
		if wrapped, p := trial.run(ctx, o.Profiles); wrapped != nil {
			return wrapped, []*migrate.Profile{p}, nil
		}
	}
	if trial.failure != nil {
		return nil, nil, trial.failure
	}
	if trial.remark != "" && !errors.Is(err, wrap.ErrDamaged) {
		err = fmt.Errorf("%w. %s", err, trial.remark)
	}
	return file, nil, err
}

// saysMoreThanContent reports whether a profile's stacks matter even for a file that opens without them.
func saysMoreThanContent(p *migrate.Profile) bool {
	return slices.ContainsFunc(slices.Concat(p.Stacks...), func(s wrap.Spec) bool {
		return s.Custom != nil || s.Kind == wrap.KindCharset || s.Mode != "" && s.Key == nil
	})
}

// stackTrial tries profiles' own stacks on one file.
type stackTrial struct {
	opener *Opener
	name   string
	data   []byte
	chosen bool // the user chose the profile

	failure error  // of a stack that is surely this file's
	remark  string // on one that may be
}

// run returns the file and its profile, or nil if no stack is this file's.
func (t *stackTrial) run(ctx context.Context, profiles []*migrate.Profile) (*format.File, *migrate.Profile) {
	for _, p := range profiles {
		for _, stack := range p.Stacks {
			options := t.opener.WrapOptions(t.name, nil)
			options.Stack = stack
			file, err := format.Open(ctx, t.data, options)
			if err != nil {
				t.noteFailure(ctx, p, options, err)
			} else if t.chosen || !p.CanRecognise() || p.Recognises(ctx, t.name, file.Doc) {
				return file, p
			} else {
				const text = "The layers of the profile %s fit it, but that does not recognise the content; choose " +
					"it by name"
				t.remark = fmt.Sprintf(text, p.Name)
			}
		}
	}
	return nil, nil
}

func (t *stackTrial) noteFailure(ctx context.Context, p *migrate.Profile, options format.Options, err error) {
	isMismatch := errors.Is(err, wrap.ErrStackMismatch)
	switch {
	case !isMismatch && (t.chosen || provesProfile(ctx, t.data, options, err)):
		t.failure = cmp.Or[error](t.failure, &stackError{error: err, stack: options.Stack})
	case t.chosen || failure.Is[*migrate.ScriptError](err):
		t.remark = fmt.Sprintf("Under the profile %s, %v", p.Name, err)
	}
}

// provesProfile reports whether a file that did not open is surely a stack's: it has the prefix, or the key makes a
// document of its start.
func provesProfile(ctx context.Context, data []byte, options format.Options, err error) bool {
	if options.Stack[0].Kind == wrap.KindPrefix {
		return true
	}
	hasKey := slices.ContainsFunc(options.Stack, func(s wrap.Spec) bool { return s.Key != nil })
	if !hasKey || !errors.Is(err, wrap.ErrDamaged) {
		return false
	}
	u, err := format.Unwrap(ctx, data, options)
	return err == nil && u.StartsSurely()
}

func (o *Opener) Recognise(ctx context.Context, name string, d doc.Document) []*migrate.Profile {
	if o.Options.Profile != "" {
		return o.Profiles
	}
	return slices.DeleteFunc(slices.Clone(o.Profiles), func(p *migrate.Profile) bool {
		return !p.Recognises(ctx, name, d)
	})
}

// Suggest returns the profiles to which a document bears a likeness that is too weak to act on.
func (o *Opener) Suggest(ctx context.Context, name string, d doc.Document) []*migrate.Profile {
	return slices.DeleteFunc(slices.Clone(o.Profiles), func(p *migrate.Profile) bool {
		return !p.Resembles(ctx, name, d)
	})
}

// WrapOptions returns the options under which the file called name gave an error.
func (o *Opener) WrapOptions(name string, err error) format.Options {
	options := format.Options{Password: o.Password, Encoding: o.Encoding, Path: name}
	if in, ok := errors.AsType[*stackError](err); ok {
		options.Stack = in.stack
	}
	return options
}
