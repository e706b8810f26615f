// Package blob holds the small questions about raw bytes that layers and formats both ask.
package blob

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"
	"unsafe"
)

const (
	// BOM is UTF-8's byte order mark.
	BOM = "\xef\xbb\xbf"
	// Spaces are the characters of blank space.
	Spaces = " \t\r\n"
)

// LineEnd returns the first line end of text, or LF.
func LineEnd(text string) string {
	at := strings.IndexByte(text, '\n')
	switch {
	case at > 0 && text[at-1] == '\r':
		return "\r\n"
	case at < 0 && strings.Contains(strings.TrimSuffix(text, "\r"), "\r"):
		return "\r"
	}
	return "\n"
}

// HeadSize is how much of a file recognition looks at.
const HeadSize = 4096

// Head returns the part of data that recognition looks at.
func Head(data []byte) []byte { return data[:min(len(data), HeadSize)] }

// String shares data's memory, so data must never change again.
func String(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// Bytes shares text's memory, so the result must only be read.
func Bytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// IsText reports whether data is text. It allows a few odd bytes, such as a cut character or a raw control in a string.
func IsText(data []byte) bool {
	odd := 0
	for _, r := range String(data) {
		if IsOdd(r) {
			odd++
		}
	}
	return odd*12 <= len(data)
}

// IsOdd reports whether a character has no place in text: it is a control character, or is not UTF-8.
func IsOdd(r rune) bool { return r == utf8.RuneError || r < ' ' && !strings.ContainsRune(Spaces, r) }

// IsNoise reports whether data starts as evenly spread as cipher text.
func IsNoise(data []byte) bool {
	head := Head(data)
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
	return len(head) >= 32 && !IsText(head) && most <= 8+len(head)/64 &&
		float64(distinct) >= 0.65*256*(1-math.Exp(-n/256))
}

// ZeroRun returns where data's zero-filled end or first zero-filled hole starts, else its length.
func ZeroRun(data []byte) int {
	data = bytes.TrimRight(data, "\x00")
	if at := bytes.Index(data, make([]byte, 32)); at >= 0 {
		return at
	}
	return len(data)
}

// IsASCII reports whether a text reads the same in any code page.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsQuoted reports whether a text starts and ends with a double quote.
func IsQuoted(text string) bool { return len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' }

// Shorten cuts a text to at most limit bytes, between two characters, and marks the cut with an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	// Text that is not UTF-8 may have no start of a character nearby.
	end := limit
	for end > max(limit-utf8.UTFMax, 0) && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
