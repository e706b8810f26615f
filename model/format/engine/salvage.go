package engine

import "context"

// Closer is a Codec whose damaged files can be salvaged up to their last whole entry.
// Its Read must not End a value that may have been cut, such as a number at the very end.
type Closer interface {
	Codec
	// Close returns what ends a text that stops right after an entry. Open has the offset at which each entry starts
	// that has not ended there, the root first.
	Close(kept string, open []int) string
}

// wholeEntries returns a damaged text up to its last whole entry, properly ended. It is false if there is none.
func wholeEntries(c Closer, text string) (string, bool) {
	b := newBuilder(context.Background(), text)
	if _, err := c.Read(text, b); err == nil || b.lastDepth == 0 || b.lastDepth > len(b.open) {
		return "", false
	}
	open := make([]int, b.lastDepth)
	for i := range open {
		open[i] = int(b.spans[b.open[i].span].start)
	}
	kept := text[:b.lastEnd]
	return kept + c.Close(kept, open), true
}
