package wrap

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"slices"

	"github.com/pierrec/lz4/v4"
)

const (
	lz4Magic = "\x04\x22\x4d\x18"

	// A chunk is this mark, its packed size, its plain size and a zero, and then one LZ4 block.
	lz4ChunkMagic      = "\xe5\xa1\xed\xfe"
	lz4ChunkHeaderSize = 16
	lz4ChunkSize       = 512 << 10

	lz4MaxRatio = 255
)

func readLZ4(r *bytes.Reader) (io.ReadCloser, error) { return io.NopCloser(lz4.NewReader(r)), nil }

// lz4Frame is the settings in a frame's two descriptor bytes.
type lz4Frame struct{ flags, blockSize byte }

// The bits of lz4Frame.flags.
const (
	lz4ContentChecksum = 1 << 2
	lz4ContentSize     = 1 << 3
	lz4BlockChecksum   = 1 << 4
)

func writeLZ4(Spec) wrapper { return lz4Frame{flags: lz4ContentChecksum}.wrapper() }

func (f lz4Frame) wrapper() wrapper {
	sizes := []lz4.BlockSize{lz4.Block64Kb, lz4.Block256Kb, lz4.Block1Mb, lz4.Block4Mb}
	return whole(func(content []byte) ([]byte, error) {
		options := []lz4.Option{
			lz4.BlockSizeOption(sizes[f.blockSize>>4&3]),
			lz4.ChecksumOption(f.flags&lz4ContentChecksum != 0),
			lz4.BlockChecksumOption(f.flags&lz4BlockChecksum != 0),
		}
		if f.flags&lz4ContentSize != 0 {
			options = append(options, lz4.SizeOption(uint64(len(content))))
		}
		return wrapper(func(w io.Writer) (io.WriteCloser, error) {
			z := lz4.NewWriter(w)
			return z, z.Apply(options...)
		}).apply(content)
	})
}

func openLZ4(ctx context.Context, in input) (layer, []byte, error) {
	var descriptor [2]byte
	copy(descriptor[:], in.data[len(lz4Magic):])
	frame := lz4Frame{flags: descriptor[0], blockSize: descriptor[1]}
	content, err := inflate(ctx, in.data, readLZ4, MaxSize)
	if err == nil && !frame.endsIn(in.data) { // the library takes an end between blocks for the frame's
		err = Damage(CutShort, len(in.data))
	}
	return layer{label: "LZ4", wrap: frame.wrapper()}, content, err
}

// endsIn reports whether data ends with a frame's end mark, and its checksum if it has one.
func (f lz4Frame) endsIn(data []byte) bool {
	if f.flags&lz4ContentChecksum != 0 {
		data = data[:max(0, len(data)-4)]
	}
	return bytes.HasSuffix(data, make([]byte, 4))
}

func packLZ4Block(plain []byte) ([]byte, error) {
	packed := make([]byte, lz4.CompressBlockBound(len(plain)))
	size, err := new(lz4.Compressor).CompressBlock(plain, packed)
	return packed[:size], err
}

// unpackLZ4Block allocates no more than the block could hold.
func unpackLZ4Block(packed []byte, size int) ([]byte, bool) {
	if size > MaxSize || size > lz4MaxRatio*len(packed) {
		return nil, false
	}
	plain := make([]byte, size)
	got, err := lz4.UncompressBlock(packed, plain)
	return plain, err == nil && got == size
}

func writeLZ4Block(Spec) wrapper {
	return whole(func(plain []byte) ([]byte, error) {
		packed, err := packLZ4Block(plain)
		return append(binary.LittleEndian.AppendUint32(nil, uint32(len(plain))), packed...), err
	})
}

// openLZ4Block opens one block after its plain size.
func openLZ4Block(_ context.Context, in input) (layer, []byte, error) {
	if len(in.data) <= 4 {
		return layer{}, nil, ErrStackMismatch
	}
	plain, ok := unpackLZ4Block(in.data[4:], uint32At(in.data, 0))
	if !ok {
		return layer{}, nil, ErrStackMismatch
	}
	return layer{label: "LZ4 block", wrap: writeLZ4Block(in.spec)}, plain, nil
}

func writeLZ4Chunks(Spec) wrapper {
	return whole(func(plain []byte) (out []byte, _ error) {
		for chunk := range slices.Chunk(plain, lz4ChunkSize) {
			packed, err := packLZ4Block(chunk)
			if err != nil {
				return nil, err
			}
			out = append(out, lz4ChunkMagic...)
			for _, field := range []int{len(packed), len(chunk), 0} {
				out = binary.LittleEndian.AppendUint32(out, uint32(field))
			}
			out = append(out, packed...)
		}
		return out, nil
	})
}

func openLZ4Chunks(ctx context.Context, in input) (layer, []byte, error) {
	found := layer{label: "LZ4 chunks", wrap: writeLZ4Chunks(in.spec)}
	var plain []byte
	at := 0
	for startsWith(in.data[at:], lz4ChunkMagic) && ctx.Err() == nil {
		start := at + lz4ChunkHeaderSize
		if start > len(in.data) || uint32At(in.data, at+4) > len(in.data)-start {
			return found, plain, Damage(CutShort, len(in.data))
		}
		end := start + uint32At(in.data, at+4)
		size := uint32At(in.data, at+8)
		if size > MaxSize-len(plain) {
			return found, nil, errTooLarge
		}
		chunk, ok := unpackLZ4Block(in.data[start:end], size)
		if !ok {
			return found, plain, Damage(Corrupt, at)
		}
		plain = append(plain, chunk...)
		at = end
	}
	return found, plain, trailing(in.data, at)
}
