//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openForReading does not block, even if a pipe has just taken the file's place.
func openForReading(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
}

func rename(from, to string) error { return os.Rename(from, to) }

func busy(error) bool { return false }

// writable honours a cleared write bit even for root, whom the system would let through.
func writable(path string, info fs.FileInfo) bool {
	return info.Mode()&0o222 != 0 && unix.Access(path, unix.W_OK) == nil
}

func syncDir(path string) error {
	dir, err := system.open(path, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer dir.Close()
	err = system.sync(dir)
	if errors.Is(err, unix.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil // some file systems cannot sync a folder
	}
	return err
}
