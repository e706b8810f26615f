package report

import (
	"context"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// privacy is what a report is to mask.
type privacy struct {
	named    []doc.Path // by the profile or the user, if the save holds them at some generation
	patterns []doc.Path // wherever the steps take those values, or have taken them from
	personal bool       // also what is private in any game's save
	lost     doc.Path   // a private path that may be anywhere, since the steps to it cannot be followed
}

func newPrivacy(ctx context.Context, v *editor.View, options Options, real *editor.Preview) (*privacy, error) {
	versions := versions(v, real)
	for _, path := range options.Redact {
		if !holdsAny(path, versions...) {
			const format = "there is nothing at %s to redact, so nothing was written; check its spelling"
			return nil, failure.Inputf(format, path)
		}
	}
	p := &privacy{personal: !options.KeepPrivate}
	effects := slices.Concat(v.Unsaved().Effects, real.Effects, effectsPastTarget(ctx, v, real))
	add := func(path doc.Path, places ...doc.Path) bool {
		places = note.Spread(effects, places)
		p.patterns = append(p.patterns, places...)
		held := slices.ContainsFunc(places, func(place doc.Path) bool { return holdsAny(place, versions...) })
		if held {
			p.named = append(p.named, path)
		}
		return held
	}
	for _, profile := range privateProfiles(v, options) {
		links := profile.Links()
		// A failed step's source says where it leads, but nothing tells of a missing step or a newer build.
		canFollow := real.Err == nil || real.Failed != nil && !links.Computed || profile != v.Profile
		for _, path := range privatePathsOf(v, profile) {
			elsewhere := slices.DeleteFunc(links.Follow(path)[1:], func(place doc.Path) bool {
				return !holdsAny(place, versions...)
			})
			if !add(path, append(elsewhere, path)...) && !canFollow {
				p.lost = path
			}
		}
	}
	for _, path := range options.Redact {
		add(path, path)
	}
	return p, ctx.Err()
}

// privateProfiles returns the profiles whose private paths are masked: all of them, if several recognise the save.
func privateProfiles(v *editor.View, options Options) []*migrate.Profile {
	profiles := v.Candidates
	if v.Profile != nil {
		profiles = []*migrate.Profile{v.Profile}
	}
	return slices.DeleteFunc(slices.Clone(profiles), func(p *migrate.Profile) bool {
		return options.KeepPrivate || len(p.Private) == 0
	})
}

func privatePathsOf(v *editor.View, profile *migrate.Profile) []doc.Path {
	if profile == v.Profile {
		return v.PrivatePaths()
	}
	game, _ := v.Store().Game(profile, v.Name(), v.Document) // it finds the saves even if not their domains
	return game.PrivatePaths()
}

// effectsPastTarget runs the steps that the target leaves out, since a private path may be of a later generation.
func effectsPastTarget(ctx context.Context, v *editor.View, real *editor.Preview) []note.Note {
	if v.Profile == nil || len(v.Profile.Private) == 0 || real.Err != nil {
		return nil
	}
	return v.Game().Run(ctx, real.Unsealed, migrate.Target{}, migrate.RunOptions{}).Effects()
}

func holdsAny(pattern doc.Path, documents ...doc.Document) bool {
	for _, d := range documents {
		for _, value := range d.Root.Select(pattern) {
			if value.Exists() {
				return true
			}
		}
	}
	return false
}

// versions returns each document of which a report may quote a value.
func versions(v *editor.View, real *editor.Preview) []doc.Document {
	documents := []doc.Document{v.OnDisk, v.Document, real.After}
	for _, w := range v.Writes() {
		documents = append(documents, w.After)
	}
	return slices.CompactFunc(documents, doc.Document.SameBytes)
}
