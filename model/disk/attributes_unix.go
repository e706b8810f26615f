//go:build unix

package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// accessList is the extended attribute in which Linux keeps a file's ACL.
const accessList = "system.posix_acl_access"

// contentSignatures vouch for a file's content, so they would be false of the new one.
var contentSignatures = []string{"security.ima", "security.evm", "security.capability"}

// OtherLinks counts the other names, or hard links, that a file has. It is 0 for a folder or a missing file.
func OtherLinks(path string) int {
	info, err := requirePlain(os.Stat(path))
	if err != nil {
		return 0
	}
	return max(int(info.Sys().(*syscall.Stat_t).Nlink)-1, 0)
}

// copyAttributes gives file the extended attributes, owner and mode of the file at original.
func copyAttributes(file *os.File, original string) error {
	like, err := os.Stat(original)
	if err != nil {
		return err
	}
	if err := copyExtendedAttributes(file, original); err != nil {
		return err
	}
	return copyOwnerAndMode(file, like)
}

func copyExtendedAttributes(file *os.File, original string) error {
	list, err := readSized(func(buffer []byte) (int, error) { return unix.Listxattr(original, buffer) })
	if notAllowed(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("its extended attributes cannot be read: %w", err)
	}
	// The new file may have inherited an ACL from its folder. Most have none to remove.
	_ = unix.Fremovexattr(int(file.Fd()), accessList)
	for name := range strings.SplitSeq(string(list), "\x00") {
		if name == "" || slices.Contains(contentSignatures, name) {
			continue
		}
		value, err := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(original, name, buffer) })
		if err == nil {
			err = unix.Fsetxattr(int(file.Fd()), name, value, 0)
		}
		if err != nil && !notAllowed(err) {
			return fmt.Errorf("its extended attribute %s cannot be kept: %w", name, err)
		}
	}
	return nil
}

// notAllowed is a drive with no extended attributes, or one attribute that only the system may set.
func notAllowed(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrPermission)
}

// readSized makes a call that gives the size it needs when it has no buffer.
func readSized(call func(buffer []byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	size, err = call(buffer)
	if err != nil {
		return nil, err
	}
	return buffer[:size], nil
}

// copyOwnerAndMode changes only what differs, because FAT and some network drives refuse to change either.
func copyOwnerAndMode(file *os.File, like fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	have := info.Sys().(*syscall.Stat_t)
	want := like.Sys().(*syscall.Stat_t)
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
