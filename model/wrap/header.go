package wrap

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/wrap/blob"
)

// maxHeaderLines is as many as a format takes above its own text.
const maxHeaderLines = 16

// packedAfterHeader finds a compressed stream that starts a line, after lines of text.
func packedAfterHeader(data []byte) (start int, kind layerKind, ok bool) {
	head := blob.Head(data)
	for range maxHeaderLines {
		length := bytes.IndexByte(head[start:], '\n')
		if length < 0 || !blob.IsText(head[start:start+length]) || bytes.IndexByte(head[start:start+length], 0) >= 0 {
			break
		}
		start += length + 1
		rest := head[start:]
		switch {
		case startsWith(rest, gzipMagic):
			return start, kindNamed(KindGzip), true
		case startsWith(rest, zstdMagic):
			return start, kindNamed(kindZstd), true
		case startsWith(rest, lz4Magic):
			return start, kindNamed(kindLZ4), true
		case startsWith(rest, "x\x01") || startsWith(rest, "x\x9c") || startsWith(rest, "x\xda"):
			content, _ := peek(rest, readZlib)
			return start, kindNamed(kindZlib), len(content) > 0
		}
	}
	return 0, layerKind{}, false
}

func fitsHeader(data []byte, _ Sniffer) bool {
	_, _, ok := packedAfterHeader(data)
	return ok
}

// openHeader gives the lines and then the unpacked body. That is the text of the same save stored unpacked, so the
// lines are shown, masked and stamped like any other header.
func openHeader(ctx context.Context, in input) (layer, []byte, error) {
	start, kind, _ := packedAfterHeader(in.data)
	header := in.data[:start]
	in.data = in.data[start:]
	packing, body, err := kind.open(ctx, in)
	if fault, ok := errors.AsType[*DamagedError](err); ok && fault.Offset >= 0 {
		fault.Offset += start
	}
	lines := bytes.Count(header, []byte("\n"))
	found := layer{label: "header lines" + separator + packing.label, wrap: afterLines(lines, packing.wrap)}
	if packing.redacted != nil {
		found.redacted = afterLines(lines, packing.redacted)
	}
	return found, slices.Concat(header, body), err
}

// afterLines is the wrapper that leaves the first lines as they are, and packs the rest.
func afterLines(lines int, pack wrapper) wrapper {
	return whole(func(content []byte) ([]byte, error) {
		parts := bytes.SplitAfterN(content, []byte("\n"), lines+1)
		if len(parts) <= lines {
			return nil, fmt.Errorf("%w: it must keep its %d header lines", ErrCannotHold, lines)
		}
		packed, err := pack.apply(parts[lines])
		return slices.Concat(append(parts[:lines], packed)...), err
	})
}
