package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// BrokenProfileError refuses to change a save whose profile may be the one that does not load.
// Only that profile could tell whether the save is from a newer build.
type BrokenProfileError struct{ Entry ProfileEntry }

func (e *BrokenProfileError) Error() string {
	const text = "the profile %s does not load, so it cannot be told whether this save is its game's and too new to change: %v"
	return fmt.Sprintf(text, filepath.Base(e.Entry.Source), e.Entry.Err)
}

// brokenProfile returns a *BrokenProfileError if the game was left to be recognised, and a profile that does not load
// may be its own: no other claims the save, or only one that the broken one was to replace.
func (o *opener) brokenProfile(ctx context.Context, claims []*migrate.Profile) error {
	if o.Options.Profile != "" {
		return nil
	}
	for _, entry := range o.Profiles(ctx) {
		replaces := func(p *migrate.Profile) bool { return p.BuiltIn && strings.EqualFold(p.Name, entry.Name) }
		if entry.Err != nil && (len(claims) == 0 || slices.ContainsFunc(claims, replaces)) {
			return &BrokenProfileError{entry}
		}
	}
	return nil
}

// tooNewFor returns the refusal of the first profile that finds a document too new.
func tooNewFor(ctx context.Context, profiles []*migrate.Profile, name string, d doc.Document) error {
	for _, p := range profiles {
		game, err := p.Game(name, d)
		if err != nil {
			continue
		}
		if err := game.Plan(ctx, d, migrate.Target{}).Err; Classify(err) == FailedTooNew {
			return refusedBy(p, err)
		}
	}
	return nil
}

// refuseTooNew refuses to replace a document that a profile finds too new, or that a broken one might.
func (o *opener) refuseTooNew(ctx context.Context, path string, d doc.Document) error {
	profiles := o.recognise(ctx, path, d)
	if err := tooNewFor(ctx, profiles, path, d); err != nil {
		return fmt.Errorf("%s is not replaced: it is %w", filepath.Base(path), err)
	}
	return ctx.Err()
}

// guard is the check on whatever a save-as, a restore or a repair would replace. That may be another game's save,
// so it asks every profile as well as the chosen one.
func (o *opener) guard(ctx context.Context, path string) sqlite.Guard {
	judges := []*opener{o}
	if o.Options.Profile != "" {
		anyGame, _ := o.opener(ctx, Options{Password: o.Password}) // it fails only once ctx is done
		judges = append(judges, anyGame)
	}
	ask := func(question func(judge *opener) error) error {
		for _, judge := range judges {
			if err := question(judge); err != nil {
				return err
			}
		}
		return nil
	}
	return sqlite.Guard{
		Database: func(d doc.Document) error {
			return ask(func(judge *opener) error { return judge.refuseTooNew(ctx, path, d) })
		},
		File: func(data []byte) error {
			if err := ask(func(judge *opener) error { return judge.refuseTooNewFile(ctx, path, data) }); err != nil {
				return err
			}
			return o.refuseUnjudged(ctx, path, data)
		},
	}
}

func (o *opener) refuseTooNewFile(ctx context.Context, path string, data []byte) error {
	if _, _, err := o.gateOf(ctx, path); Classify(err) == FailedTooNew {
		return err
	}
	file, _, err := o.decode(ctx, path, data)
	if errors.Is(err, wrap.ErrTooNew) {
		return err
	}
	if file != nil {
		return o.refuseTooNew(ctx, path, file.Doc)
	}
	return o.refuseTooNewRemains(ctx, path, data, err)
}

// refuseUnjudged refuses to replace a file that only a broken profile could judge.
func (o *opener) refuseUnjudged(ctx context.Context, path string, data []byte) error {
	if len(data) == 0 || o.brokenProfile(ctx, nil) == nil {
		return nil
	}
	_, claims, _ := o.decode(ctx, path, data) // what does not open, no profile claims
	return o.brokenProfile(ctx, claims)
}
