// Package wtf8 converts between UTF-16 and UTF-8 without losing an unpaired
// surrogate, which JavaScript and .NET strings may hold and which unicode/utf16
// and x/text replace.
package wtf8

import (
	"unicode/utf16"
	"unicode/utf8"
)

// FromUnits returns units as UTF-8. An unpaired surrogate takes three bytes.
func FromUnits(units []uint16) []byte {
	text := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if utf16.IsSurrogate(r) && i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return text
}

// ToUnits is the inverse of FromUnits.
func ToUnits(text []byte) []uint16 {
	units := make([]uint16, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED && text[1]&0xE0 == 0xA0 && text[2]&0xC0 == 0x80 {
			units = append(units, 0xD000|uint16(text[1]&0x3F)<<6|uint16(text[2]&0x3F))
			size = 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		text = text[size:]
	}
	return units
}
