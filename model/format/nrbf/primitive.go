package nrbf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap/blob"
)

// primitive is a type whose values are stored bare.
type primitive struct {
	name   string
	number *wire.Number // nil for the four below
}

var (
	boolean  = &primitive{name: "Boolean"}
	char     = &primitive{name: "Char"}
	decimal  = &primitive{name: "Decimal"}
	dateTime = &primitive{name: "DateTime"}
	oneByte  = &primitive{name: "Byte", number: wire.Uint8}
)

// primitives are by their stored number.
var primitives = [256]*primitive{
	1: boolean, 2: oneByte, 3: char, 5: decimal, 13: dateTime,
	6:  {name: "Double", number: wire.Float64},
	7:  {name: "Int16", number: wire.Int16},
	8:  {name: "Int32", number: wire.Int32},
	9:  {name: "Int64", number: wire.Int64},
	10: {name: "SByte", number: wire.Int8},
	11: {name: "Single", number: wire.Float32},
	12: {name: "TimeSpan", number: wire.Int64},
	14: {name: "UInt16", number: wire.Uint16},
	15: {name: "UInt32", number: wire.Uint32},
	16: {name: "UInt64", number: wire.Uint64},
}

func primitiveNamed(name string) *primitive {
	for _, p := range primitives[:17] {
		if p != nil && p.name == name {
			return p
		}
	}
	return nil
}

// readText reads a string, whose length has seven bits in each byte.
func readText(r *wire.Reader) string {
	size, width := binary.Uvarint(blob.Bytes(r.Src[r.At:]))
	if width <= 0 {
		return r.Take(len(r.Src) + 1)
	}
	r.Take(width)
	return r.Take(int(min(size, uint64(len(r.Src)))))
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

// take passes over one value, and returns how many slots of an array it fills: two for a pair of UTF-16 units.
func (p *primitive) take(r *wire.Reader) (slots int) {
	switch p {
	case boolean:
		r.Take(1)
	case char:
		c, size := utf8.DecodeRuneInString(r.Src[r.At:])
		r.Take(max(size, 1))
		return utf16.RuneLen(c)
	case decimal:
		readText(r)
	case dateTime:
		r.Take(8)
	default:
		r.Take(p.number.Size)
	}
	return 1
}

// read gives one value to a Builder.
func (p *primitive) read(r *wire.Reader, b *engine.Builder) {
	switch p {
	case boolean:
		b.Bool(r.Uint(1) != 0)
	case char:
		start := r.At
		p.take(r)
		b.Text(r.Src[start:r.At])
	case decimal:
		if text := readText(r); engine.IsNumber(text) {
			b.JSON(text)
		} else {
			b.Text(text)
		}
	case dateTime:
		ticks := int64(r.Uint(8) & ticksMask)
		b.Text(time.Unix(ticks/ticksPerSecond+yearOne, ticks%ticksPerSecond*100).UTC().Format(dateLayout))
	default:
		p.number.Read(r, b)
	}
}

// A DateTime counts ticks of 100 ns from year 1. Its top two bits say whether it is local or UTC.
const (
	ticksMask      = 1<<62 - 1
	ticksPerSecond = 10_000_000
	yearOne        = -62135596800 // in Unix time
	dateLayout     = "2006-01-02T15:04:05.9999999"
)

func (p *primitive) fit(v doc.Value) (doc.Value, error) {
	if p.number != nil {
		return p.number.Fit(v)
	}
	_, err := p.append(nil, v, "")
	return v, err
}

// append writes a value in the place of the stored one, old.
func (p *primitive) append(out []byte, v doc.Value, old string) ([]byte, error) {
	switch p {
	case boolean:
		if v.Kind() != doc.Bool {
			return nil, fmt.Errorf("%s does not fit the stored type, Boolean", engine.Brief(v))
		}
		if v.IsTrue() {
			return append(out, 1), nil
		}
		return append(out, 0), nil
	case char:
		return appendChar(out, v, old)
	case decimal:
		return appendDecimal(out, v)
	case dateTime:
		t, err := time.Parse(dateLayout, v.Text())
		if err != nil || t.Year() < 1 {
			return nil, errors.New("the stored type is DateTime, which is written as 2024-12-31T23:59:59")
		}
		ticks := uint64(t.Unix()-yearOne)*ticksPerSecond + uint64(t.Nanosecond()/100)
		return order.Append(out, order.Uint(old)&^ticksMask|ticks, 8), nil
	}
	return p.number.Append(out, v, order)
}

func appendChar(out []byte, v doc.Value, old string) ([]byte, error) {
	const longestUnit = 3 // bytes; a longer character takes two slots
	text := v.Text()
	isOne := v.Kind() == doc.String && utf8.ValidString(text) && utf8.RuneCountInString(text) == 1
	if !isOne || len(text) > longestUnit || len(old) > longestUnit {
		return nil, errors.New("the stored type is Char, which is one character up to U+FFFF")
	}
	return append(out, text...), nil
}

// appendDecimal takes what .NET holds exactly: a 96-bit integer with up to 28 of its digits after the point.
func appendDecimal(out []byte, v doc.Value) ([]byte, error) {
	const mostBits, mostPlaces, longest = 96, 28, 32
	text := v.Raw()
	whole, fraction, _ := strings.Cut(text, ".")
	if v.Kind() == doc.Number && len(text) <= longest && len(fraction) <= mostPlaces {
		if digits, ok := new(big.Int).SetString(whole+fraction, 10); ok && digits.BitLen() <= mostBits {
			return appendText(out, text), nil
		}
	}
	return nil, fmt.Errorf("%s does not fit the stored type, Decimal (28 digits, no exponent)", engine.Brief(v))
}
