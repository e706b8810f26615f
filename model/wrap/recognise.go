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
	jsonStart = lazy.Regexp(
		`^(?:\{|"(?:\\[nrt]| )*[{\[]|\[\s*(?:$|[-\d\[\]{"'“/\x00]|(?:true|false|null|NaN|nan|Infinity|inf)\b))`,
	)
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

// startsAsJSON is stricter than startsAsText, for what comes out of a stream that has no mark: any bytes decode to
// something.
func startsAsJSON(head []byte) bool {
	_, start, ok := findJSON(asString(head))
	if !ok || clearJSON().Match(head[start:]) {
		return ok
	}
	_, err := doc.ParseFrom(asString(head), start)
	syntax, failed := errors.AsType[*doc.SyntaxError](err)
	return !failed || syntax.Problem == doc.UnexpectedEnd
}

// startsPacked knows gzip, zstd and zlib, also as RPG Maker MZ stores it. Their bytes can pass for header lines.
func startsPacked(data []byte) bool {
	return slices.ContainsFunc([]string{
		gzipMagic, zstdMagic, "x\x01", "x^", "x\x9c", "x\xda", "x\u009c", "x\u00da",
	}, func(magic string) bool {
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
		counts[c]++
		if counts[c] == 1 {
			distinct++
		}
		most = max(most, counts[c])
	}
	n := float64(len(head))
	return len(head) >= 32 && !isText(head) && most <= 8+len(head)/64 &&
		float64(distinct) >= 0.65*256*(1-math.Exp(-n/256))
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
