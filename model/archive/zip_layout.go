package archive

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
)

// The marks that start a zip's records. The offsets below are those of PKWARE's APPNOTE.
const (
	localMark      = "PK\x03\x04"
	descriptorMark = "PK\x07\x08"
	centralMark    = "PK\x01\x02"
	end64Mark      = "PK\x06\x06"
	locatorMark    = "PK\x06\x07"
	endMark        = "PK\x05\x06"
)

var errDirectory = errors.New("its directory does not match its members")

// zipLayout is where a zip stores each number that an edit may change.
type zipLayout struct {
	entries  []zipEntry // in the order of the directory
	pointers []pointer
}

type zipEntry struct {
	start, end            int // from its local header to its descriptor, if it has one
	dataStart, dataLength int
	sums                  []sums // the directory's, the local header's and the descriptor's
}

type sums struct{ crc, packedSize, size field }

// field is a little-endian number in the file. The zero field is one that is not there.
type field struct{ at, width, value int }

// set adds the splice that gives the field a value.
func (f field) set(splices []splice, value int) []splice {
	if f.width == 0 || f.value == value {
		return splices
	}
	encoded := binary.LittleEndian.AppendUint64(nil, uint64(value))
	return append(splices, splice{at: f.at, length: f.width, with: encoded[:f.width]})
}

// pointer is a field that holds the offset of a record. The two differ if something was put before the archive.
type pointer struct {
	field
	target int
}

// zipBytes reads fields. One that lies outside the file, or is too large for any zip that we open, is -1.
type zipBytes []byte

func (z zipBytes) field(at, width int) field {
	if at < 0 || at+width > len(z) {
		return field{value: -1}
	}
	var padded [8]byte
	copy(padded[:], z[at:at+width])
	value := binary.LittleEndian.Uint64(padded[:])
	if value > math.MaxInt64/4 {
		return field{value: -1}
	}
	return field{at: at, width: width, value: int(value)}
}

func (z zipBytes) has(at int, mark string) bool {
	return at >= 0 && at <= len(z) && bytes.HasPrefix(z[at:], []byte(mark))
}

// widen follows each field that is all ones into the Zip64 block among the extra fields, which has them in this order.
func (z zipBytes) widen(extra, length int, fields ...*field) {
	const zip64 = 1
	for at := extra; at+4 <= min(extra+length, len(z)); at += 4 + z.field(at+2, 2).value {
		if z.field(at, 2).value != zip64 {
			continue
		}
		next := at + 4
		for _, f := range fields {
			if f.value == math.MaxUint32 {
				*f = z.field(next, 8)
				next += 8
			}
		}
		return
	}
}

func readZipLayout(z zipBytes) (zipLayout, error) {
	var layout zipLayout
	at, base, err := layout.readEnd(z)
	if err != nil {
		return layout, err
	}
	directory := at
	for z.has(at, centralMark) && at+46 <= len(z) {
		if len(layout.entries) == MaxMembers {
			return layout, errTooMany
		}
		central := sums{crc: z.field(at+16, 4), packedSize: z.field(at+20, 4), size: z.field(at+24, 4)}
		offset := z.field(at+42, 4)
		extra := at + 46 + z.field(at+28, 2).value
		extraLength := z.field(at+30, 2).value
		z.widen(extra, extraLength, &central.size, &central.packedSize, &offset)
		entry, err := readEntry(z, base+offset.value, central)
		if err != nil {
			return layout, err
		}
		layout.entries = append(layout.entries, entry)
		layout.pointers = append(layout.pointers, pointer{field: offset, target: entry.start})
		at = extra + extraLength + z.field(at+32, 2).value
	}
	return layout, layout.checkOverlaps(directory)
}

// readEnd returns where the directory starts, and what the offsets count from.
func (l *zipLayout) readEnd(z zipBytes) (directory, base int, err error) {
	const endSize, locatorSize, longestComment = 22, 20, math.MaxUint16
	tail := max(0, len(z)-endSize-longestComment)
	found := bytes.LastIndex(z[tail:max(tail, len(z)-endSize+len(endMark))], []byte(endMark))
	if found < 0 {
		return 0, 0, io.ErrUnexpectedEOF
	}
	end := tail + found
	size := z.field(end+12, 4)
	offset := z.field(end+16, 4)
	offsets := []field{offset}
	if z.has(end-locatorSize, locatorMark) {
		locator := z.field(end-locatorSize+8, 8)
		end = locator.value
		if !z.has(end, end64Mark) {
			return 0, 0, errDirectory
		}
		l.pointers = append(l.pointers, pointer{field: locator, target: end})
		size = z.field(end+40, 8)
		offset = z.field(end+48, 8)
		offsets = append(offsets, offset)
	}
	directory = end - size.value
	for _, f := range offsets {
		if f.value != math.MaxUint32 {
			l.pointers = append(l.pointers, pointer{field: f, target: directory})
		}
	}
	return directory, directory - offset.value, nil
}

// readEntry reads a member's local header and descriptor.
func readEntry(z zipBytes, start int, central sums) (zipEntry, error) {
	const hasDescriptor = 8
	if !z.has(start, localMark) || start+30 > len(z) || central.packedSize.value < 0 {
		return zipEntry{}, errDirectory
	}
	local := sums{crc: z.field(start+14, 4), packedSize: z.field(start+18, 4), size: z.field(start+22, 4)}
	extra := start + 30 + z.field(start+26, 2).value
	extraLength := z.field(start+28, 2).value
	z.widen(extra, extraLength, &local.size, &local.packedSize)
	e := zipEntry{start: start, dataStart: extra + extraLength, dataLength: central.packedSize.value}
	e.end = e.dataStart + e.dataLength
	e.sums = []sums{central, local}
	if z.field(start+6, 2).value&hasDescriptor == 0 {
		return e, nil
	}
	// With a descriptor, the local header may have zeros, which stay.
	for _, f := range []*field{&e.sums[1].crc, &e.sums[1].packedSize, &e.sums[1].size} {
		if f.value == 0 {
			*f = field{}
		}
	}
	descriptor := readDescriptor(z, e.end, central)
	if descriptor.size.width > 0 {
		e.sums = append(e.sums, descriptor)
		e.end = descriptor.size.at + descriptor.size.width
	}
	return e, nil
}

// readDescriptor tells its forms apart by which has the directory's sizes. It is empty if none has.
func readDescriptor(z zipBytes, at int, central sums) sums {
	if z.has(at, descriptorMark) {
		at += len(descriptorMark)
	}
	for _, width := range []int{8, 4} {
		found := sums{crc: z.field(at, 4), packedSize: z.field(at+4, width), size: z.field(at+4+width, width)}
		if found.packedSize.value == central.packedSize.value && found.size.value == central.size.value {
			return found
		}
	}
	return sums{}
}

// checkOverlaps refuses members that share bytes, since an edit to one would change the other.
func (l *zipLayout) checkOverlaps(directory int) error {
	byStart := func(a, b zipEntry) int { return cmp.Compare(a.start, b.start) }
	end := 0
	for _, e := range slices.SortedFunc(slices.Values(l.entries), byStart) {
		if e.start < end {
			return errDirectory
		}
		end = e.end
	}
	if end > directory {
		return errDirectory
	}
	return nil
}
