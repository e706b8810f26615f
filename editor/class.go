package editor

import (
	"context"
	"errors"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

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

// Mishap copies an error so that it holds no reference to the text of a save.
type Mishap struct {
	Class         Failure
	Message, Next string
	Unaccepted    bool // only a loss that was not accepted stands in the way
}

// detach returns the copy of an error, or nil.
func detach(err error) *Mishap {
	if err == nil {
		return nil
	}
	return &Mishap{Classify(err), strings.Clone(err.Error()), strings.Clone(NextStep(err)), errors.Is(err, ErrNotAccepted)}
}

// IsDamaged reports whether a save did not open because of damage, so that a repair may be on offer.
func IsDamaged(err error) bool { return isAny(err, wrap.ErrDamaged, sqlite.ErrDamaged) }

// NeedsPassword reports whether a save did not open for want of the right password.
func NeedsPassword(err error) bool { return isAny(err, wrap.ErrPasswordNeeded, wrap.ErrWrongPassword) }
