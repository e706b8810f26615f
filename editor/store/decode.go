package store

import (
	"context"
	"errors"
	"slices"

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

// decode unwraps by content, or else by the wrappers that some profile spells out. A chosen profile's go first,
// but the file may also be a decoded copy of its save.
func (o *Opener) decode(ctx context.Context, name string, data []byte) (*format.File, []*migrate.Profile, error) {
	chosen := o.Options.Profile != ""
	var stackErr error
	if chosen {
		var file *format.File
		file, _, stackErr = o.decodeByStack(ctx, name, data, chosen)
		if file != nil {
			return file, o.Profiles, nil
		}
	}
	file, err := format.Open(ctx, data, format.Options{Password: o.Password})
	if err == nil || errors.Is(err, wrap.ErrTooNew) && file != nil {
		return file, o.Recognise(ctx, name, file.Doc), err
	}
	if !chosen && !errors.Is(err, wrap.ErrLimit) {
		wrapped, p, wrappedErr := o.decodeByStack(ctx, name, data, chosen)
		stackErr = wrappedErr
		if wrapped != nil {
			return wrapped, []*migrate.Profile{p}, nil
		}
	}
	if stackErr != nil {
		return nil, nil, stackErr
	}
	return file, nil, err
}

// decodeByStack tries each profile's own wrappers. It returns no file and no error if none is this file's.
func (o *Opener) decodeByStack(
	ctx context.Context, name string, data []byte, chosen bool,
) (_ *format.File, _ *migrate.Profile, stackErr error) {
	for _, p := range o.Profiles {
		if len(p.Format) == 0 {
			continue
		}
		file, err := format.Open(ctx, data, format.Options{Password: o.Password, Stack: p.Format})
		if err == nil && (chosen || !p.CanRecognise() || p.Recognises(ctx, name, file.Doc)) {
			return file, p, nil
		}
		// Any file fits a cipher, so only a prefix proves that a damaged file is this profile's.
		if err != nil && !errors.Is(err, wrap.ErrStackMismatch) && (chosen || p.Format[0].Kind == "prefix") {
			stackErr = &stackError{err, p.Format}
		}
	}
	return nil, nil, stackErr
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

func (o *Opener) WrapOptions(err error) format.Options {
	options := format.Options{Password: o.Password}
	if in, ok := errors.AsType[*stackError](err); ok {
		options.Stack = in.stack
	}
	return options
}
