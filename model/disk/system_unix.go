//go:build unix

package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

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

// copyAccess gives file the owner and mode of like. It changes only what
// differs, because FAT and some network drives refuse to change either.
func copyAccess(file *os.File, like fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	have, want := info.Sys().(*syscall.Stat_t), like.Sys().(*syscall.Stat_t)
	if have.Uid != want.Uid || have.Gid != want.Gid {
		// A group that the owner is not in cannot be kept, and the game does not need it.
		if err := file.Chown(int(want.Uid), int(want.Gid)); err != nil && have.Uid != want.Uid {
			return fmt.Errorf("it belongs to another user, who would lose it: %w", err)
		}
	}
	if info.Mode() == like.Mode() {
		return nil
	}
	return file.Chmod(like.Mode())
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
