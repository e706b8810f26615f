package disk

import (
	"bytes"
	"testing"

	"golang.org/x/sys/unix"
)

// guestMayRead is the ACL user::rw-, user:1234:r--, group::---, mask::r--, other::---, as Linux stores it.
var guestMayRead = []byte("\x02\x00\x00\x00" +
	"\x01\x00\x06\x00\xff\xff\xff\xff" +
	"\x02\x00\x04\x00\xd2\x04\x00\x00" +
	"\x04\x00\x00\x00\xff\xff\xff\xff" +
	"\x10\x00\x04\x00\xff\xff\xff\xff" +
	"\x20\x00\x00\x00\xff\xff\xff\xff")

func (w world) setAttribute(path, name string, value []byte) {
	if err := unix.Setxattr(path, name, value, 0); err != nil {
		w.Skipf("this file system does not take %s: %v", name, err)
	}
}

func attribute(path, name string) []byte {
	value, _ := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) })
	return value
}

func TestExtendedAttributesAreKept(t *testing.T) {
	for name, value := range map[string][]byte{"user.comment": []byte("before the boss"), accessList: guestMayRead} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			opened := w.put("slot.save", "old")
			w.setAttribute(opened.Path, name, value)
			w.write(edit(opened, "new"))
			if got := attribute(opened.Path, name); !bytes.Equal(got, value) {
				t.Errorf("it is %q, want %q", got, value)
			}
		})
	}
}

func TestAWriteDoesNotWidenAccess(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	w.setAttribute(w.dir, "system.posix_acl_default", guestMayRead)
	w.write(edit(opened, "new"))
	if got := attribute(opened.Path, accessList); got != nil {
		t.Errorf("the save gained its folder's ACL: %q", got)
	}
}
