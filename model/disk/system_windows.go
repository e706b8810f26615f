package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// busyWait is how long a virus scanner, an indexer or the game may hold a file.
const busyWait = 2 * time.Second

func openForReading(path string) (file *os.File, err error) {
	err = retry(shared, func() error {
		file, err = os.Open(path)
		return err
	})
	return file, err
}

// rename uses MoveFileEx rather than ReplaceFile, which works in several steps
// and can fail with no file left under the save's name.
func rename(from, to string) error {
	source, err := windows.UTF16PtrFromString(from)
	if err != nil {
		return err
	}
	target, err := windows.UTF16PtrFromString(to)
	if err != nil {
		return err
	}
	return retry(busy, func() error {
		return windows.MoveFileEx(source, target, windows.MOVEFILE_REPLACE_EXISTING|windows.MOVEFILE_WRITE_THROUGH)
	})
}

func retry(passing func(error) bool, try func() error) error {
	for deadline := time.Now().Add(busyWait); ; time.Sleep(20 * time.Millisecond) {
		err := try()
		if !passing(err) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%w (%s)", ErrLocked, err.Error())
		}
	}
}

func shared(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

// busy includes "access denied", which is how Windows refuses to replace a file
// that is open, or to open one that is being deleted.
func busy(err error) bool { return shared(err) || errors.Is(err, windows.ERROR_ACCESS_DENIED) }

func writable(_ string, info fs.FileInfo) bool { return info.Mode()&0o200 != 0 }

// copyAccess has nothing to do: the new file inherits its folder's access rules.
func copyAccess(*os.File, fs.FileInfo) error { return nil }

// syncDir has nothing to do: rename writes through.
func syncDir(string) error { return nil }
