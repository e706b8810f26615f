// Package failure holds the errors of opening, migrating and writing a save, sorts any error into a Class, and says
// what a user can do next. Both front ends word their messages and exit codes from it.
package failure

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/repair"
)

var (
	// ErrNoProfile refuses to migrate a save whose game is not known.
	ErrNoProfile = errors.New("no profile recognises this file, so there are no steps to migrate it with")
	// ErrFolder is a folder that is not itself one save.
	ErrFolder = errors.New("this folder is not one save")
	// ErrIsBackup refuses to change a backup that was opened for looking at.
	ErrIsBackup = errors.New("a backup is read-only: restore it, or save a copy")
	// ErrNotAccepted refuses a write with a loss that has not been accepted.
	ErrNotAccepted = errors.New("a loss must be accepted before the write")
	// ErrStale refuses a write that was prepared before the latest edit.
	ErrStale = errors.New("the save was edited after this write was previewed; preview it again")
)

// DamagedError is a save that does not load. It carries the work done so far, for backup.NewRescue to go on from.
type DamagedError struct {
	*repair.Damaged
	Path     string
	Snapshot *disk.Snapshot
	Cause    error
}

func (e *DamagedError) Error() string {
	if place := e.Diagnosis.Place(); place != "" {
		return "damaged: " + strings.TrimSuffix(e.Diagnosis.Message, ".") + " (" + place + ")."
	}
	return "damaged: " + e.Diagnosis.Message
}

func (e *DamagedError) Unwrap() error { return e.Cause }

// AmbiguousError is a file that several profiles recognise.
type AmbiguousError struct{ Profiles []*migrate.Profile }

func (e *AmbiguousError) Error() string {
	var names []string
	for _, p := range e.Profiles {
		names = append(names, p.Name)
	}
	return fmt.Sprintf("several profiles recognise this file (%s); choose one", strings.Join(names, ", "))
}

// BlockedError refuses a write that would introduce errors.
type BlockedError struct{ Problems []note.Problem }

func (e *BlockedError) Error() string {
	first := e.Problems[0]
	text := fmt.Sprintf("the write is blocked by an error at %s: %s", first.Path, first.Message)
	if len(e.Problems) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(e.Problems)-1)
	}
	return text
}

// RefusalError marks any other reason for which a write does not go ahead.
type RefusalError struct{ error }

func (r *RefusalError) Unwrap() error { return r.error }

// Refusal makes an error the reason for which a write does not go ahead.
func Refusal(err error) error { return &RefusalError{err} }

// Refusalf is Refusal of fmt.Errorf.
func Refusalf(format string, args ...any) error { return Refusal(fmt.Errorf(format, args...)) }

// GameError is a save that does not open, though its game is known.
type GameError struct {
	error
	Profile *migrate.Profile
}

func (e *GameError) Unwrap() error { return e.error }

// OfGame records with an error, if there is one, whose save it is about.
func OfGame(p *migrate.Profile, err error) error {
	if err == nil {
		return nil
	}
	return &GameError{err, p}
}

// InputError is a path, value or edit that cannot be used as given.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// Input makes an error a fault of the request.
func Input(err error) error { return &InputError{Err: err} }

// Inputf is Input of fmt.Errorf.
func Inputf(format string, args ...any) error { return Input(fmt.Errorf(format, args...)) }

// BrokenProfileError refuses to change a save whose profile may be the one that does not load.
// Only that profile could tell whether the save is from a newer build.
type BrokenProfileError struct{ Entry library.Entry }

func (e *BrokenProfileError) Error() string {
	const text = "the profile %s does not load, so it cannot be told whether this save is its game's and too new to " +
		"change: %v"
	return fmt.Sprintf(text, filepath.Base(e.Entry.Source), e.Entry.Err)
}

// UnsettledError is a fix after which the checks keep finding something to fix.
type UnsettledError struct{ Problem note.Problem }

func (e *UnsettledError) Error() string {
	const text = "the profile's fixes never settle: after each, the checks find more to fix at %s (%s)"
	return fmt.Sprintf(text, e.Problem.Path, e.Problem.Message)
}
