package editor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/repair"
	"github.com/savewright/savewright/model/wrap"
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

// DamagedError is a save that does not load. Workspace.Rescue offers the ways to mend it.
type DamagedError struct {
	Path      string
	Diagnosis *repair.Diagnosis
	cause     error
}

func (e *DamagedError) Error() string {
	if place := e.Diagnosis.Place(); place != "" {
		return "damaged: " + strings.TrimSuffix(e.Diagnosis.Message, ".") + " (" + place + ")."
	}
	return "damaged: " + e.Diagnosis.Message
}

func (e *DamagedError) Unwrap() error { return e.cause }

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
type BlockedError struct{ Problems []migrate.Problem }

func (e *BlockedError) Error() string {
	first := e.Problems[0]
	text := fmt.Sprintf("the write is blocked by an error at %s: %s", first.Path, first.Message)
	if len(e.Problems) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(e.Problems)-1)
	}
	return text
}

// Failure is the class of an error, which decides what to tell the user and the exit code.
type Failure uint8

// The classes.
const (
	NoFailure       Failure = iota
	FailedCancelled         // by the user
	FailedUsage             // the request itself is wrong
	FailedTooNew
	FailedToRead    // damaged, locked, unknown or past a limit
	FailedToMigrate // a missing or failed step, or a faulty profile
	FailedToWrite
)

func is[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

// Classify returns an error's class.
func Classify(err error) Failure {
	switch {
	case err == nil:
		return NoFailure
	case errors.Is(err, context.Canceled):
		return FailedCancelled
	case is[*migrate.TooNewError](err) || errors.Is(err, wrap.ErrTooNew):
		return FailedTooNew
	case is[*AmbiguousError](err) || is[*InputError](err) || isAny(err, ErrUnknownProfile, migrate.ErrBadTarget, ErrFolder, disk.ErrNoBackup):
		return FailedUsage
	case is[*BrokenProfileError](err) || is[*UnsettledError](err):
		return FailedToMigrate
	case is[*migrate.ScriptError](err) || is[*migrate.MissingStepError](err) || is[*migrate.GenerationError](err) || errors.Is(err, ErrNoProfile):
		return FailedToMigrate
	case is[*disk.WriteError](err) || is[*BlockedError](err) || is[*refusal](err) || isAny(err, ErrNotAccepted, ErrStale, ErrIsBackup):
		return FailedToWrite
	}
	return FailedToRead
}

func isAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}

// refusal marks any other reason for which a write does not go ahead.
type refusal struct{ error }

func (r *refusal) Unwrap() error { return r.error }

// gameError is a save that does not open, though its game is known.
type gameError struct {
	error
	profile *migrate.Profile
}

func (e *gameError) Unwrap() error { return e.error }

func refusedBy(p *migrate.Profile, err error) error {
	if err == nil {
		return nil
	}
	return &gameError{err, p}
}

// InputError is a path, value or edit that cannot be used as given.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// NextStep says what a user can do about an error, or nothing if its message already does.
func NextStep(err error) string {
	script, _ := errors.AsType[*migrate.ScriptError](err)
	switch {
	case Classify(err) == FailedTooNew:
		return "It comes from a newer build of the game, so it is left untouched. Use a profile that knows that build."
	case is[*BrokenProfileError](err):
		return "Nothing was written. Correct or remove that profile, or choose one for this save, which may be none."
	case is[*UnsettledError](err):
		return "Nothing was written. Correct the fix, so that the check passes after it."
	case is[*migrate.MissingStepError](err):
		return "Nothing was written. Add the step to the profile, or choose a target before the gap."
	case is[*migrate.GenerationError](err):
		return "Nothing was written. Correct the generation by hand, or choose another profile."
	case script != nil && len(script.Path) == 0:
		return "Nothing was written. Correct that line of the profile."
	case script != nil:
		return "Nothing was written. Correct that value in the save, or that line of the profile."
	case is[*DamagedError](err):
		return "The file is untouched. Repair shows what can be recovered."
	case is[*BlockedError](err):
		return "Nothing was written. " + errorsAdvice(err)
	case is[*disk.WriteError](err): // it says that the save is safe, and what to do
	case errors.Is(err, disk.ErrChanged):
		return "Nothing was overwritten. Close the game, then reload the save or write to another file."
	case errors.Is(err, disk.ErrLocked):
		return "Close the game, or wait for the other program, and try again."
	}
	return ""
}

func errorsAdvice(err error) string {
	blocked, _ := errors.AsType[*BlockedError](err)
	return blocked.Problems[0].Advice
}
