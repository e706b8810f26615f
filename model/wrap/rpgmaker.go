package wrap

import (
	"bytes"
	"context"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// narrow undoes RPG Maker MZ's storing of each byte as a code point, as far as data is of that form.
func narrow(data []byte) (raw []byte, used int) {
	raw, used, _ = transform.Bytes(charmap.ISO8859_1.NewEncoder(), data)
	return raw, used
}

// fitsMZ tells MZ from plain zlib, which is soon invalid as UTF-8.
func fitsMZ(head []byte, sniff Sniffer) bool {
	if len(head) < 3 || head[0] != 0x78 {
		return false
	}
	head = bytes.TrimRight(head[:min(len(head), 256)], "\xc2\xc3")
	raw, used := narrow(head)
	return (used == len(head) || used > 32) && len(raw) < used && utf8.Valid(head[:used]) && fitsZlib(raw, sniff)
}

func openMZ(ctx context.Context, in input) (layer, []byte, error) {
	raw, used := narrow(in.data)
	inner, content, err := openZlib(ctx, input{data: raw})
	if err == nil && used < len(in.data) {
		err = Damage(StrayBytes, used)
	}
	if fault, ok := errors.AsType[*DamagedError](err); ok && fault.Cause == CutShort {
		fault.Offset = used
	}
	widen := func(w io.Writer) (io.WriteCloser, error) {
		return transform.NewWriter(w, charmap.ISO8859_1.NewDecoder()), nil
	}
	return layer{label: "RPG Maker MZ", wrap: nest(widen, inner.wrap)}, content, err
}
