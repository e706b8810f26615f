package batch

import (
	"bytes"
	"os"
	"time"

	"github.com/savewright/savewright/model/disk"
)

// candidate is a file, or a bundle's folder, that may be a save.
type candidate struct {
	path    string
	name    string   // from the folder that the whole batch is in
	parts   []string // a bundle's files
	size    int64
	modTime time.Time
	named   bool      // by the user, not found in a folder
	alone   bool      // it is the only path that the user named
	err     error     // it could not be looked at
	in      *archived // nil unless it is one of several saves in an archive
}

func (c candidate) files() []string {
	if c.parts != nil {
		return c.parts
	}
	return []string{c.path}
}

// measure sets the size and time from the disk. A file that is gone counts for nothing; opening it reports that.
func (c *candidate) measure() {
	if c.in != nil {
		return
	}
	c.size = 0
	c.modTime = time.Time{}
	for _, file := range c.files() {
		info, err := os.Stat(file)
		if err != nil {
			continue
		}
		c.size += info.Size()
		if info.ModTime().After(c.modTime) {
			c.modTime = info.ModTime()
		}
	}
}

func (c candidate) head() []byte {
	const size = 512
	files := c.files()
	last := files[len(files)-1]
	if c.in != nil {
		return c.in.open.Head(last, size)
	}
	head, _ := disk.Head(last, size) // opening it reports the error
	return head
}

// packedRatio is how much a wrapped file is taken to grow when it is unwrapped.
const packedRatio = 64

// weight estimates the size of a save's text.
func (c candidate) weight() int64 {
	if !bytes.Contains(c.head(), []byte(`":`)) {
		return c.size * packedRatio
	}
	return c.size
}
