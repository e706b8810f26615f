package failure

import (
	"context"
	"errors"
	"strings"

	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// Class is the class of an error, which decides what to tell the user and the exit code.
type Class uint8

// The classes.
const (
	None      Class = iota
	Cancelled       // by the user
	Usage           // the request itself is wrong
	TooNew
	ToRead    // damaged, locked, unknown or past a limit
	ToMigrate // a missing or failed step, or a faulty profile
	ToWrite
)

// Is reports whether an error of type T is in the chain.
func Is[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

// Classify returns an error's class.
func Classify(err error) Class {
	switch {
	case err == nil:
		return None
	case errors.Is(err, context.Canceled):
		return Cancelled
	case Is[*migrate.TooNewError](err) || errors.Is(err, wrap.ErrTooNew):
		return TooNew
	case Is[*AmbiguousError](err) || Is[*InputError](err) ||
		IsAny(err, library.ErrUnknownProfile, migrate.ErrBadTarget, ErrFolder, disk.ErrNoBackup):
		return Usage
	case Is[*BrokenProfileError](err) || Is[*UnsettledError](err):
		return ToMigrate
	case Is[*migrate.ScriptError](err) || Is[*migrate.MissingStepError](err) || Is[*migrate.GenerationError](err) ||
		errors.Is(err, ErrNoProfile):
		return ToMigrate
	case Is[*disk.WriteError](err) || Is[*BlockedError](err) || Is[*RefusalError](err) ||
		IsAny(err, ErrNotAccepted, ErrStale, ErrIsBackup):
		return ToWrite
	}
	return ToRead
}

// IsAny reports whether one of the targets is in the chain.
func IsAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}

// Info copies an error so that it holds no reference to the text of a save.
type Info struct {
	Class         Class
	Message, Next string
	Unaccepted    bool // only a loss that was not accepted stands in the way
}

// InfoOf returns the copy of an error, or nil.
func InfoOf(err error) *Info {
	if err == nil {
		return nil
	}
	return &Info{
		Class:      Classify(err),
		Message:    strings.Clone(err.Error()),
		Next:       strings.Clone(NextStep(err)),
		Unaccepted: errors.Is(err, ErrNotAccepted),
	}
}

// IsDamaged reports whether a save did not open because of damage, so that a repair may be on offer.
func IsDamaged(err error) bool { return IsAny(err, wrap.ErrDamaged, sqlite.ErrDamaged) }

// NeedsPassword reports whether a save did not open for want of the right password.
func NeedsPassword(err error) bool { return IsAny(err, wrap.ErrPasswordNeeded, wrap.ErrWrongPassword) }
