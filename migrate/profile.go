// Package migrate loads a game's profile, plans the path from a save's generations to a target, runs the steps
// and says what each one invented or lost. It never touches a save on disk.
package migrate

import (
	"io/fs"
	"regexp"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/shape"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/wrap"
)

// Profile is one game's rules. It never changes once loaded, and is safe for concurrent use.
type Profile struct {
	Name, Title string
	Source      string // its file
	BuiltIn     bool
	Files       fs.FS // its folder

	Format   []wrap.Spec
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

	defaultBuild string
	notesField   doc.Path
	recognise    starlark.Callable
	resembles    starlark.Callable

	ignoresArgument map[position]bool // the functions that never use their first parameter
}

// Field is a labelled value that the envelope shows.
type Field struct {
	Label, Note string
	Path        doc.Path
}

// Build is a released version of the game, named so that it can be a target.
type Build struct {
	Name, Label string
	target      Target
}

// Bundle is a folder of files that make one save.
type Bundle struct {
	Files []string // in writing order
	Gate  *Gate
}

// Gate is a number in one file of a bundle that says which builds can read the others.
type Gate struct {
	File  string
	Path  doc.Path
	Limit int
}

// Fixture is an old save with the result and the notes that migrating it must give.
type Fixture struct {
	Save, Expected, To string
	Notes              []string
}

// Domain is a part of a save with a generation of its own.
type Domain struct {
	Name    string
	Current int
	Steps   []*Step // by From

	generation doc.Path
	header     *regexp.Regexp // in place of generation
	payload    doc.Path
	versions   []string // generation n is spelled versions[n-1]
	missing    *int
	lenient    bool
	files      []string
	keys       [][]string
	children   []child
	checks     []check
	shapes     map[int]*shape.Shape
	declaredAt string
}

type child struct {
	name   string
	domain *Domain
	path   doc.Path
	at     []int
}

// Step takes a domain from one generation to a higher one.
type Step struct {
	Domain   *Domain
	From, To int
	Title    string
	Verified bool // against the game

	run, expect starlark.Callable
	declaredAt  string
}

func (s *Step) String() string {
	return s.Domain.Name + " " + s.Domain.Label(s.From) + " → " + s.Domain.Label(s.To)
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
	return slices.ContainsFunc(p.Domains, func(d *Domain) bool {
		return len(d.checks)+len(d.shapes) > 0 || slices.ContainsFunc(d.Steps, func(s *Step) bool {
			return s.expect != nil
		})
	})
}

// Label spells a generation as the game does.
func (d *Domain) Label(generation int) string {
	if generation >= 1 && generation <= len(d.versions) {
		return d.versions[generation-1]
	}
	return strconv.Itoa(generation)
}

// Generations returns all that the domain knows, in order.
func (d *Domain) Generations() []int {
	known := []int{d.Current}
	for _, s := range d.Steps {
		known = append(known, s.From, s.To)
	}
	slices.Sort(known)
	return slices.Compact(known)
}

// GenerationPath leads from an envelope to its generation. It is empty where a header line holds that.
func (d *Domain) GenerationPath() doc.Path { return d.generation }

// PayloadPath leads from an envelope to what steps see.
func (d *Domain) PayloadPath() doc.Path { return d.payload }

func (d *Domain) stepFrom(generation int) *Step {
	if i, ok := slices.BinarySearchFunc(d.Steps, generation, func(s *Step, g int) int { return s.From - g }); ok {
		return d.Steps[i]
	}
	return nil
}
