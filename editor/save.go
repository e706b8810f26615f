package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Save is one open save.
type Save struct {
	mu   sync.Mutex // held through each change, so that changes happen one at a time
	view atomic.Pointer[View]
}

// state is all that a save is at one moment. A change copies it.
type state struct {
	opener   *store.Opener
	path     string // what is read and written
	name     string // what profiles go by; it differs for a backup
	store    store.Store
	previous store.Store // what our last write replaced
	wrote    *PastWrite  // nil if there was none since the file was read
	onDisk   doc.Document
	opened   *store.Opened
	guess    *versionGuess

	game       *migrate.Game // nil without a profile
	gameErr    error
	target     migrate.Target
	candidates []*migrate.Profile
	suggested  []*migrate.Profile
	locked     error // why it cannot be changed

	history []Revision
	current int
	saved   int // effects after this revision are not on disk yet
}

// Revision is one entry of the undo history, or several gathered into one.
type Revision struct {
	Document doc.Document
	edit     Edit
	Steps    []migrate.Ran
	Effects  []note.Note
	problems []note.Problem
	Target   string     // the name of the one that the steps led to
	overrode []Override // if it was replayed
}

// NewSave makes a save of what an opener has read from path.
func NewSave(ctx context.Context, o *store.Opener, path string, found *store.Opened) (*Save, error) {
	s := new(Save)
	st := state{opener: o, path: path, name: path}
	if err := st.load(ctx, found); err != nil {
		return nil, err
	}
	if err := s.publish(ctx, st); err != nil {
		return nil, err
	}
	return s, nil
}

// NewBackup makes a read-only save of what was read from a backup, which is in file, of the save at path.
func NewBackup(ctx context.Context, o *store.Opener, file, path string, found *store.Opened) (*Save, error) {
	s := new(Save)
	st := state{opener: o, path: file, name: path}
	if err := st.load(ctx, found); err != nil {
		return nil, err
	}
	st.locked = failure.ErrIsBackup
	return s, s.publish(ctx, st)
}

func (st *state) load(ctx context.Context, found *store.Opened) error {
	st.store = found.Store
	st.onDisk = found.Document
	st.opened = found
	st.wrote = nil
	st.history = []Revision{{Document: found.Document}}
	st.current = 0
	st.saved = 0
	st.guess = &versionGuess{document: found.Document}
	return st.choose(ctx, found.Profiles)
}

// choose applies the profile that claims the save, and decides from what is on disk whether it may be changed.
func (st *state) choose(ctx context.Context, profiles []*migrate.Profile) (err error) {
	st.game = nil
	st.gameErr = nil
	st.candidates = nil
	st.locked = st.opened.TooNew
	st.target = migrate.Target{}
	if len(profiles) > 1 {
		st.candidates = profiles
		st.gameErr = &failure.AmbiguousError{Profiles: profiles}
		st.locked = st.gameErr
	} else if len(profiles) == 1 {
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
	if st.game != nil && st.locked == nil && !st.history[st.current].Document.Identical(st.onDisk) {
		if err := st.game.Plan(ctx, st.onDisk, st.target).Err; failure.Classify(err) == failure.TooNew {
			st.locked = err
		}
	}
	return nil
}

func (st *state) document() doc.Document { return st.history[st.current].Document }

// View returns the save as it is now. It never blocks.
func (s *Save) View() *View { return s.view.Load() }

func (s *Save) publish(ctx context.Context, st state) error {
	view := newView(ctx, st)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.view.Store(view)
	return nil
}

// change runs update on a copy of the state, and keeps the copy unless it fails or is cancelled.
func (s *Save) change(ctx context.Context, update func(*state) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	st := s.View().state
	if st.opener == nil { // see Closed
		return st.locked
	}
	if err := update(&st); err != nil {
		return err
	}
	return s.publish(ctx, st)
}

func (st *state) push(r Revision) {
	if !r.Document.Identical(st.document()) {
		st.saved = min(st.saved, st.current)
		st.history = append(slices.Clip(st.history[:st.current+1]), r)
		st.current++
	}
}

// Apply makes an edit, as one entry of the undo history. An edit that changes nothing leaves no entry.
func (s *Save) Apply(ctx context.Context, edit Edit) error {
	return s.change(ctx, func(st *state) error { return st.apply(ctx, edit) })
}

func (st *state) apply(ctx context.Context, edit Edit) error {
	if st.locked != nil {
		return st.locked
	}
	r, err := edit.run(ctx, st, edit.Path)
	if failure.Is[*doc.PathError](err) && failure.Classify(err) == failure.ToRead {
		err = failure.Input(err)
	}
	r.edit = edit
	if err == nil {
		st.push(r)
	}
	return err
}

// Undo goes back one entry, if there is one.
func (s *Save) Undo(ctx context.Context) error {
	return s.change(ctx, func(st *state) error {
		st.current = max(st.current-1, 0)
		return nil
	})
}

// Redo goes forward one entry, if there is one.
func (s *Save) Redo(ctx context.Context) error {
	return s.change(ctx, func(st *state) error {
		st.current = min(st.current+1, len(st.history)-1)
		return nil
	})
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
		return st.useProfile(ctx, store.Options{Profile: choice, Password: st.opener.Password})
	})
}

// RefreshProfile takes up the profiles as they are after Workspace.ReloadProfiles, keeping the edits and the target.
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

func (st *state) title() string {
	if errors.Is(st.locked, failure.ErrIsBackup) {
		return fmt.Sprintf("%s (backup)", filepath.Base(st.name))
	}
	return filepath.Base(st.name)
}

// Closed returns an empty, read-only save, to hold in place of one whose memory should go.
func Closed() *Save {
	s := new(Save)
	closed := errors.New("the save has been closed")
	s.view.Store(&View{
		ReadOnly: closed,
		Err:      closed,
		state:    state{store: store.Empty(), history: make([]Revision, 1), locked: closed},
	})
	return s
}
