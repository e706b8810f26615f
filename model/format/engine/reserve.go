package engine

import (
	"context"

	"github.com/savewright/savewright/model/wrap/blob"
)

// newBuilder has room for the whole of a small file, and for a sample of a large one.
func newBuilder(ctx context.Context, c Codec, src string) *Builder {
	const sampleSize, bytesPerEntry = 1 << 20, 16
	size := min(len(src), sampleSize)
	return &Builder{
		ctx:     ctx,
		src:     src,
		comment: commentMark(c, src),
		text:    make([]byte, 0, size+size/2),
		spans:   make([]span, 0, size/bytesPerEntry),
	}
}

// Reached is for a long value that is given to JSON in parts. It says how far the file has been read, and returns
// the error that Begin would.
func (b *Builder) Reached(offset int) error {
	b.reached = offset
	return b.check()
}

// reserve makes room for the rest of the file, going by what its start has taken. Left to append, the text and the
// spans would be copied many times, and the copies would double the peak memory. See bench/formats.
func (b *Builder) reserve() {
	done := max(b.lastEnd, b.reached, 1)
	scale := float64(len(b.src)) / float64(done)
	if room := roomFor(len(b.text), cap(b.text), scale); room > 0 {
		b.text = append(blob.New(room), b.text...)
	}
	if room := roomFor(len(b.spans), cap(b.spans), scale); room > 0 {
		b.spans = append(make([]span, 0, room), b.spans...)
	}
}

// roomFor returns the new capacity of a slice that is nearly full, or 0: scale times its length, and some to spare.
// Memory that is never written costs nothing.
func roomFor(length, capacity int, scale float64) int {
	const spare, mostScale = 1.4, 128
	if length <= capacity-capacity/8 {
		return 0
	}
	return int(float64(length) * min(max(scale, 1), mostScale) * spare)
}
