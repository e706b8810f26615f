package lzstring

import (
	"encoding/binary"
	"math/bits"
)

// Bytes fill from the high bit, while values go low bit first.
type bitReader struct {
	stream []byte
	at     int
}

// read gives zeros past the end.
func (r *bitReader) read(width int) int {
	var window [8]byte
	copy(window[:], r.stream[min(r.at/8, len(r.stream)):])
	value := bits.Reverse64(binary.BigEndian.Uint64(window[:])<<(r.at%8)) & (1<<width - 1)
	r.at += width
	return int(value)
}

// bitWriter holds back a last byte that is not full.
type bitWriter struct {
	stream  []byte
	pending uint64
	at      int
}

func (w *bitWriter) write(value, width int) {
	w.pending |= uint64(value) << (w.at % 8)
	for w.at += width; len(w.stream) < w.at/8; w.pending >>= 8 {
		w.stream = append(w.stream, bits.Reverse8(byte(w.pending)))
	}
}
