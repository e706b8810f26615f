package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// DiskState is how the file on disk stands to the open save.
type DiskState uint8

// The states.
const (
	DiskSame     DiskState = iota
	DiskChanged            // by the game or another program
	DiskReverted           // what our last write replaced is back, as a cloud sync does
	DiskGone               // deleted, moved or renamed
)

// OnlyCopyIsOpen reports whether the disk no longer holds the open save, so that closing it may lose it.
func (d DiskState) OnlyCopyIsOpen() bool { return d == DiskGone || d == DiskReverted }

// OutsideChangeError refuses a write over a file that something else has changed. It matches disk.ErrChanged.
type OutsideChangeError struct{ State DiskState }

func (e *OutsideChangeError) Error() string { return disk.ErrChanged.Error() }
func (e *OutsideChangeError) Unwrap() error { return disk.ErrChanged }

// DiskState reads the disk. It waits for a write of ours, so that one raises no alarm.
func (s *Save) DiskState(ctx context.Context) DiskState {
	s.mu.Lock()
	defer s.mu.Unlock()
	st := &s.View().state
	switch {
	case !st.store.Changed(ctx) || ctx.Err() != nil:
		return DiskSame
	case st.previous != nil && !st.previous.Changed(ctx):
		return DiskReverted
	}
	_, archived := store.ArchiveAround(s.View().Path)
	if !archived && !disk.Exists(s.View().Path) {
		return DiskGone
	}
	return DiskChanged
}

// Watch calls notify, from another goroutine, each time something else may have written the save, until ctx ends.
// Call it again after a save-as.
func (s *Save) Watch(ctx context.Context, notify func(DiskState)) error {
	return disk.Watch(ctx, s.View().state.store.WatchPaths(), func([]string) { notify(s.DiskState(ctx)) })
}

// Reload reads the file again. With replay, the unsaved edits are made again on it; if one cannot be, nothing
// changes and the error says which. Either way the document as it was stays one Undo away.
func (s *Save) Reload(ctx context.Context, replay bool) error {
	return s.change(ctx, func(st *state) error { return st.reload(ctx, replay) })
}

// ReloadAfter runs a write that replaces the save's file, such as a restore, and then reloads the save. Both happen
// under one lock, so DiskState never takes that write for someone else's.
func (s *Save) ReloadAfter(ctx context.Context, write func() error) error {
	ctx = context.WithoutCancel(ctx) // once the file is written, the save must follow it
	return s.change(ctx, func(st *state) error {
		if err := write(); err != nil {
			return err
		}
		return st.reload(ctx, false)
	})
}

func (st *state) reload(ctx context.Context, replay bool) error {
	found, err := st.opener.Read(ctx, st.path)
	if err != nil {
		return err
	}
	old := *st
	if err := st.load(ctx, found); err != nil {
		return err
	}
	if st.locked == nil {
		st.locked = newView(ctx, *st).ReadOnly
	}
	st.history = append(slices.Clip(old.history[:old.current+1]), Revision{
		Document: found.Document,
		edit:     Edit{Label: "Reload"},
	})
	st.current = old.current + 1
	st.saved = old.current + 1
	st.previous = nil
	for i := old.saved + 1; replay && i <= old.current; i++ {
		if err := st.replay(ctx, old.history[i].edit, old.history[i-1].Document); err != nil {
			return fmt.Errorf(
				"your edits are kept as they were, since %q cannot be made on the new file: %w",
				old.history[i].edit.Label,
				err,
			)
		}
	}
	return nil
}

// replay makes an edit again, following its value to wherever the game has moved it in its lists.
func (st *state) replay(ctx context.Context, e Edit, madeOn doc.Document) error {
	if e.run == nil {
		return errors.New("it was not made in this window")
	}
	last := -1
	for i, segment := range e.Path {
		if segment.IsWildcard() || !madeOn.Get(e.Path[:i+1]).Exists() {
			break
		}
		if madeOn.Get(e.Path[:i]).Opened().Kind() == doc.Array {
			last = i
		}
	}
	if last >= 0 {
		chain, err := diff.Compare(st.document().Root, madeOn.Root, diff.Options{}).Chain(ctx, e.Path[:last+1])
		if err != nil {
			return err
		}
		if len(chain) == 0 || len(chain[len(chain)-1].BeforePath()) != last+1 {
			return failure.Inputf("%s is no longer there", e.Path[:last+1])
		}
		e.Path = chain[len(chain)-1].BeforePath().Join(e.Path[last+1:]...)
	}
	theirs := st.document()
	at := st.current
	if err := st.apply(ctx, e); err != nil || st.current == at {
		return err
	}
	var err error
	r := &st.history[st.current]
	if r.Steps == nil && r.Effects == nil { // a step or a fix works from the game's values
		r.overrode, err = overrides(ctx, madeOn, theirs, r.Document)
	}
	return err
}

// Override is a value that the game changed, and that a replayed edit then replaced or deleted.
type Override struct {
	Path   doc.Path
	Theirs doc.Value
}

// overrides finds the values that changed both from base to theirs and from theirs to ours.
func overrides(ctx context.Context, base, theirs, ours doc.Document) (found []Override, err error) {
	played := Diff(base, theirs, nil)
	walkErr := Diff(theirs, ours, nil).Changes(ctx, func(n *diff.Node) bool {
		if n.Kind != diff.Changed && n.Kind != diff.Removed {
			return true
		}
		var chain []*diff.Node
		chain, err = played.Chain(ctx, n.BeforePath())
		if len(chain) > 0 {
			if last := chain[len(chain)-1]; !last.Before.Exists() || !doc.Equal(last.Before, last.After) {
				found = append(found, Override{n.BeforePath(), n.Before})
			}
		}
		return err == nil
	})
	return found, errors.Join(err, walkErr)
}

// Overridden returns the game's changes that the unsaved edits took the place of when they were replayed.
func (v *View) Overridden() (all []Override) {
	for _, r := range v.state.sinceSaved() {
		all = append(all, r.overrode...)
	}
	return all
}
