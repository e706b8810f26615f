package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/wrap"
)

// The exit codes are a contract with scripts.
const (
	exitDone = iota
	exitFindings
	exitUsage
	exitTooNew
	exitUnreadable
	exitNotMigrated
	exitNotWritten
	exitCrashed     = 70
	exitInterrupted = 130
)

// exitWith ends a command that has already said all that there is to say.
type exitWith int

func (e exitWith) Error() string { return fmt.Sprintf("exit %d", int(e)) }

func exitCode(err error) int {
	if code, ok := errors.AsType[exitWith](err); ok {
		return int(code)
	}
	return exitFor(failure.Classify(err))
}

func exitFor(class failure.Class) int {
	return [...]int{
		failure.None:      exitDone,
		failure.Cancelled: exitInterrupted,
		failure.Usage:     exitUsage,
		failure.TooNew:    exitTooNew,
		failure.ToRead:    exitUnreadable,
		failure.ToMigrate: exitNotMigrated,
		failure.ToWrite:   exitNotWritten,
	}[class]
}

func usage(format string, args ...any) error {
	return failure.Inputf(format, args...)
}

// errorJSON is an error as JSON output gives it.
type errorJSON struct {
	Message string `json:"message"`
	Next    string `json:"next,omitempty"`
	Exit    int    `json:"exit"`
}

func describeFailure(err error) *errorJSON {
	if _, quiet := errors.AsType[exitWith](err); err == nil || quiet {
		return nil
	}
	return &errorJSON{Message: err.Error(), Next: nextStep(err), Exit: exitCode(err)}
}

// nextStep is editor.NextStep in the command line's own terms.
func nextStep(err error) string {
	damaged, _ := errors.AsType[*failure.DamagedError](err)
	_, ambiguous := errors.AsType[*failure.AmbiguousError](err)
	_, missingParent := errors.AsType[*editor.MissingParentError](err)
	_, brokenProfile := errors.AsType[*failure.BrokenProfileError](err)
	switch {
	case errors.Is(err, failure.ErrNotAccepted):
		return "Nothing was written. Read the notes marked \"must be accepted\", then run again with --accept-loss."
	case errors.Is(err, failure.ErrNoProfile):
		return "Nothing was written. Name one with --profile, or make one with: savewright-cli profile new FILE"
	case errors.Is(err, wrap.ErrPasswordNeeded):
		return "Set SAVEWRIGHT_PASSWORD, or run this in a terminal to be asked."
	case ambiguous:
		return "Name it with --profile."
	case missingParent:
		return "Nothing was written. To make it, add --create."
	case brokenProfile:
		return "Nothing was written. Correct or remove that profile, or name one with --profile, which may be none."
	case damaged != nil && damaged.Path != "" && len(disk.GameBackups(damaged.Path)) > 0:
		backup := disk.GameBackups(damaged.Path)[0]
		return "The file is untouched, and the game has a backup, " + backup +
			". See the choices with: savewright-cli repair --dry-run FILE"
	case damaged != nil:
		return "The file is untouched. See what can be recovered with: savewright-cli repair --dry-run FILE"
	}
	return failure.NextStep(err)
}

// finish prints the error, if any, and returns the exit code.
func (s *session) finish(err error) int {
	f := describeFailure(err)
	if f != nil && s.asJSON && !s.emitted {
		s.emit(struct {
			Error *errorJSON `json:"error"`
		}{f})
	}
	if flushErr := s.out.Flush(); flushErr != nil && err == nil {
		fmt.Fprintln(os.Stderr, "savewright-cli: writing the output:", flushErr)
		return exitNotWritten
	}
	if f == nil {
		return exitCode(err)
	}
	fmt.Fprintln(os.Stderr, "savewright-cli:", printable(f.Message))
	if damaged, ok := errors.AsType[*failure.DamagedError](err); ok && damaged.Diagnosis.Excerpt != "" {
		fmt.Fprintln(os.Stderr, "   ", printable(damaged.Diagnosis.Excerpt))
	}
	if f.Next != "" {
		fmt.Fprintln(os.Stderr, printable(f.Next))
	}
	return f.Exit
}
