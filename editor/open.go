package editor

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// Options say what cannot be told from the file.
type Options struct {
	Profile  string // a name, a .star file or NoProfile; empty to recognise the game
	Password string // held in memory only
	Target   string // see migrate.Profile.ParseTarget; empty for the profile's default
}

// opener reads files under one choice of profile.
type opener struct {
	*Workspace
	Options
	profiles []*migrate.Profile
}

func (w *Workspace) opener(ctx context.Context, options Options) (*opener, error) {
	profiles, err := w.candidates(ctx, options.Profile)
	return &opener{w, options, profiles}, err
}

// opened is what was read from a path, and which profiles claim it.
type opened struct {
	store    store
	document doc.Document
	profiles []*migrate.Profile
	tooNew   error // of the container
	warnings []migrate.Problem

	guessing sync.Once
	guess    *author.Domain
}

// Open reads a save: a file, a database, or a folder that a profile declares as one save.
//
// A save that is too new opens read-only, unless it is also damaged or a gate refuses it unread
// (*migrate.TooNewError). Other errors are *DamagedError, ErrFolder, and those of packages wrap and disk, such as
// wrap.ErrPasswordNeeded.
func (w *Workspace) Open(ctx context.Context, path string, options Options) (*Save, error) {
	o, err := w.opener(ctx, options)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	found, err := o.read(ctx, path)
	if err != nil {
		return nil, err
	}
	return o.newSave(ctx, path, found)
}

func (o *opener) read(ctx context.Context, path string) (*opened, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return o.readBundle(ctx, path)
	}
	gate, warnings, err := o.gateOf(ctx, path)
	if err != nil {
		return nil, err
	}
	found, err := o.readFile(ctx, path, path)
	if err != nil {
		return nil, err
	}
	if files, ok := found.store.(*fileStore); ok && gate != nil {
		files.parts, files.gate = append([]part{gate.part}, files.parts...), gate.gate
	}
	found.warnings = append(warnings, found.warnings...)
	return found, nil
}

// readFile reads the file at path as the save called name, which differs for a backup.
func (o *opener) readFile(ctx context.Context, path, name string) (*opened, error) {
	head, err := disk.Head(path, sqlite.SniffSize)
	if err != nil {
		return nil, err
	}
	if sqlite.Sniff(head) {
		database, err := sqlite.Open(ctx, path)
		if err != nil {
			return nil, err
		}
		return &opened{store: databaseStore{database}, document: database.Document, profiles: o.recognise(ctx, name, database.Document)}, nil
	}
	snapshot, err := disk.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	file, profiles, err := o.decode(ctx, name, snapshot.Data)
	if err != nil && (file == nil || !errors.Is(err, wrap.ErrTooNew)) {
		return nil, o.diagnose(ctx, path, name, snapshot, err)
	}
	only := part{name: filepath.Base(name), path: path, snapshot: snapshot, file: file, onDisk: file.Doc}
	found := &opened{store: &fileStore{parts: []part{only}}, document: file.Doc, profiles: profiles, tooNew: err}
	found.warnings = pastedTextWarnings(file)
	return found, nil
}

// stackError remembers which profile's wrappers the error was met in.
type stackError struct {
	error
	stack []wrap.Spec
}

func (e *stackError) Unwrap() error { return e.error }

// decode unwraps by content, or else by the wrappers that some profile spells out. A chosen profile's go first,
// but the file may also be a decoded copy of its save.
func (o *opener) decode(ctx context.Context, name string, data []byte) (*wrap.File, []*migrate.Profile, error) {
	chosen := o.Options.Profile != ""
	var stackErr error
	if chosen {
		var file *wrap.File
		if file, _, stackErr = o.decodeByStack(ctx, name, data, chosen); file != nil {
			return file, o.profiles, nil
		}
	}
	file, err := wrap.Open(ctx, data, wrap.Options{Password: o.Password})
	if err == nil || errors.Is(err, wrap.ErrTooNew) && file != nil {
		return file, o.recognise(ctx, name, file.Doc), err
	}
	if !chosen && !errors.Is(err, wrap.ErrLimit) {
		wrapped, p, wrappedErr := o.decodeByStack(ctx, name, data, chosen)
		if stackErr = wrappedErr; wrapped != nil {
			return wrapped, []*migrate.Profile{p}, nil
		}
	}
	if stackErr != nil {
		return nil, nil, stackErr
	}
	return file, nil, err
}

// decodeByStack tries each profile's own wrappers. It returns no file and no error if none is this file's.
func (o *opener) decodeByStack(ctx context.Context, name string, data []byte, chosen bool) (_ *wrap.File, _ *migrate.Profile, stackErr error) {
	for _, p := range o.profiles {
		if len(p.Format) == 0 {
			continue
		}
		file, err := wrap.Open(ctx, data, wrap.Options{Password: o.Password, Stack: p.Format})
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

func (o *opener) recognise(ctx context.Context, name string, d doc.Document) []*migrate.Profile {
	if o.Options.Profile != "" {
		return o.profiles
	}
	return slices.DeleteFunc(slices.Clone(o.profiles), func(p *migrate.Profile) bool { return !p.Recognises(ctx, name, d) })
}

// suggest returns the profiles to which a document bears a likeness that is too weak to act on.
func (o *opener) suggest(ctx context.Context, name string, d doc.Document) []*migrate.Profile {
	return slices.DeleteFunc(slices.Clone(o.profiles), func(p *migrate.Profile) bool { return !p.Resembles(ctx, name, d) })
}

func (o *opener) wrapOptions(err error) wrap.Options {
	options := wrap.Options{Password: o.Password}
	if in, ok := errors.AsType[*stackError](err); ok {
		options.Stack = in.stack
	}
	return options
}

// IsSave reports whether bytes are a save that some profile or wrapper claims, or a database.
// Bare JSON that no profile knows counts too, unless isOurs says that it is an earlier export.
func (w *Workspace) IsSave(ctx context.Context, data []byte, isOurs func(doc.Document) bool) bool {
	o, err := w.opener(ctx, Options{})
	if err != nil || sqlite.Sniff(data) {
		return true
	}
	file, profiles, err := o.decode(ctx, "", data)
	if err == nil {
		return len(profiles) > 0 || isOurs == nil || !isOurs(file.Doc)
	}
	unknown, ok := errors.AsType[*wrap.UnknownFormatError](err)
	return len(data) > 0 && (!ok || unknown.Name != "" || unknown.Inside != "")
}
