package wrap

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/wrap/blob"
)

// lengthForm is one way to write a length before the content.
type lengthForm struct {
	name      string
	width     int // in bytes; 0 for seven bits a byte, as .NET's BinaryWriter writes
	bigEndian bool
}

var lengthForms = []lengthForm{
	{name: "u32le", width: 4},
	{name: "u32be", width: 4, bigEndian: true},
	{name: "u64le", width: 8},
	{name: "u64be", width: 8, bigEndian: true},
	{name: "varint"},
	{name: "u16le", width: 2},
	{name: "u16be", width: 2, bigEndian: true},
}

func lengthModes() (names []string) {
	for _, form := range lengthForms {
		names = append(names, form.name)
	}
	return names
}

// cut returns the length that data states, and what follows it.
func (f lengthForm) cut(data []byte) (length uint64, rest []byte, ok bool) {
	if f.width == 0 {
		length, width := binary.Uvarint(data)
		return length, data[max(width, 0):], width > 0
	}
	if len(data) < f.width {
		return 0, nil, false
	}
	var digits [8]byte
	copy(digits[:], data[:f.width])
	if f.bigEndian {
		slices.Reverse(digits[:f.width])
	}
	return binary.LittleEndian.Uint64(digits[:]), data[f.width:], true
}

func (f lengthForm) spell(length int) ([]byte, error) {
	if f.width == 0 {
		return binary.AppendUvarint(nil, uint64(length)), nil
	}
	if uint64(length)>>(8*f.width) != 0 {
		return nil, fmt.Errorf("%w: a length of %d bytes does not fit its %s prefix", ErrCannotHold, length, f.name)
	}
	digits := binary.LittleEndian.AppendUint64(nil, uint64(length))[:f.width]
	if f.bigEndian {
		slices.Reverse(digits)
	}
	return digits, nil
}

func lengthFormNamed(name string) lengthForm {
	return lengthForms[max(0, slices.Index(lengthModes(), name))]
}

// statedLength returns the form in which data starts with exactly the length of its rest.
func statedLength(data []byte, accepts func(head []byte) bool) (lengthForm, bool) {
	for _, form := range lengthForms {
		length, rest, ok := form.cut(data)
		if ok && length == uint64(len(rest)) && accepts(blob.Head(rest)) {
			return form, true
		}
	}
	return lengthForm{}, false
}

// fitsLength cannot see the end of the data, so it only asks that a sure start follows a length that is not too small.
func fitsLength(head []byte, sniff Sniffer) bool {
	return slices.ContainsFunc(lengthForms, func(form lengthForm) bool {
		length, rest, ok := form.cut(head)
		return ok && length >= uint64(len(rest)) && length <= MaxSize && startsSurely(rest, sniff)
	})
}

func startsSurely(head []byte, sniff Sniffer) bool {
	if startsWith(head, gzipMagic) {
		content, _ := peek(head, readGzip)
		return blob.IsText(content) && len(content) > 0
	}
	return startsWith(head, zstdMagic) || sniff.confidence(head) == Certain
}

// hasLength is true if all of data is a length and its content. A space before JSON is no length.
func hasLength(data []byte, sniff Sniffer) bool {
	form, ok := statedLength(data, func(head []byte) bool {
		return sniff.recognises(head) && (!sniff.startsDocument(data) || sniff.confidence(head) == Certain)
	})
	if ok && form.width == 0 && data[0] < utf8.RuneSelf {
		// One byte is the right length by chance once in a hundred times, so it must be of no use as text.
		return data[0] != '[' && !strings.ContainsRune(blob.Spaces, rune(data[0])) && startsSurely(data[1:], sniff)
	}
	return ok
}

func writeLength(spec Spec) wrapper {
	return whole(func(content []byte) ([]byte, error) {
		length, err := lengthFormNamed(spec.Mode).spell(len(content))
		return slices.Concat(length, content), err
	})
}

func openLength(_ context.Context, in input) (layer, []byte, error) {
	form := lengthFormNamed(in.spec.Mode)
	if in.spec.Mode == "" {
		var ok bool
		form, ok = statedLength(in.data, in.accepts)
		if !ok {
			return layer{}, nil, ErrStackMismatch
		}
	}
	length, rest, ok := form.cut(in.data)
	if !ok || length > MaxSize || !in.accepts(blob.Head(rest)) {
		return layer{}, nil, ErrStackMismatch
	}
	found := layer{spec: Spec{Mode: form.name}, label: "length prefix"}
	found.wrap = writeLength(found.spec)
	if in.spec.Mode == "" && form.width == 2 && in.data[0] == in.data[1] {
		found.spec.Mode = ""
		found.wrap = nest(found.wrap, ofSize(len(rest), "its length reads the same in both byte orders"))
	}
	if length > uint64(len(rest)) {
		return found, rest, Damage(CutShort, len(in.data))
	}
	return found, rest[:length], trailing(in.data, len(in.data)-len(rest)+int(length))
}
