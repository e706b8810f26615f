package doc

import (
	"math/bits"
	"strings"
)

// bare marks the bytes of numbers, words and unquoted keys.
var bare = byteSet("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-._$")

var spacing = byteSet(" \t\r\n/")

func byteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// IsBare reports whether a byte can be part of a number, a word or an unquoted key.
func IsBare(c byte) bool { return bare[c] }

func isDigit(c byte) bool { return c-'0' < 10 }

func closerOf(object bool) byte {
	if object {
		return '}'
	}
	return ']'
}

// space is SkipSpace, small enough to be inlined where there is none.
func space(text string, i int) int {
	if i < len(text) && !spacing[text[i]] {
		return i
	}
	return SkipSpace(text, i)
}

// SkipSpace returns the first offset from i on that is not white space or a complete comment.
func SkipSpace(text string, i int) int {
	for i < len(text) {
		switch text[i] {
		case ' ', '\n', '\t', '\r':
			i++
		case '/':
			end := skipComment(text, i)
			if end == i {
				return i
			}
			i = end
		default:
			return i
		}
	}
	return i
}

func skipComment(text string, i int) int {
	rest := text[i:]
	switch {
	case strings.HasPrefix(rest, "//"):
		if n := strings.IndexByte(rest, '\n'); n >= 0 {
			return i + n
		}
		return len(text)
	case strings.HasPrefix(rest, "/*"):
		if n := strings.Index(rest[2:], "*/"); n >= 0 {
			return i + n + 4
		}
	}
	return i
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

func load8(text string, i int) uint64 {
	b := text[i : i+8]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// nextSpecial finds the next quote, backslash or zero byte, eight bytes at a time.
func nextSpecial(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := load8(text, i)
		quote := w ^ (lowBits * '"')
		slash := w ^ (lowBits * '\\')
		if hits := ((quote - lowBits) | (slash - lowBits) | (w - lowBits)) &^ w & highBits; hits != 0 {
			return i + bits.TrailingZeros64(hits)/8
		}
	}
	for i < len(text) && text[i] != '"' && text[i] != '\\' && text[i] != 0 {
		i++
	}
	return i
}

func skipDigits(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := load8(text, i) ^ (lowBits * '0')
		if others := ((w + lowBits*0x76) | w) & highBits; others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func skipBare(text string, i int) int {
	for i < len(text) && bare[text[i]] {
		i++
	}
	return i
}

// The functions below trust their text, which the scanner has already accepted.

func skipString(text string, i int) int {
	for i++; i+8 <= len(text); {
		w := load8(text, i)
		quote := w ^ (lowBits * '"')
		slash := w ^ (lowBits * '\\')
		hits := ((quote - lowBits) | (slash - lowBits)) &^ w & highBits
		if hits == 0 {
			i += 8
		} else {
			i += bits.TrailingZeros64(hits) / 8
			if text[i] == '"' {
				return i + 1
			} else {
				i += 2
			}
		}
	}
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i + 1
}

func skipValue(text string, i int) int {
	c := text[i]
	switch {
	case c == '"':
		return skipString(text, i)
	case c|0x20 == '{':
		return skipContainer(text, i)
	}
	return skipBare(text, i)
}

// skipContainer stops only at brackets, backslashes and slashes. Between them it gathers quotes eight bytes at a
// time, and an odd count means that it is inside a string.
func skipContainer(text string, i int) int {
	depth := 1
	quotes := uint64(0)
	for i++; ; i++ {
		for ; i+8 <= len(text); i += 8 {
			w := load8(text, i)
			low, ascii := w&^highBits, highBits&^w
			folded := low | lowBits*0x20 // makes [ \ ] into { | }
			notBracket := ^(folded + lowBits*(0x80-'{')) | (folded + lowBits*(0x80-'~'))
			notSlash := (low ^ lowBits*'/') + lowBits*0x7F
			notQuote := (low ^ lowBits*'"') + lowBits*0x7F
			if stops := ascii &^ (notBracket & notSlash); stops != 0 {
				quotes ^= ascii &^ notQuote & (stops - 1)
				i += bits.TrailingZeros64(stops) / 8
				break
			}
			quotes ^= ascii &^ notQuote
		}
		c := text[i]
		switch {
		case c == '\\':
			i++
		case c == '"':
			quotes ^= 1
		case bits.OnesCount64(quotes)&1 == 1:
		case c|0x20 == '{':
			depth++
		case c|0x20 == '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		case c == '/':
			i = skipComment(text, i) - 1
		}
	}
}

// span locates one entry: its gap (the comma and space since the entry before), its key and its value.
// An element's key is empty.
type span struct{ gap, key, keyEnd, value, end int }

// open reads from the end of one entry to the start of the next one's value. At the end of the container or run
// it returns false, and key is the offset of the closing bracket.
func (e *span) open(text string, i int, object bool) bool {
	e.gap = i
	i = space(text, i)
	if i < len(text) && text[i] == ',' {
		i = space(text, i+1)
	}
	e.key = i
	e.keyEnd = i
	e.value = i
	switch {
	case i >= len(text) || text[i]|0x20 == '}':
		return false
	case !object:
		return true
	case text[i] == '"':
		i = skipString(text, i)
	default:
		i = skipValue(text, i)
	}
	e.keyEnd = i
	e.value = space(text, space(text, i)+1)
	return true
}

// next is open, and finds the value's end too.
func (e *span) next(text string, i int, object bool) bool {
	if !e.open(text, i, object) {
		return false
	}
	e.end = skipValue(text, e.value)
	return true
}

// plainMember is span.open for the commonest member, a short key with no escape and no space around it.
// For any other it returns zeros.
func plainMember(text string, i int) (key, keyEnd int) {
	if i+20 > len(text) {
		return 0, 0
	}
	if text[i] == ',' {
		i++
	}
	if text[i] != '"' {
		return 0, 0
	}
	end := i + 1
	for range 2 {
		w := load8(text, end)
		quote := w ^ (lowBits * '"')
		slash := w ^ (lowBits * '\\')
		if hits := ((quote - lowBits) | (slash - lowBits)) &^ w & highBits; hits != 0 {
			end += bits.TrailingZeros64(hits) / 8
			if text[end] == '"' && text[end+1] == ':' && !spacing[text[end+2]] {
				return i, end + 1
			}
			break
		}
		end += 8
	}
	return 0, 0
}
