package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sort"
	"time"

	"github.com/klauspost/compress/flate"
)

var errMethod = errors.New("is packed by a method other than Deflate; unpack it, and open the result")

func isZip(head []byte) bool {
	return slices.ContainsFunc([]string{localMark, endMark, descriptorMark + localMark, "PK00" + localMark},
		func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
}

// zipPacking reads through archive/zip. It writes by splicing, since that package's writer rewrites the headers.
type zipPacking struct {
	data    []byte
	layout  zipLayout
	files   []*zip.File // one for each member
	entries []zipEntry  // likewise
}

func openZip(data []byte) ([]Member, packing, error) {
	layout, err := readZipLayout(data)
	if err != nil {
		return nil, nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, err
	}
	if len(reader.File) != len(layout.entries) {
		return nil, nil, errDirectory
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	z := &zipPacking{data: data, layout: layout}
	var members []Member
	var total uint64
	for i, f := range reader.File {
		total += min(f.UncompressedSize64, MaxSize+1)
		if total > MaxSize {
			return nil, nil, errTooLarge
		}
		if f.Mode().IsRegular() {
			members = append(members, zipMember(f))
			z.files = append(z.files, f)
			z.entries = append(z.entries, layout.entries[i])
		}
	}
	return members, z, nil
}

func zipMember(f *zip.File) Member {
	const encrypted = 1
	m := Member{
		Name:      f.Name,
		Size:      int64(f.UncompressedSize64),
		Modified:  f.Modified,
		Encrypted: f.Flags&encrypted != 0,
	}
	if m.Modified.Year() < 1980 { // a date of zero
		m.Modified = time.Time{}
	}
	return m
}

func (z *zipPacking) read(member int) ([]byte, error) {
	f := z.files[member]
	r, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errMethod
	}
	if err != nil {
		return nil, err
	}
	defer r.Close()
	content := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	_, err = content.ReadFrom(r) // it fails at the first byte past the declared size
	return content.Bytes(), err
}

func (z *zipPacking) write(w io.Writer, replaced map[int][]byte) error {
	var contents, fields []splice
	for member, content := range replaced {
		packed := content
		if z.files[member].Method == zip.Deflate {
			packed = deflate(content)
		}
		e := z.entries[member]
		contents = append(contents, splice{at: e.dataStart, length: e.dataLength, with: packed})
		for _, copies := range e.sums {
			fields = copies.crc.set(fields, int(crc32.ChecksumIEEE(content)))
			fields = copies.packedSize.set(fields, len(packed))
			fields = copies.size.set(fields, len(content))
		}
	}
	slices.SortFunc(contents, inOrder)
	shifts := make([]int, len(contents)+1) // of what follows the first so many contents
	for i, s := range contents {
		shifts[i+1] = shifts[i] + s.growth()
	}
	for _, p := range z.layout.pointers {
		before := sort.Search(len(contents), func(i int) bool { return contents[i].at >= p.target })
		fields = p.set(fields, p.value+shifts[before])
	}
	return writeSpliced(w, z.data, append(contents, fields...))
}

func deflate(content []byte) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression) // the level is valid
	_, _ = w.Write(content)                                    // a bytes.Buffer does not fail
	_ = w.Close()
	return packed.Bytes()
}
