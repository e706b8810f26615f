// Package disk reads saves, replaces them atomically and keeps their backups.
//
// Whatever fails and whenever, each file is wholly old or wholly new, and if it
// is new its backup exists. [Home.Write] is the one function that replaces a file.
//
// [Read] gives a [Snapshot], which a later write uses to notice that the game has saved meanwhile. Backups and locks
// live in the user's [Home]: a folder for each save, and in it a dated folder with the copy and its [Record].
package disk

import "errors"

// MaxSize is the largest file that is read or written.
const MaxSize = 1 << 30

// The causes that callers tell apart with errors.Is. A missing file is fs.ErrNotExist.
var (
	// ErrNotAFile is a folder, pipe, socket or device where a save was expected.
	ErrNotAFile = errors.New("it is not a plain file")
	// ErrTooLarge is a file over MaxSize.
	ErrTooLarge = errors.New("it is over the limit of 1 GiB")
	// ErrChanged is a file that no longer holds what was opened.
	ErrChanged = errors.New("it changed on disk")
	// ErrLocked is a file that the game or another Savewright is holding.
	ErrLocked = errors.New("another program is using it")
	// ErrReadOnly is a file that is marked read-only, or is one of our backups.
	ErrReadOnly = errors.New("it is read-only")
	// ErrIsSave is an export whose destination holds a save.
	ErrIsSave = errors.New("it is a save, and a report or copy never replaces one")
	// ErrVerify is a file that did not read back as it was written.
	ErrVerify = errors.New("what was written did not read back correctly")
	// ErrNoBackup is a backup id that a save does not have.
	ErrNoBackup = errors.New("there is no such backup")
	// ErrDamagedBackup is a backup that no longer matches its record.
	ErrDamagedBackup = errors.New("the backup is damaged")
)
