package editor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// findFile returns the file in a folder with a name, in any letter case.
// Failing that it returns one with the same stem, which may be another form of it.
func findFile(folder, name string) (path string) {
	if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
		return filepath.Join(folder, name)
	}
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		if strings.EqualFold(e.Name(), name) {
			return filepath.Join(folder, e.Name())
		}
		if lower := strings.ToLower(e.Name()); !e.IsDir() && strings.HasPrefix(lower, strings.ToLower(stem(name))+".") && !IsScratch(lower) {
			path = filepath.Join(folder, e.Name())
		}
	}
	return path
}

// IsScratch reports whether a file name is that of a backup or a temporary file.
func IsScratch(name string) bool {
	name = strings.ToLower(filepath.Base(name))
	return disk.IsBackupName(name) || slices.ContainsFunc([]string{".tmp", ".temp", ".swp", "-wal", "-shm", "-journal"}, func(suffix string) bool {
		return strings.HasSuffix(name, suffix)
	})
}

// readPart reads one file of a bundle, and tells whether the profile claims it.
func (o *opener) readPart(ctx context.Context, p *migrate.Profile, path string) (part, bool, error) {
	found, err := o.readFile(ctx, path, path)
	if err != nil {
		return part{}, false, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	files, ok := found.store.(*fileStore)
	if !ok {
		return part{}, false, nil
	}
	return files.parts[0], slices.Contains(found.profiles, p), found.tooNew
}

type gatePart struct {
	part
	gate *migrate.Gate
}

// gateOf reads the gate file beside a file of a bundle, and refuses the file if the gate does.
// It also refuses if the gate file is itself too new, since a write would change that file too.
func (o *opener) gateOf(ctx context.Context, path string) (*gatePart, []migrate.Problem, error) {
	name := filepath.Base(path)
	for _, p := range o.profiles {
		if p.Bundle == nil || p.Bundle.Gate == nil || strings.EqualFold(name, p.Bundle.Gate.File) ||
			!slices.ContainsFunc(p.Bundle.Files, func(file string) bool { return strings.EqualFold(name, file) }) {
			continue
		}
		gatePath := findFile(filepath.Dir(path), p.Bundle.Gate.File)
		if gatePath == "" {
			continue
		}
		gate, claimed, err := o.readPart(ctx, p, gatePath)
		if err == nil && claimed {
			if err = tooNewFor(ctx, []*migrate.Profile{p}, gatePath, gate.onDisk); err != nil {
				err = fmt.Errorf("%s: %w", gate.name, err)
			}
		}
		if Classify(err) == FailedTooNew {
			return nil, nil, err
		} else if err != nil {
			return nil, []migrate.Problem{{
				Severity: migrate.Warning, Message: "The file beside this one that says which builds can read it does not open: " + err.Error(),
				Advice: "It will not be updated when this file is saved.",
			}}, nil
		} else if claimed {
			return &gatePart{gate, p.Bundle.Gate}, nil, refusedBy(p, p.Bundle.Gate.Check(gate.onDisk))
		}
	}
	return nil, nil, nil
}

// IsBundle reports whether a folder has the files that some profile declares as one save.
func (w *Workspace) IsBundle(ctx context.Context, folder string, options Options) bool {
	o, err := w.opener(ctx, options)
	return err == nil && slices.ContainsFunc(o.profiles, func(p *migrate.Profile) bool { return bundlePaths(p, folder) != nil })
}

// bundlePaths returns a bundle's files. One in another form counts, so that it gets a refusal that names the form.
func bundlePaths(p *migrate.Profile, folder string) (paths []string) {
	if p.Bundle == nil {
		return nil
	}
	for _, name := range p.Bundle.Files {
		path := findFile(folder, name)
		if path == "" {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}

func (o *opener) readBundle(ctx context.Context, folder string) (*opened, error) {
	for _, p := range o.profiles {
		if paths := bundlePaths(p, folder); paths != nil {
			if found, err := o.readBundleOf(ctx, p, paths); !errors.Is(err, ErrFolder) {
				return found, err
			}
		}
	}
	return nil, ErrFolder
}

// readBundleOf reads the gate file first. The document has a member for each file, named by its stem.
func (o *opener) readBundleOf(ctx context.Context, p *migrate.Profile, paths []string) (*opened, error) {
	files := &fileStore{parts: make([]part, len(paths)), gate: p.Bundle.Gate, bundled: true}
	first := 0
	if files.gate != nil {
		first = slices.Index(p.Bundle.Files, files.gate.File)
	}
	members := make([]doc.Member, len(paths))
	for n := range paths {
		i := (first + n) % len(paths)
		read, claimed, err := o.readPart(ctx, p, paths[i])
		unknown, _ := errors.AsType[*wrap.UnknownFormatError](err)
		switch {
		case n == 0 && (err == nil && !claimed || unknown != nil && unknown.Name == ""):
			return nil, ErrFolder
		case err == nil && read.file == nil:
			return nil, ErrFolder
		case err == nil && n == 0 && files.gate != nil:
			err = files.gate.Check(read.onDisk)
		}
		if err != nil && (n > 0 || claimed) {
			return nil, refusedBy(p, err)
		} else if err != nil {
			return nil, err
		}
		read.key = stem(p.Bundle.Files[i])
		files.parts[i], members[i] = read, doc.Member{Key: read.key, Value: read.onDisk.Root}
	}
	style := files.parts[len(paths)-1].onDisk.Style
	return &opened{store: files, document: doc.Document{Root: style.Object(members...), Style: style}, profiles: []*migrate.Profile{p}}, nil
}

// gameOf applies a profile to what a store holds.
func gameOf(p *migrate.Profile, s store, name string, d doc.Document) (migrate.Game, error) {
	files, ok := s.(*fileStore)
	if !ok || !files.bundled {
		return p.Game(name, d)
	}
	whole := migrate.Game{Profile: p}
	for _, part := range files.parts {
		game, err := p.Game(part.path, part.onDisk)
		if err != nil {
			return whole, err
		}
		for _, root := range game.Roots {
			whole.Roots = append(whole.Roots, migrate.Root{Path: doc.Path{doc.Key(part.key)}.Join(root.Path...), Domain: root.Domain})
		}
	}
	return whole, nil
}
