package archive

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// A tar is made of blocks. These are the places in a header block.
const (
	blockSize  = 512
	sizeAt     = 124
	checksumAt = 148
	typeAt     = 156
	magicAt    = 257
)

// isTar also asks for the zero that ends the magic, so that text which mentions it there is not taken for one.
func isTar(head []byte) bool {
	return len(head) >= blockSize && slices.ContainsFunc([]string{"ustar\x00", "ustar  \x00"}, func(magic string) bool {
		return bytes.HasPrefix(head[magicAt:], []byte(magic))
	})
}

func isTarGzip(head []byte) bool {
	if !bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		return false
	}
	r, err := gzip.NewReader(bytes.NewReader(head[:min(len(head), SniffSize)]))
	if err != nil {
		return false
	}
	first := make([]byte, blockSize)
	n, _ := io.ReadFull(r, first) // the head may end anywhere
	return isTar(first[:n])
}

type tarPacking struct {
	data   []byte       // without the gzip
	gzip   *gzip.Header // nil if there is none
	starts []int        // of each member's data
	sizes  []int
}

// tarSource keeps what is read through it, and stops at a cancel or past the limit.
type tarSource struct {
	ctx  context.Context
	from io.Reader
	kept bytes.Buffer
}

func (s *tarSource) Read(p []byte) (int, error) {
	const headers = 4 * blockSize * MaxMembers
	if s.kept.Len() > MaxSize+headers {
		return 0, errTooLarge
	}
	n, err := s.from.Read(p)
	s.kept.Write(p[:n])
	if err == nil {
		err = s.ctx.Err()
	}
	return n, err
}

func openTar(ctx context.Context, data []byte, gzipped bool) ([]Member, packing, error) {
	t := new(tarPacking)
	source := &tarSource{ctx: ctx, from: bytes.NewReader(data)}
	if gzipped {
		unpacked, err := gzip.NewReader(source.from)
		if err != nil {
			return nil, nil, err
		}
		t.gzip = new(unpacked.Header)
		source.from = unpacked
	}
	members, err := t.list(source)
	if err != nil {
		return nil, nil, err
	}
	_, err = io.Copy(io.Discard, source) // for the padding, and gzip's checksum
	t.data = source.kept.Bytes()
	return members, t, err
}

// list refuses a member that is too large by its header, before it is unpacked.
func (t *tarPacking) list(source *tarSource) (members []Member, _ error) {
	reader := tar.NewReader(source)
	var total int64
	for range MaxMembers + 1 {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return members, nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return nil, err
		}
		total += min(header.Size, MaxSize+1)
		if total > MaxSize {
			return nil, errTooLarge
		}
		if isPlain(header) {
			members = append(members, Member{Name: header.Name, Size: header.Size, Modified: header.ModTime})
			t.starts = append(t.starts, source.kept.Len())
			t.sizes = append(t.sizes, int(header.Size))
		}
	}
	return nil, errTooMany
}

// isPlain leaves out links, folders and sparse files, whose data is not their content.
func isPlain(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return false
		}
	}
	return header.Typeflag == tar.TypeReg
}

func (t *tarPacking) read(member int) ([]byte, error) {
	return slices.Clip(t.data[t.starts[member]:][:t.sizes[member]]), nil
}

func padded(size int) int { return (size + blockSize - 1) / blockSize * blockSize }

func (t *tarPacking) write(w io.Writer, replaced map[int][]byte) error {
	var splices []splice
	for member, content := range replaced {
		header := t.starts[member] - blockSize
		entry := make([]byte, blockSize+padded(len(content)))
		copy(entry, t.data[header:][:blockSize])
		setSize(entry[:blockSize], len(content))
		copy(entry[blockSize:], content)
		length := min(blockSize+padded(t.sizes[member]), len(t.data)-header)
		splices = append(splices, splice{at: header, length: length, with: entry})
	}
	if t.gzip == nil {
		return writeSpliced(w, t.data, splices)
	}
	packer := gzip.NewWriter(w)
	packer.Header = *t.gzip
	if err := writeSpliced(packer, t.data, splices); err != nil {
		return err
	}
	return packer.Close()
}

// setSize also renews the header's checksum, which is the sum of its bytes with spaces in its own place.
func setSize(header []byte, size int) {
	copy(header[sizeAt:], fmt.Sprintf("%011o\x00", size))
	copy(header[checksumAt:typeAt], "        ")
	sum := 0
	for _, b := range header {
		sum += int(b)
	}
	copy(header[checksumAt:], fmt.Sprintf("%06o\x00 ", sum))
}
