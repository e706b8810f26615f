package wrap

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

var (
	// jsonStart is the opening of an object, an array or a string holding one, perhaps cut short.
	jsonStart = lazy.Regexp(`^(?:\{|"(?:\\[nrt]| )*[{\[]|\[\s*(?:$|[-\d\[\]{"'“/\x00]|(?:true|false|null|NaN|nan|Infinity|inf)\b))`)
	// clearJSON is an opening that other text and random bytes hardly ever have.
	clearJSON = lazy.Regexp(`^[\s\[{]*[\[{]\s*"`)
	// comments may stand before the JSON, where the document keeps them.
	comments = lazy.Regexp(`^(?:\s+|//[^\n]*\n|/\*(?s:.*?)\*/)*`)
)

const maxHeaderLines = 16

// findJSON returns where the header lines end and where the JSON starts.
func findJSON(text string) (headerEnd, start int, ok bool) {
	head := text[:min(len(text), 16*headSize)]
	at := len(head) - len(strings.TrimPrefix(head, bom))
	for line := 0; line <= maxHeaderLines; line++ {
		start = at + len(comments().FindString(head[at:]))
		if jsonStart().MatchString(head[start:]) {
			return at, start, true
		}
		length := strings.IndexByte(head[start:], '\n')
		if length < 0 || !isHeaderLine(head[start:start+length]) {
			break
		}
		at = start + length + 1
	}
	return 0, 0, false
}

// isHeaderLine is false for a piece of JSON and for a line that is partly zero-filled.
func isHeaderLine(line string) bool {
	return isText(asBytes(line)) && !strings.Contains(line, `":`) && !strings.Contains(line, "\x00\x00")
}

// startsAsText reports whether data starts as one of the texts that become a document.
func startsAsText(data []byte) bool {
	if isPrefs(asString(data)) || isReg(asString(data)) {
		return true
	}
	_, start, ok := findJSON(asString(data))
	if !ok || startsPacked(data) {
		return false
	}
	opening := data[start:min(len(data), start+64)]
	intact, _, _ := bytes.Cut(opening[:zeroRun(opening)], make([]byte, 8))
	if isText(intact) || clearJSON().Match(opening) && !isNoise(data) {
		return true
	}
	// Strings in a legacy code page look like noise, but noise does not parse.
	head := asString(headOf(data[start:]))
	_, end, err := doc.ParseValue(head, 0)
	if syntax, failed := errors.AsType[*doc.SyntaxError](err); failed {
		return syntax.Problem == doc.UnexpectedEnd && strings.Contains(head, `":`)
	}
	return doc.SkipSpace(head, end) == len(head)
}

// startsPacked knows gzip, zstd and zlib, also as RPG Maker MZ stores it. Their bytes can pass for header lines.
func startsPacked(data []byte) bool {
	return slices.ContainsFunc([]string{gzipMagic, zstdMagic, "x\x01", "x^", "x\x9c", "x\xda", "x\u009c", "x\u00da"}, func(magic string) bool {
		return startsWith(magic)(data)
	})
}

// isText allows a few odd bytes, such as a cut character or a raw control in a string.
func isText(data []byte) bool {
	odd := 0
	for _, r := range asString(data) {
		if r == utf8.RuneError || r < ' ' && !strings.ContainsRune(spaces, r) {
			odd++
		}
	}
	return odd*12 <= len(data)
}

// isNoise reports whether data starts as evenly spread as cipher text.
func isNoise(data []byte) bool {
	head := headOf(data)
	var counts [256]int
	distinct, most := 0, 0
	for _, c := range head {
		if counts[c]++; counts[c] == 1 {
			distinct++
		}
		most = max(most, counts[c])
	}
	n := float64(len(head))
	return len(head) >= 32 && !isText(head) && most <= 8+len(head)/64 && float64(distinct) >= 0.65*256*(1-math.Exp(-n/256))
}

// recogniseLayer returns the kind of data's outermost layer.
func recogniseLayer(data []byte) (layerKind, bool) {
	head := headOf(data)
	intact := head[:zeroRun(head)]
	for _, k := range layerKinds() {
		if !k.byName && (k.fits(head) || len(intact) < len(head) && k.fits(intact)) {
			return k, true
		}
	}
	return layerKind{}, false
}

// recognised reports whether head starts a document or a known layer.
func recognised(head []byte) bool {
	if len(head) == 0 {
		return false
	}
	if startsAsText(head) {
		return true
	}
	_, ok := recogniseLayer(head)
	return ok
}

// zeroRun returns where data's zero-filled end or first zero-filled hole starts, else its length.
func zeroRun(data []byte) int {
	data = bytes.TrimRight(data, "\x00")
	if at := bytes.Index(data, make([]byte, 32)); at >= 0 {
		return at
	}
	return len(data)
}

const (
	adviceBinary  = "Use an editor made for that format"
	adviceArchive = "Unpack it and open the save inside"
)

// foreignFormat names a format that is known but not opened.
func foreignFormat(data []byte) *UnknownFormatError {
	for _, f := range []struct {
		at                  int
		magic, name, advice string
	}{
		{0, "GVAS", "an Unreal Engine save (GVAS)", adviceBinary},
		{0, "\x00\x01\x00\x00\x00\xff\xff\xff\xff", "a .NET BinaryFormatter save", adviceBinary},
		{0, "BHBO", "a binary .blob (BHBO)", "Have the game save it as JSON and open that file"},
		{0, "BHBL", "a pre-release binary .blob (BHBL)", "The game no longer opens it either; look for a JSON copy"},
		{0, "PK\x03\x04", "a zip archive", adviceArchive},
		{0, "PK\x05\x06", "a zip archive", adviceArchive},
		{0, "PK\x07\x08", "a zip archive", adviceArchive},
		{0, "PK00", "a zip archive", adviceArchive},
		{0, "7z\xbc\xaf\x27\x1c", "a 7z archive", adviceArchive},
		{0, "Rar!\x1a\x07", "a RAR archive", adviceArchive},
		{257, "ustar", "a tar archive (.tar, .tar.gz)", adviceArchive},
		{0, "bplist0", "a binary property list", adviceBinary},
		{0, "RSRC", "a Godot binary resource", adviceBinary},
		{0, "SQLite format 3\x00", "an SQLite database", "A database opens only as a file of its own, with no wrapper"},
	} {
		if len(data) > f.at && startsWith(f.magic)(data[f.at:]) {
			return &UnknownFormatError{Name: f.name, Advice: f.advice}
		}
	}
	switch {
	case isNBT(data):
		return &UnknownFormatError{Name: "an NBT save, as Minecraft writes", Advice: adviceBinary}
	case isOpenPGP(data):
		return &UnknownFormatError{Name: "an OpenPGP message (.gpg)", Advice: "Decrypt it with gpg and open the result"}
	}
	return nil
}

// isNBT looks for a compound tag with a short name, then the tag of its first member.
func isNBT(data []byte) bool {
	if len(data) < 4 || data[0] != 10 || data[1] != 0 {
		return false
	}
	first := 3 + int(data[2])
	return first < len(data) && data[first] <= 12 && isText(data[3:first])
}

// isOpenPGP looks for the session-key packet that starts an encrypted message.
func isOpenPGP(data []byte) bool {
	if startsWith("-----BEGIN PGP MESSAGE")(data) {
		return true
	}
	if len(data) < 5 {
		return false
	}
	switch data[0] {
	case 0x8C, 0xC3: // by passphrase: length, version, cipher
		return data[1] < 128 && data[2] >= 4 && data[2] <= 6 && (data[3] <= 13 || data[2] == 6) && data[4] <= 13
	case 0x84, 0x85, 0xC1: // by public key: a length of one or two bytes, version, key id, algorithm
		at := 2
		if data[0] == 0x85 || data[0] == 0xC1 && data[1] >= 192 {
			at = 3
		}
		return len(data) > at+9 && data[at] == 3 && bytes.IndexByte([]byte{1, 2, 16, 18, 25}, data[at+9]) >= 0
	}
	return false
}
