package migrate

import (
	"errors"
	"path/filepath"
	"slices"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
)

// NamedAsFolder stands, among a bundle's files, for the one that has the name of its folder.
const NamedAsFolder = "{folder}"

// FilesIn returns the names that the bundle's files have in a folder.
func (b *Bundle) FilesIn(folder string) []string {
	names := slices.Clone(b.Files)
	if i := slices.Index(names, NamedAsFolder); i >= 0 {
		absolute, _ := filepath.Abs(folder) // it fails only if the working folder is gone
		names[i] = filepath.Base(absolute)
	}
	return names
}

// Mirror is an object in one file of a bundle that repeats an object of another, as for a game's load menu.
type Mirror struct {
	File   string
	Path   doc.Path
	Source doc.Path // in the other file
}

func newMirror(a library.Call) (starlark.Value, error) {
	m := new(Mirror)
	err := a.Unpack("file", &m.File, "path", one(&m.Path, asExactPath), "of", one(&m.Source, asExactPath))
	if err == nil && m.File == "" {
		err = errors.New("mirror: it needs a file")
	}
	return declare(a, m, err)
}

// Follow returns the mirror's document with each member that differs between two states of the source's.
func (m *Mirror) Follow(mirror, before, after doc.Document) (_ doc.Document, err error) {
	old, source := before.Get(m.Source), after.Get(m.Source)
	if source.Kind() != doc.Object || mirror.Get(m.Path).Kind() != doc.Object {
		return mirror, nil
	}
	oldMembers := old.Members()
	for e := range source.Effective {
		if !doc.SameBytes(e.Value, oldMembers[e.Key()]) && err == nil {
			mirror, err = mirror.Set(m.Path.Join(e.Segment()), e.Value)
		}
		delete(oldMembers, e.Key())
	}
	for key := range oldMembers {
		if path := m.Path.Join(doc.Key(key)); mirror.Get(path).Exists() && err == nil {
			mirror, err = mirror.Delete(path)
		}
	}
	return mirror, err
}
