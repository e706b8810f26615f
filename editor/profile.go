package editor

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
)

// choose applies the profile that claims the save, and decides from what is on disk whether it may be changed.
func (st *state) choose(ctx context.Context, profiles []*migrate.Profile) (err error) {
	st.game = nil
	st.gameErr = nil
	st.candidates = nil
	st.locked = cmp.Or(st.opened.TooNew, st.opened.ReadOnly)
	st.target = migrate.Target{}
	if len(profiles) > 1 {
		st.candidates = profiles
		st.gameErr = &failure.AmbiguousError{Profiles: profiles}
		st.locked = st.gameErr
	} else if len(profiles) == 1 {
		st.store = store.WithChecksums(st.store, profiles[0])
		st.game = new(migrate.Game)
		*st.game, st.gameErr = st.store.Game(profiles[0], st.name, st.onDisk)
		st.target, err = st.game.ParseTarget(st.opener.Target)
		if err != nil {
			return err
		}
	}
	st.suggested = nil
	if len(profiles) == 0 {
		st.suggested = st.opener.Suggest(ctx, st.name, st.onDisk)
	}
	if st.locked == nil {
		st.locked = st.opener.BrokenProfile(ctx, profiles)
	}
	if st.game != nil && st.locked == nil && !st.history[st.current].Document.SameBytes(st.onDisk) {
		if err := st.game.Plan(ctx, st.onDisk, st.target).Err; failure.Classify(err) == failure.TooNew {
			st.locked = err
		}
	}
	return nil
}

// SetTarget chooses how far to migrate, by a Target's Name or as ParseTarget reads it.
func (s *Save) SetTarget(ctx context.Context, name string) error {
	return s.change(ctx, func(st *state) (err error) {
		if st.game == nil {
			return failure.ErrNoProfile
		}
		o := *st.opener
		st.opener = &o
		o.Target = name
		st.target, err = st.game.ParseTarget(name)
		return err
	})
}

// UseProfile chooses a profile as Options.Profile does, keeping the edits.
func (s *Save) UseProfile(ctx context.Context, choice string) error {
	return s.change(ctx, func(st *state) error {
		return st.useProfile(ctx, store.Options{
			Profile:  choice,
			Password: st.opener.Password,
			Encoding: st.opener.Encoding,
		})
	})
}

// RefreshProfile takes up the profiles as they are after Library.Reload, keeping the edits and the target.
// If the save's own profile no longer loads, the save keeps the version that did, and the error says why.
func (s *Save) RefreshProfile(ctx context.Context) error {
	return s.change(ctx, func(st *state) error {
		for _, e := range st.opener.Library.Profiles(ctx) {
			if st.game != nil && e.Err != nil && e.Source == st.game.Source {
				return e.Err
			}
		}
		options := st.opener.Options
		err := st.useProfile(ctx, options)
		options.Target = ""
		if errors.Is(err, migrate.ErrBadTarget) {
			return st.useProfile(ctx, options)
		}
		return err
	})
}

func (st *state) useProfile(ctx context.Context, options store.Options) (err error) {
	wrapped := st.game != nil && st.game.Format != nil && options.Profile == ""
	st.opener, err = store.NewOpener(ctx, st.opener.Library, options)
	if err != nil {
		return err
	}
	name, probe := st.store.Probe(st.name, st.onDisk)
	profiles := st.opener.Recognise(ctx, name, probe)
	if len(profiles) == 0 && wrapped { // recognised by its wrappers alone
		profiles = slices.DeleteFunc(slices.Clone(st.opener.Profiles), func(p *migrate.Profile) bool {
			return p.Name != st.game.Name
		})
	}
	isBackup := errors.Is(st.locked, failure.ErrIsBackup)
	err = st.choose(ctx, profiles)
	if isBackup {
		st.locked = failure.ErrIsBackup
	}
	return err
}
