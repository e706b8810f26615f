package wrap

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/savewright/savewright/model/wrap/blob"
	"github.com/savewright/savewright/model/wrap/lzstring"
)

// The alphabets of LZ-String, beside modeURI.
const (
	modeBase64 = "base64"
	modeUTF16  = "utf-16"
)

// lzText is an LZ-String stream as one file spells it. The embedded text's content is the stream.
type lzText struct {
	base64Text
	mode string // empty if the text fits the alphabets for Base64 and for URIs alike
}

// readLZText finds the alphabet unless mode names it.
func readLZText(data []byte, mode string) lzText {
	before, core, after := margins(data)
	if first, _ := utf8.DecodeRune(core); mode == modeUTF16 || mode == "" && first >= utf8.RuneSelf {
		return readLZWide(data)
	}
	hasDash := bytes.IndexByte(core, '-') >= 0
	switch {
	case mode != "":
	case bytes.ContainsAny(core, "/="):
		mode = modeBase64
	case hasDash || len(core)%4 != 0:
		mode = modeURI
	}
	if mode == modeURI {
		core = bytes.ReplaceAll(core, []byte("-"), []byte("/"))
	}
	text := lzText{base64Text: readBase64(slices.Concat([]byte(before), core, []byte(after)), Spec{}), mode: mode}
	if text.stray < 0 && (mode == modeURI || bytes.HasSuffix(core, []byte("="))) {
		// Later versions of the library end between bytes, so the last digit is completed rather than dropped.
		digits := bytes.TrimRight(core, "=")
		text.content = readBase64(slices.Concat(digits, []byte("AA")), Spec{}).content
		if mode == modeURI {
			text.content = text.content[:min(len(text.content), (countDigits(digits)*6+7)/8)]
		}
	}
	return text
}

func countDigits(text []byte) int {
	return len(text) - bytes.Count(text, []byte("\n")) - bytes.Count(text, []byte("\r"))
}

// compressToUTF16 puts this many bits in each character, above the control characters.
const (
	lzWideBits   = 15
	lzWideOffset = 32
)

func readLZWide(data []byte) lzText {
	rest := bytes.TrimPrefix(data, []byte(blob.BOM))
	core := bytes.TrimRight(rest, "\r\n")
	text := lzText{mode: modeUTF16}
	text.before = string(data[:len(data)-len(rest)])
	text.after = string(rest[len(core):])
	text.stray = -1
	var pending uint32
	held := 0
	for at, r := range blob.String(core) {
		if r < lzWideOffset || r-lzWideOffset >= 1<<lzWideBits {
			text.stray = len(text.before) + at
			break
		}
		pending = pending<<lzWideBits | uint32(r-lzWideOffset)
		for held += lzWideBits; held >= 8; held -= 8 {
			text.content = append(text.content, byte(pending>>(held-8)))
		}
	}
	if held > 0 {
		text.content = append(text.content, byte(pending<<(8-held)))
	}
	return text
}

func spellLZWide(stream []byte) (text []byte) {
	var pending uint32
	held := 0
	for _, b := range append(stream, 0, 0) { // the zeros complete the last character
		pending = pending<<8 | uint32(b)
		held += 8
		if held >= lzWideBits {
			held -= lzWideBits
			text = utf8.AppendRune(text, rune(pending>>held&(1<<lzWideBits-1))+lzWideOffset)
		}
	}
	return append(text, ' ')
}

func (t lzText) wrapper() wrapper {
	digits := t.base64Text
	digits.content = nil // the wrapper outlives the file's bytes
	digits.urlSafe = false
	digits.noPadding = t.mode == modeURI
	switch t.mode {
	case modeUTF16:
		return between(t.before, t.after, whole(func(text []byte) ([]byte, error) {
			return spellLZWide(lzstring.Compress(text)), nil
		}))
	case modeURI:
		return whole(func(text []byte) ([]byte, error) {
			code, err := digits.wrapper().apply(lzstring.Compress(text))
			return bytes.ReplaceAll(code, []byte("/"), []byte("-")), err
		})
	case modeBase64:
		return nest(digits.wrapper(), whole(func(text []byte) ([]byte, error) { return lzstring.Compress(text), nil }))
	}
	return nest(digits.wrapper(), whole(func(text []byte) ([]byte, error) {
		return lzstring.CompressForBothAlphabets(text), nil
	}))
}

func writeLZString(spec Spec) wrapper { return lzText{mode: cmp.Or(spec.Mode, modeBase64)}.wrapper() }

func fitsLZString(head []byte, sniff Sniffer) bool {
	t := readLZText(head[:min(len(head), 128)], "")
	text, used, err := lzstring.Decompress(t.content, MaxSize)
	if t.byChance() || len(text) <= 1 {
		return false
	}
	if errors.Is(err, lzstring.ErrCorrupt) || err == nil && trailing(t.content, used) != nil {
		return len(text) > 16 && sniff.confidence(text) == Certain
	}
	return sniff.confidence(text) >= Likely
}

func openLZString(_ context.Context, in input) (layer, []byte, error) {
	t := readLZText(in.data, in.spec.Mode)
	text, used, err := lzstring.Decompress(t.content, MaxSize/2)
	at := min(len(t.before)+used*4/3, len(in.data))
	found := layer{spec: Spec{Mode: t.mode}, label: "LZ-String", wrap: t.wrapper()}
	switch {
	case errors.Is(err, lzstring.ErrTooLarge):
		return found, nil, errTooLarge
	case errors.Is(err, lzstring.ErrCutShort):
		err = Damage(CutShort, at)
	case err != nil:
		err = Damage(Corrupt, at)
	case t.stray >= 0:
		err = Damage(StrayBytes, t.stray)
	case trailing(t.content, used) != nil:
		err = Damage(StrayBytes, at)
	}
	if err != nil && in.spec.Mode == "" && t.mode != modeUTF16 && !bytes.Contains(in.data, []byte("-")) {
		// The missing padding of a damaged code says nothing about its alphabet.
		t = readLZText(in.data, modeBase64)
		text, _, _ = lzstring.Decompress(t.content, MaxSize/2)
		found.spec.Mode = t.mode
		found.wrap = t.wrapper()
	}
	switch t.mode {
	case modeURI:
		found.label += " for URIs"
	case modeUTF16:
		found.label += " for UTF-16"
	case modeBase64:
		found.spec.Mode = "" // the usual one needs no name
	}
	return found, text, err
}
