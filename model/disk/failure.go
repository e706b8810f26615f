package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// errDisplaced is a replacement that Windows left half done.
var errDisplaced = errors.New("the system took the old file away, and would not put the new one in its place")

// WriteError is every error of Write. It says how far the write got.
type WriteError struct {
	Path     string   // the file that the failure concerns
	Replaced []string // the files that already hold their new content; usually none
	Err      error
}

func (e *WriteError) Unwrap() error { return e.Err }

// ChangedNothing reports whether every file is still as it was.
func (e *WriteError) ChangedNothing() bool {
	return len(e.Replaced) == 0 && !errors.Is(e.Err, errDisplaced)
}

func (e *WriteError) Error() string {
	cause := strings.TrimSuffix(e.Err.Error(), ".")
	if errors.Is(e.Err, errDisplaced) {
		return fmt.Sprintf("the write stopped at %s: %s. Restore its backup", e.Path, cause)
	}
	if len(e.Replaced) > 0 {
		return fmt.Sprintf("the write stopped at %s: %s. Already replaced, with any old content backed up: %s. "+
			"Check the result, or restore those backups", e.Path, cause, strings.Join(e.Replaced, ", "))
	}
	return fmt.Sprintf("cannot write %s: %s. Nothing was changed%s", e.Path, cause, advice(e.Err))
}

func advice(err error) string {
	var system *fs.PathError
	switch {
	case errors.Is(err, context.Canceled):
		return ""
	case errors.Is(err, ErrChanged):
		return ". Open it again, or save under another name"
	case errors.Is(err, ErrLocked):
		return ". Close the game or the other program, then try again"
	case errors.Is(err, ErrReadOnly), errors.Is(err, fs.ErrPermission):
		return ". Save somewhere else, or make the file and its folder writable"
	case errors.Is(err, ErrIsSave), errors.Is(err, ErrNotAFile):
		return ". Choose another name"
	case errors.As(err, &system):
		return ". Check the drive and its free space, then try again"
	}
	return ""
}
