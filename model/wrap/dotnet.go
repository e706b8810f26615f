package wrap

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
	"strings"
)

// dotNetHeader starts a BinaryFormatter stream whose only record is a string. The string's length follows.
const dotNetHeader = "\x00\x01\x00\x00\x00\xff\xff\xff\xff\x01\x00\x00\x00\x00\x00\x00\x00\x06\x01\x00\x00\x00"

const dotNetEnd = "\x0b"

// isLoneDotNetString is false if another stream follows the string's, since the file is then a document.
func isLoneDotNetString(data []byte, _ Sniffer) bool {
	const streamMark = 9 // bytes, with which every stream starts
	if !startsWith(data, dotNetHeader) {
		return false
	}
	size, width := binary.Uvarint(data[len(dotNetHeader):])
	rest := data[len(dotNetHeader)+max(width, 0):]
	return size > uint64(len(rest)) || !startsWith(rest[size:], dotNetEnd+dotNetHeader[:streamMark])
}

func writeDotNetString(Spec) wrapper {
	return whole(func(text []byte) ([]byte, error) {
		head := binary.AppendUvarint([]byte(dotNetHeader), uint64(len(text)))
		return slices.Concat(head, text, []byte(dotNetEnd)), nil
	})
}

func openDotNetString(_ context.Context, in input) (layer, []byte, error) {
	found := layer{label: ".NET string", wrap: writeDotNetString(in.spec)}
	size, width := binary.Uvarint(in.data[len(dotNetHeader):])
	if width <= 0 {
		return found, nil, Damage(CutShort, len(in.data))
	}
	start := len(dotNetHeader) + width
	if size >= uint64(len(in.data)-start) {
		return found, in.data[start:], Damage(CutShort, len(in.data))
	}
	end := start + int(size)
	if !startsWith(in.data[end:], dotNetEnd) {
		text := bytes.TrimSuffix(in.data[start:], []byte(dotNetEnd))
		return found, text, Corruption(len(dotNetHeader), "its length is not that of its text")
	}
	return found, in.data[start:end], trailing(in.data, end+len(dotNetEnd))
}

// withLiveLength replaces a prefix and a suffix that spell out this frame, since they would keep an old length.
func withLiveLength(stack []Spec) []Spec {
	if len(stack) < 2 || stack[0].Kind != KindPrefix || stack[1].Kind != kindSuffix || stack[1].Text != dotNetEnd {
		return stack
	}
	length, isFrame := strings.CutPrefix(stack[0].Text, dotNetHeader)
	if _, width := binary.Uvarint([]byte(length)); !isFrame || width != len(length) {
		return stack
	}
	return append([]Spec{{Kind: kindDotNetString}}, stack[2:]...)
}
