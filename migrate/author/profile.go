package author

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
)

// Game is what a new profile is made from, besides saves.
type Game struct {
	Title   string
	Name    string      // of the profile and its file; by default made from the title
	Format  []wrap.Spec // from wrap.File.Stack
	Domains []Domain    // the root domain first; by default GuessVersion's, if it has one
}

// ProfileName returns the name that the profile gets. Its file is that with ".star".
func (g Game) ProfileName() string {
	return cmp.Or(g.Name, slug(g.Title, "-"), "my-game")
}

var plainName = lazy.Regexp(`^[\pL\pN][\pL\pN._-]*$`)

// NewProfile returns a profile that recognises saves like these. It has no steps, and so names no current generation:
// the game migrates its own saves, and those of a later build stay editable.
func NewProfile(g Game, saves ...doc.Document) (string, error) {
	if len(saves) == 0 {
		return "", errors.New("a profile is made from at least one save")
	}
	if !plainName().MatchString(g.ProfileName()) {
		return "", fmt.Errorf("%q cannot name a profile; use letters, digits and dashes", g.Name)
	}
	domains, err := g.domains(saves)
	if err != nil {
		return "", err
	}
	recognition, recogniser, err := recogniser(saves, domains)
	if err != nil {
		return "", err
	}
	arguments := []string{
		"name = " + quote(g.ProfileName()),
		"title = " + quote(cmp.Or(g.Title, g.ProfileName())),
	}
	arguments = append(arguments, recognition...)
	if len(g.Format) > 0 {
		arguments = append(arguments, "format = "+enclose("[", each(g.Format, layer), "]"))
	}
	parts := []string{recogniser, block("profile(", arguments, ")")}
	for i := range domains {
		parts = append(parts, declareDomain(domains, i))
	}
	return strings.Join(parts, "\n\n") + "\n", nil
}

// domains returns the game's domains, each with a name of its own.
func (g Game) domains(saves []doc.Document) ([]Domain, error) {
	if len(g.Domains) == 0 {
		if root, found := GuessVersion(saves[len(saves)-1]); found {
			return []Domain{root}, nil
		}
	}
	var domains []Domain
	for i, d := range g.Domains {
		switch {
		case (i == 0) != (len(d.At) == 0):
			return nil, errors.New(
				"the first domain is the whole save's, and the others lie inside it; pick the save's own version " +
					"field first",
			)
		case slices.ContainsFunc(domains, func(other Domain) bool { return slices.Equal(other.At, d.At) }):
			continue
		case d.generations(saves...) == nil:
			return nil, notAVersion(d.At.Join(d.Field...))
		}
		d.Name = unused(cmp.Or(d.Name, "Part"), func(name string) bool {
			return slices.ContainsFunc(domains, func(other Domain) bool { return other.Name == name })
		})
		domains = append(domains, d)
	}
	for i := range domains {
		if parent := parentOf(domains, i); parent >= 0 && !domains[parent].inside().Contains(domains[i].At) {
			domains[parent].Payload = nil
		}
	}
	return domains, nil
}

func unused(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprint(name, "_", n)
	}
	return free
}

// inside leads from the document's root to the domain's payloads.
func (d Domain) inside() doc.Path { return d.At.Join(d.Payload...) }

// parentOf returns the index of the nearest domain around one, or -1.
func parentOf(domains []Domain, i int) int {
	parent := -1
	for j, d := range domains {
		if len(d.At) < len(domains[i].At) && d.At.Contains(domains[i].At) &&
			(parent < 0 || len(d.At) > len(domains[parent].At)) {
			parent = j
		}
	}
	return parent
}

func declareDomain(domains []Domain, i int) string {
	d := domains[i]
	arguments := []string{quote(d.Name), "generation = " + quotePath(d.Field)}
	if d.Header != "" {
		arguments[1] = "generation = header(" + quote(d.Header) + ")"
	}
	if len(d.Payload) > 0 {
		arguments = append(arguments, "payload = "+quotePath(d.Payload))
	}
	var children []string
	for j, child := range domains {
		if parentOf(domains, j) == i {
			children = append(
				children, fmt.Sprintf("child(%s, %s)", quote(child.Name), quotePath(child.At[len(d.inside()):])),
			)
		}
	}
	if children != nil {
		arguments = append(arguments, "children = "+enclose("[", children, "]"))
	}
	return block("domain(", append(arguments, "steps = []"), ")")
}

func layer(s wrap.Spec) string {
	arguments := []string{quote(s.Kind)}
	add := func(given bool, name, value string) {
		if given {
			arguments = append(arguments, name+" = "+value)
		}
	}
	add(s.Text != "", "text", syntax.Quote(s.Text, !utf8.ValidString(s.Text)))
	add(
		s.Pairs != nil,
		"pairs",
		enclose("[", each(s.Pairs, func(p [2]string) string { return enclose("(", each(p[:], quote), ")") }), "]"),
	)
	add(s.Key != nil, "key", syntax.Quote(string(s.Key), true))
	add(s.Mode != "", "mode", quote(s.Mode))
	add(s.IV != nil, "iv", syntax.Quote(string(s.IV), true))
	add(s.NoPadding, "no_padding", "True")
	add(s.URLSafe, "url_safe", "True")
	add(s.Password != "", "password", quote(s.Password))
	return "layer(" + strings.Join(arguments, ", ") + ")"
}

// OnlySuggests reports whether NewProfile found too little in the saves to recognise their game by.
func OnlySuggests(source string) bool { return strings.Contains(source, "resembles = resembles,") }

// OnlySuggested is the remark on such a profile.
const OnlySuggested = "Other games' saves have these keys too, so the profile is suggested but never " +
	"applied unasked. " +
	"Choose it by name, or give it a recognise function."
