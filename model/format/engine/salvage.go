package engine

import (
	"context"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
)

// Closer is a Codec whose damaged files can be salvaged up to their last whole entry.
// Its Read must not End a value that may have been cut, such as a number at the very end.
type Closer interface {
	Codec
	// Close returns what ends a text that stops right after an entry. Open has the offset at which each entry starts
	// that has not ended there, the root first.
	Close(kept string, open []int) string
}

// salvage returns a damaged text up to its last whole entry, properly ended. It is false if there is none.
func salvage(c Closer, text string) (codec.Salvaged, bool) {
	b := newBuilder(context.Background(), c, text)
	if _, err := c.Read(text, b); err == nil || b.lastDepth == 0 || b.lastDepth > len(b.open) {
		return codec.Salvaged{}, false
	}
	open := make([]int, b.lastDepth)
	for i := range open {
		open[i] = int(b.spans[b.open[i].span].start)
	}
	kept := text[:b.lastEnd]
	whole := kept + c.Close(kept, open)
	f, err := Open(context.Background(), c, whole)
	if err != nil {
		return codec.Salvaged{}, false
	}
	return codec.Salvaged{Text: whole, Last: f.pathTo(len(kept))}, true
}

// pathTo returns the path of the entry that ends at an offset. A section has no end of its own, so that is its last
// one.
func (f *File) pathTo(end int) (path doc.Path) {
	f.descend(func(e *Entry) bool {
		at := f.spans[e.Old.span]
		if int(at.start) >= end || int(at.end) < end {
			return false
		}
		path = append(path, e.steps()...)
		return true
	})
	return path
}
