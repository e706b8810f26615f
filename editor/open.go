package editor

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/savewright/savewright/migrate"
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
	Library *Library
	Home    disk.Home
	Options
	profiles []*migrate.Profile // that the choice leaves
}

// newOpener loads the profiles that the options choose.
func newOpener(ctx context.Context, profiles *Library, options Options) (*opener, error) {
	candidates, err := profiles.candidates(ctx, options.Profile)
	return &opener{Library: profiles, Home: profiles.Home, Options: options, profiles: candidates}, err
}

// OpenerFor opens every file with one profile, which need not be in any library, and keeps its backups in home.
func OpenerFor(p *migrate.Profile, home disk.Home, password string) *opener {
	options := Options{Profile: p.Name, Password: password}
	return &opener{Library: &Library{Home: home}, Home: home, Options: options, profiles: []*migrate.Profile{p}}
}

// opened is what was read from a path, and which profiles claim it.
type opened struct {
	store    Store
	document doc.Document
	profiles []*migrate.Profile
	tooNew   error // of the container
	warnings []migrate.Problem
}

// read reads a save: a file with the gate beside it, a database, or a folder that a profile declares as one save.
func (o *opener) read(ctx context.Context, path string) (*opened, error) {
	if isFolder(path) {
		return o.readBundle(ctx, path)
	}
	gate, warnings, err := o.gateOf(ctx, path)
	if err != nil {
		return nil, err
	}
	found, err := o.readWithGate(ctx, path, path, gate)
	if err != nil {
		return nil, err
	}
	found.warnings = append(warnings, found.warnings...)
	return found, nil
}

// readFile reads the file at path, alone, as the save called name. The two differ for a backup.
func (o *opener) readFile(ctx context.Context, path, name string) (*opened, error) {
	return o.readWithGate(ctx, path, name, members{})
}

func (o *opener) readWithGate(ctx context.Context, path, name string, gate members) (*opened, error) {
	if isDatabase(path) {
		database, err := sqlite.Open(ctx, path)
		if err != nil {
			return nil, err
		}
		d := database.Document
		return &opened{store: databaseStore{Database: database}, document: d, profiles: o.recognise(ctx, name, d)}, nil
	}
	own, found, err := o.readMember(ctx, path, name)
	if err != nil {
		return nil, err
	}
	found.store = fileStore{members: members{all: append(gate.all, own), gate: gate.gate}}
	return found, nil
}

// readMember reads a file that is not a database. What it found has no store yet.
func (o *opener) readMember(ctx context.Context, path, name string) (member, *opened, error) {
	snapshot, err := disk.Read(ctx, path)
	if err != nil {
		return member{}, nil, err
	}
	file, profiles, err := o.decode(ctx, name, snapshot.Data)
	opensReadOnly := file != nil && errors.Is(err, wrap.ErrTooNew)
	if err != nil && !opensReadOnly {
		return member{}, nil, o.diagnose(ctx, path, name, snapshot, err)
	}
	read := member{name: filepath.Base(name), path: path, snapshot: snapshot, file: file, onDisk: file.Doc}
	return read, &opened{document: file.Doc, profiles: profiles, tooNew: err, warnings: pastedTextWarnings(file)}, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsSave reports whether bytes are a save that some profile or wrapper claims, or a database.
// Bare JSON that no profile knows counts too, unless isOurs says that it is an earlier export.
func IsSave(ctx context.Context, known *Library, data []byte, isOurs func(doc.Document) bool) bool {
	o, err := newOpener(ctx, known, Options{})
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
