package wrap

import (
	"bytes"
	"context"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"

	"github.com/savewright/savewright/model/wrap/lzstring"
)

// lzStream decodes the Base64 around an LZ-String stream. Later versions of the
// library end between bytes, so the last digit is completed rather than dropped.
func lzStream(data []byte) base64Text {
	b := readBase64(data, Spec{})
	if before, core, after := margins(data); b.stray < 0 && bytes.HasSuffix(core, []byte("=")) {
		b = readBase64(bytes.Join([][]byte{bytes.TrimRight(core, "="), []byte("AA")}, nil), Spec{})
		b.before, b.after = before, after
	}
	b.noPadding = false
	return b
}

func fitsLZString(head []byte, sniff Sniffer) bool {
	b := readBase64(head[:min(len(head), 128)], Spec{})
	text, used, err := lzstring.Decompress(b.content, MaxSize)
	faulty := errors.Is(err, lzstring.ErrCorrupt) || err == nil && trailing(b.content, used) != nil
	if b.byChance() || len(text) <= 1 {
		return false
	}
	if faulty {
		return len(text) > 16 && sniff.confidence(text) == Certain
	}
	return sniff.confidence(text) >= Likely
}

func openLZString(_ context.Context, in input) (layer, []byte, error) {
	b := lzStream(in.data)
	text, used, err := lzstring.Decompress(b.content, MaxSize/2)
	at := len(b.before) + used*4/3
	switch {
	case errors.Is(err, lzstring.ErrTooLarge):
		err = errTooLarge
	case errors.Is(err, lzstring.ErrCutShort):
		err = Damage(CutShort, at)
	case err != nil:
		err = Damage(Corrupt, at)
	case b.stray >= 0:
		err = Damage(StrayBytes, b.stray)
	case trailing(b.content, used) != nil:
		err = Damage(StrayBytes, at)
	}
	compress := whole(func(text []byte) ([]byte, error) { return lzstring.Compress(text), nil })
	return layer{label: "LZ-String", wrap: nest(b.wrapper(), compress)}, text, err
}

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
