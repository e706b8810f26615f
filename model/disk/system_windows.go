package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

var replaceFileW = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReplaceFileW")

// systemPath spells a path for a system call, in the form that has no limit of 260 characters where it needs that.
func systemPath(path string) (*uint16, error) {
	const longestPlain = 247 // for a folder
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if len(absolute) <= longestPlain || strings.HasPrefix(absolute, `\\?\`) {
		return windows.UTF16PtrFromString(path)
	}
	if share, ok := strings.CutPrefix(absolute, `\\`); ok {
		return windows.UTF16PtrFromString(`\\?\UNC\` + share)
	}
	return windows.UTF16PtrFromString(`\\?\` + absolute)
}

// openForReading lets the game rename or delete the file meanwhile, which os.Open does not.
func openForReading(path string) (*os.File, error) {
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := systemPath(path)
	if err != nil {
		return nil, err
	}
	var handle windows.Handle
	err = retry(shared, func() (err error) {
		handle, err = windows.CreateFile(name, windows.GENERIC_READ, sharing, nil, windows.OPEN_EXISTING, 0, 0)
		return err
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// rename tries once. Over a file it uses ReplaceFile, which hands on the ACL, named streams and time of creation.
func rename(from, to string) error {
	source, err := systemPath(from)
	if err != nil {
		return err
	}
	target, err := systemPath(to)
	if err != nil {
		return err
	}
	move := func(flags uint32) error {
		return windows.MoveFileEx(source, target, flags|windows.MOVEFILE_WRITE_THROUGH)
	}
	if !Exists(to) {
		return move(0)
	}
	done, _, err := replaceFileW.Call(uintptr(unsafe.Pointer(target)), uintptr(unsafe.Pointer(source)), 0, 0, 0, 0)
	if done != 0 {
		flush(to)
		return nil
	}
	if busy(err) {
		return err
	}
	if Exists(to) {
		return move(windows.MOVEFILE_REPLACE_EXISTING) // some drives have no ReplaceFile
	}
	// ReplaceFile works in steps, and stopped after it took the old file away.
	if err := retry(busy, func() error { return move(0) }); err != nil {
		return fmt.Errorf("%w (%s)", errDisplaced, err.Error())
	}
	return nil
}

// flush sends a file's new name to the drive, which ReplaceFile cannot be asked to do.
// Its content is there already, so a game that has just opened it is no reason to fail.
func flush(path string) {
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		_ = file.Sync()
		_ = file.Close()
	}
}

func shared(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

// busy includes "access denied", which is how Windows refuses to replace a file
// that is open, or to open one that is being deleted.
func busy(err error) bool {
	return shared(err) || errors.Is(err, windows.ERROR_ACCESS_DENIED) ||
		errors.Is(err, windows.ERROR_UNABLE_TO_REMOVE_REPLACED)
}

func writable(_ string, info fs.FileInfo) bool { return info.Mode()&0o200 != 0 }

// syncDir has nothing to do: rename writes through.
func syncDir(string) error { return nil }
