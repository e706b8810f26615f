package disk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/cespare/xxhash/v2"
)

// chunkSize keeps a streamed piece in the processor's cache.
const chunkSize = 256 << 10

// Snapshot is what a file held at one moment. It never changes.
type Snapshot struct {
	Path string // as the caller gave it
	// Data is the content, and must not be modified. It is nil in a snapshot
	// from Write, which remembers a checksum in its place.
	Data    []byte
	Size    int64
	ModTime time.Time

	sum uint64 // of the content, when Data is nil
}

// Changed reports whether the file is gone, unreadable or holds other content.
// Times play no part, so after a write the new snapshot says false for our own
// change, and the old snapshot says false once the old content is put back.
// It costs a stat when the size differs, or else one streamed pass.
func (s *Snapshot) Changed() bool {
	_, err := s.compare(context.Background(), s.Path)
	return err != nil
}

// compare returns ErrChanged unless the file at path holds the snapshot's
// content. The info is from before the first byte was compared.
func (s *Snapshot) compare(ctx context.Context, path string) (fs.FileInfo, error) {
	file, info, err := openPlain(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errGone
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.Size() != s.Size {
		return nil, ErrChanged
	}
	if s.Data == nil {
		sum, err := checksum(ctx, file, s.Size)
		if err == nil && sum != s.sum {
			err = ErrChanged
		}
		return info, err
	}
	rest := remainder(s.Data)
	err = stream(ctx, &rest, file, s.Size)
	if err == nil && len(rest) > 0 {
		err = ErrChanged
	}
	return info, err
}

var errGone = fmt.Errorf("%w: it was deleted or moved", ErrChanged)

// remainder is a writer that accepts only its own bytes, in order.
type remainder []byte

func (r *remainder) Write(p []byte) (int, error) {
	rest, ok := bytes.CutPrefix(*r, p)
	if !ok {
		return 0, ErrChanged
	}
	*r = rest
	return len(p), nil
}

// Sum returns the checksum of the content, as records hold it.
func (s *Snapshot) Sum() string { return FormatSum(s.checksum()) }

func (s *Snapshot) checksum() uint64 {
	if s.Data == nil {
		return s.sum
	}
	return xxhash.Sum64(s.Data)
}

// fingerprint takes a snapshot without keeping the content.
func fingerprint(ctx context.Context, path string) (*Snapshot, error) {
	file, info, err := openPlain(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum, err := checksum(ctx, file, info.Size())
	return &Snapshot{Path: path, Size: info.Size(), ModTime: info.ModTime(), sum: sum}, err
}

func checksum(ctx context.Context, r io.Reader, size int64) (uint64, error) {
	hash := xxhash.New()
	err := stream(ctx, hash, r, size)
	return hash.Sum64(), err
}

// stream copies r, of about the given size, to w until it ends or ctx does.
func stream(ctx context.Context, w io.Writer, r io.Reader, size int64) error {
	_, err := io.CopyBuffer(w, cancellable{ctx: ctx, reader: r}, make([]byte, min(size+1, chunkSize)))
	return err
}

type cancellable struct {
	ctx    context.Context
	reader io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.reader.Read(p)
}
