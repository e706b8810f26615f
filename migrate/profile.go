// Package migrate loads a game's profile, plans the path from a save's generations to a target, runs the steps
// and says what each one invented or lost. It never touches a save on disk.
package migrate

import (
	"io/fs"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/savewright/savewright/migrate/analysis"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Profile is one game's rules. It never changes once loaded, and is safe for concurrent use.
type Profile struct {
	Name, Title string
	Source      string // its file
	BuiltIn     bool
	Files       fs.FS // its folder

	Wrapping
	Slots    []doc.Path
	Envelope []Field
	Builds   []Build
	Bundle   *Bundle
	Domains  []*Domain

	Private, Float32 []doc.Path // from a root
	Folders          map[string][]string
	Skip             []string
	Fixes            []*note.Fix
	Fixtures         []Fixture
	Unfinished       []string // the file and line of each reason that still starts with TODO

	defaultBuild string
	javaScript   bool // new numbers are spelled as JavaScript does
	notesField   doc.Path
	recognise    starlark.Callable
	resembles    starlark.Callable
	overview     []overviewPart

	ignoresArgument map[analysis.Position]bool // the functions that never use their first parameter
	parsed          []*syntax.File
	flows           func() *analysis.Flows // of those files; only a save with stored types needs them
}

func newProfile(source string, files fs.FS) *Profile {
	p := &Profile{Source: source, Files: files, ignoresArgument: map[analysis.Position]bool{}}
	p.flows = sync.OnceValue(func() *analysis.Flows { return analysis.FindFlows(p.parsed) })
	return p
}

// Field is a labelled value that the envelope shows.
type Field = cards.Field

// Build is a released version of the game, named so that it can be a target.
type Build struct {
	Name, Label string
	target      Target
}

// Bundle is a folder of files that make one save.
type Bundle struct {
	Files  []string // in writing order
	Gate   *Gate
	Mirror *Mirror
}

// Gate is a number in one file of a bundle that says which builds can read the others.
type Gate struct {
	File  string
	Path  doc.Path
	Limit int
}

// Domain returns the domain with a name, or nil.
func (p *Profile) Domain(name string) *Domain {
	if i := slices.IndexFunc(p.Domains, func(d *Domain) bool { return d.Name == name }); i >= 0 {
		return p.Domains[i]
	}
	return nil
}

// HasRules reports whether the profile can find a problem in a save by migrating it.
func (p *Profile) HasRules() bool {
	return len(p.overview) > 0 || slices.ContainsFunc(p.Domains, func(d *Domain) bool {
		return len(d.checks)+len(d.shapes) > 0 || slices.ContainsFunc(d.Steps, func(s *Step) bool {
			return s.expect != nil
		})
	})
}

// Stepless reports whether the profile has no step at all. It then knows nothing of which saves are up to date.
func (p *Profile) Stepless() bool {
	return !slices.ContainsFunc(p.Domains, func(d *Domain) bool { return len(d.Steps) > 0 })
}

// SteplessRemark is what a user is told of such a profile, in place of "current".
const SteplessRemark = "The game migrates its own saves, so there are no steps to run here."

func (p *Profile) ignoresItsArgument(fn starlark.Callable) bool {
	f, ok := fn.(*starlark.Function)
	return ok && p.ignoresArgument[analysis.PositionOf(f.Position())]
}
