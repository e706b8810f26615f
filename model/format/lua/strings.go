package lua

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/format/textual"
)

var (
	equalSigns = textual.SetOf("=")
	plainText  = textual.AllBut("\"'\\\n")
	hexDigits  = textual.SetOf("0123456789abcdefABCDEF")
	lineBreaks = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")
)

// longBracket returns the [[ or [==[ that comes next, or "". It passes nothing.
func (s scanner) longBracket() string {
	ahead := *s.Scanner
	if !ahead.Take("[") {
		return ""
	}
	ahead.While(equalSigns)
	if !ahead.Take("[") {
		return ""
	}
	return s.Src[s.At:ahead.At]
}

func (s scanner) longString(opener string) (string, error) {
	s.At += len(opener)
	text, _, found := strings.Cut(s.Rest(), strings.ReplaceAll(opener, "[", "]"))
	if !found {
		return "", s.EndsEarly()
	}
	s.At += len(text) + len(opener)
	return strings.TrimPrefix(lineBreaks.Replace(text), "\n"), nil
}

func (s scanner) quoted() (string, error) {
	quote := s.Peek()
	s.At++
	var text []byte
	for {
		plain := s.While(plainText)
		c := s.Peek()
		if c == 0 || c == '\n' {
			return "", s.Fail("a string is not closed")
		}
		s.At++
		if c == quote && text == nil {
			return plain, nil
		}
		text = append(text, plain...)
		switch c {
		case quote:
			return string(text), nil
		case '\\':
			escaped, err := s.escape()
			if err != nil {
				return "", err
			}
			text = append(text, escaped...)
		default:
			text = append(text, c)
		}
	}
}

// escape reads what follows a backslash. As in Lua 5.1, an unknown letter stands for itself.
func (s scanner) escape() (string, error) {
	const letters, controls = "abfnrtv", "\a\b\f\n\r\t\v"
	c := s.Peek()
	switch {
	case s.AtEnd():
		return "", s.EndsEarly()
	case textual.Digits[c]:
		return s.byteCode(textual.Digits, 3, 10)
	case s.Take("x"):
		return s.byteCode(hexDigits, 2, 16)
	case s.Take("u{"):
		code, err := strconv.ParseUint(s.While(hexDigits), 16, 31)
		if err != nil || !s.Take("}") || code > utf8.MaxRune {
			return "", s.Fail("an escape names no character")
		}
		return string(rune(code)), nil
	case s.Take("z"):
		s.While(textual.Spaces)
		return "", nil
	case s.Take("\r\n"), s.Take("\n\r"), s.Take("\r"):
		return "\n", nil
	}
	s.At++
	if i := strings.IndexByte(letters, c); i >= 0 {
		return controls[i : i+1], nil
	}
	return s.Src[s.At-1 : s.At], nil
}

func (s scanner) byteCode(digits *textual.Set, most, base int) (string, error) {
	start := s.At
	for s.At < start+most && digits[s.Peek()] {
		s.At++
	}
	code, err := strconv.ParseUint(s.Src[start:s.At], base, 8)
	if err != nil {
		return "", s.Fail("an escape names no byte")
	}
	return string([]byte{byte(code)}), nil
}

// appendQuoted uses only the escapes that every version of Lua reads.
func appendQuoted(out []byte, text string, quote byte) []byte {
	out = append(out, quote)
	for i := range len(text) {
		c := text[i]
		switch {
		case c == quote || c == '\\':
			out = append(out, '\\', c)
		case c == '\n':
			out = append(out, `\n`...)
		case c < ' ' || c == 0x7F:
			out = fmt.Appendf(out, `\%03d`, c)
		default:
			out = append(out, c)
		}
	}
	return append(out, quote)
}
