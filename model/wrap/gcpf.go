package wrap

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	gcpfMagic      = "GCPF"
	gcpfHeaderSize = 16
)

// gcpfMode is one of the compressions of a Godot compressed file.
type gcpfMode struct {
	name     string
	read     decompressor
	compress func(block []byte) ([]byte, error)
}

// gcpfModes is indexed by the header's mode number.
func gcpfModes() []gcpfMode {
	var encoder *zstd.Encoder
	return []gcpfMode{
		{"FastLZ", readFastLZ, func(block []byte) ([]byte, error) { return compressFastLZ(block), nil }},
		{"deflate", readZlib, reusing(zlib.NewWriter)},
		{"zstd", readZstd, func(block []byte) (_ []byte, err error) {
			if encoder == nil {
				encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
				if err != nil {
					return nil, err
				}
			}
			return encoder.EncodeAll(block, nil), nil
		}},
		{"gzip", readGzip, reusing(gzip.NewWriter)},
		{"brotli", readBrotli, reusing(brotli.NewWriter)},
	}
}

// reusing compresses every block with one writer, since making one costs far more than a block of 4 KB.
func reusing[W interface {
	io.WriteCloser
	Reset(io.Writer)
}](newWriter func(io.Writer) W) func(block []byte) ([]byte, error) {
	writer := sync.OnceValue(func() W { return newWriter(nil) })
	return func(block []byte) ([]byte, error) {
		var packed bytes.Buffer
		writer().Reset(&packed)
		_, err := writer().Write(block)
		err = errors.Join(err, writer().Close())
		return packed.Bytes(), err
	}
}

func openGCPF(ctx context.Context, in input) (layer, []byte, error) {
	found := layer{label: "Godot compressed"}
	if len(in.data) < gcpfHeaderSize {
		return found, nil, Damage(CutShort, len(in.data))
	}
	mode := uint32At(in.data, 4)
	blockSize := uint32At(in.data, 8)
	total := uint32At(in.data, 12)
	switch {
	case total > MaxSize || blockSize > MaxSize:
		return found, nil, errTooLarge
	case mode >= len(gcpfModes()) || blockSize == 0:
		return found, nil, Corruption(4, "its header names no valid compression and block size")
	}
	found.label = fmt.Sprintf("Godot compressed (%s)", gcpfModes()[mode].name)
	found.wrap = whole(func(plain []byte) ([]byte, error) { return writeGCPF(plain, mode, blockSize) })
	plain, err := readGCPF(ctx, in.data, gcpfModes()[mode].read, blockSize, total)
	return found, plain, err
}

func uint32At(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }

// readGCPF takes the header's total on trust only as far as it is likely.
func readGCPF(ctx context.Context, data []byte, read decompressor, blockSize, total int) (plain []byte, err error) {
	blocks := total/blockSize + 1
	at := gcpfHeaderSize + 4*blocks
	if at > len(data) {
		return nil, Damage(CutShort, len(data))
	}
	plain = make([]byte, 0, min(total, 16*len(data)))
	for i := range blocks {
		end := at + uint32At(data, gcpfHeaderSize+4*i)
		if want := min(blockSize, total-len(plain)); want > 0 {
			block, err := inflate(ctx, data[at:min(end, len(data))], read, max(want, fastLZMinBlock))
			plain = append(plain, block[:min(want, len(block))]...)
			switch {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case end <= len(data) && (err != nil || len(block) < want), errors.Is(err, ErrLimit):
				return plain, Damage(Corrupt, at)
			}
		}
		at = end
		if at > len(data) {
			return plain, Damage(CutShort, len(data))
		}
	}
	if !bytes.HasPrefix(data[at:], []byte(gcpfMagic)) {
		return plain, Damage(CutShort, at)
	}
	return plain, trailing(data, at+len(gcpfMagic))
}

func writeGCPF(plain []byte, mode, blockSize int) ([]byte, error) {
	out := []byte(gcpfMagic)
	for _, field := range []int{mode, blockSize, len(plain)} {
		out = binary.LittleEndian.AppendUint32(out, uint32(field))
	}
	if len(plain) > 0 && len(plain)%blockSize == 0 {
		// Godot 3 misreads a file that fills its last block. Another block size avoids that and leaves the text alone.
		return writeGCPF(plain, mode, blockSize+1)
	}
	compress := gcpfModes()[mode].compress
	var blocks []byte
	for block := range slices.Chunk(plain, blockSize) {
		packed, err := compress(block)
		if err != nil {
			return nil, err
		}
		out = binary.LittleEndian.AppendUint32(out, uint32(len(packed)))
		blocks = append(blocks, packed...)
	}
	return slices.Concat(out, blocks, []byte(gcpfMagic)), nil
}
