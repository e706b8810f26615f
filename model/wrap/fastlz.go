package wrap

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const (
	fastLZMinBlock    = 16 // Godot pads a shorter block with zeros
	fastLZMaxLiterals = 32
	fastLZMaxDistance = 1 << 13
	fastLZMaxMatch    = 264
)

var errFastLZ = errors.New("a FastLZ match starts before the block")

// fastLZReader decodes FastLZ level 1, an instruction at a time.
type fastLZReader struct {
	source *bytes.Reader
	out    []byte
	sent   int
}

func readFastLZ(r *bytes.Reader) (io.ReadCloser, error) {
	return io.NopCloser(&fastLZReader{source: r}), nil
}

func (r *fastLZReader) Read(p []byte) (int, error) {
	var err error
	for err == nil && len(r.out)-r.sent < len(p) {
		err = r.step()
	}
	n := copy(p, r.out[r.sent:])
	r.sent += n
	if r.sent > 8*fastLZMaxDistance {
		drop := r.sent - fastLZMaxDistance
		r.out = slices.Delete(r.out, 0, drop)
		r.sent = r.sent - drop
	}
	return n, err
}

func (r *fastLZReader) step() error {
	control, err := r.source.ReadByte()
	if err != nil {
		return err
	}
	if control < fastLZMaxLiterals {
		var literals [fastLZMaxLiterals]byte
		if n, _ := r.source.Read(literals[:control+1]); n <= int(control) {
			return io.ErrUnexpectedEOF
		}
		r.out = append(r.out, literals[:control+1]...)
		return nil
	}
	size := int(control>>5) + 2
	if control>>5 == 7 {
		more, _ := r.source.ReadByte() // the next read fails too
		size += int(more)
	}
	low, err := r.source.ReadByte()
	if err != nil {
		return io.ErrUnexpectedEOF
	}
	from := len(r.out) - int(control&31)<<8 - int(low) - 1
	if from < 0 {
		return errFastLZ
	}
	for i := range size {
		r.out = append(r.out, r.out[from+i])
	}
	return nil
}

func compressFastLZ(block []byte) (out []byte) {
	block = slices.Concat(block, make([]byte, max(0, fastLZMinBlock-len(block))))
	literals := func(text []byte) {
		for run := range slices.Chunk(text, fastLZMaxLiterals) {
			out = append(append(out, byte(len(run)-1)), run...)
		}
	}
	seen := map[[3]byte]int{}
	pending := 0
	// A block ends in literals, as the reference decoder expects.
	for at, last := 0, len(block)-4; at+3 <= last; {
		key := [3]byte(block[at:])
		from, ok := seen[key]
		seen[key] = at
		if !ok || at-from > fastLZMaxDistance {
			at++
			continue
		}
		size := 3
		distance := at - from - 1
		for size < fastLZMaxMatch && at+size < last && block[from+size] == block[at+size] {
			size++
		}
		literals(block[pending:at])
		out = append(out, byte(min(size-2, 7)<<5|distance>>8))
		if size >= 9 {
			out = append(out, byte(size-9))
		}
		out = append(out, byte(distance))
		at += size
		pending = at
	}
	literals(block[pending:])
	return out
}
