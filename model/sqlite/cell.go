package sqlite

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
)

// cell is one value, in SQLite's five storage classes. Cells compare with ==.
type cell struct {
	class   class
	integer int64
	real    float64
	bytes   string
}

type class uint8

const (
	classNull class = iota
	classInteger
	classReal
	classText
	classBlob
)

// The keys of the one-member objects that stand for what JSON has no value for.
const (
	blobAsText = "blob"
	blobAsHex  = "blob_hex"
	textAsHex  = "text_hex"
)

var wrapped = map[string]class{blobAsText: classBlob, blobAsHex: classBlob, textAsHex: classText}

// Scan implements sql.Scanner.
func (c *cell) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		*c = cell{}
	case int64:
		*c = cell{class: classInteger, integer: value}
	case float64:
		*c = cell{class: classReal, real: value}
	case string:
		*c = cell{class: classText, bytes: value}
	case []byte:
		*c = cell{class: classBlob, bytes: string(value)}
	default:
		return fmt.Errorf("the SQLite driver gave a %T", value)
	}
	return nil
}

// argument is the cell as the driver binds it.
func (c cell) argument() any {
	switch c.class {
	case classInteger:
		return c.integer
	case classReal:
		return c.real
	case classText:
		return c.bytes
	case classBlob:
		return append([]byte{}, c.bytes...) // nil would be NULL
	}
	return nil
}

// byValue makes 5.0 equal to 5, since a column's type may turn one into the other.
func (c cell) byValue() cell {
	if c.class == classReal && c.real == math.Trunc(c.real) && math.Abs(c.real) < 1<<63 {
		return cell{class: classInteger, integer: int64(c.real)}
	}
	return c
}

func (c cell) appendJSON(out []byte) []byte {
	switch {
	case c.class == classNull:
		return append(out, "null"...)
	case c.class == classInteger:
		return strconv.AppendInt(out, c.integer, 10)
	case c.class == classReal:
		return appendReal(out, c.real)
	case c.class == classText && utf8.ValidString(c.bytes):
		return appendString(out, c.bytes)
	case c.class == classText:
		return fmt.Appendf(out, `{%q:"%x"}`, textAsHex, c.bytes)
	case utf8.ValidString(c.bytes) && !strings.ContainsFunc(c.bytes, isBinary):
		out = fmt.Appendf(out, `{%q:`, blobAsText)
		out = appendString(out, c.bytes)
		return append(out, '}')
	}
	return fmt.Appendf(out, `{%q:"%x"}`, blobAsHex, c.bytes)
}

func isBinary(r rune) bool { return r < ' ' && r != '\n' && r != '\r' && r != '\t' }

// appendReal always shows a point or an exponent, so that a real reads back as one.
func appendReal(out []byte, value float64) []byte {
	switch {
	case math.IsInf(value, 1):
		return append(out, "9e999"...) // as SQLite spells it
	case math.IsInf(value, -1):
		return append(out, "-9e999"...)
	}
	return append(out, strict.Float(value).Raw()...)
}

func parseCell(value doc.Value) (cell, error) {
	switch value.Kind() {
	case doc.Null:
		return cell{}, nil
	case doc.String:
		return cell{class: classText, bytes: value.Text()}, nil
	case doc.Number:
		return parseNumber(value)
	case doc.Bool:
		return cell{}, errors.New("SQLite has no true or false; use 1 or 0")
	case doc.Object:
		member := value.At(0)
		if class, ok := wrapped[member.Key()]; ok && value.Len() == 1 && member.Value.Kind() == doc.String {
			return parseBytes(class, member.Key(), member.Value.Text())
		}
	}
	return cell{}, errors.New("a cell holds a number, text, a blob or null; JSON goes inside a string")
}

func parseBytes(class class, key, content string) (cell, error) {
	if key == blobAsText {
		return cell{class: class, bytes: content}, nil
	}
	decoded, err := hex.DecodeString(content)
	if err != nil {
		return cell{}, fmt.Errorf("%s takes pairs of hex digits", key)
	}
	return cell{class: class, bytes: string(decoded)}, nil
}

func parseNumber(value doc.Value) (cell, error) {
	if value.IsInteger() {
		integer, ok := value.Int()
		if !ok {
			return cell{}, fmt.Errorf("%.40s does not fit SQLite's 64-bit integers", value.Raw())
		}
		return cell{class: classInteger, integer: integer}, nil
	}
	real, ok := value.Float()
	if !ok || math.IsNaN(real) {
		return cell{}, fmt.Errorf("SQLite cannot hold %.40s", value.Raw())
	}
	return cell{class: classReal, real: real}, nil
}

// strict is the style of a database's document: compact, strict JSON.
var strict doc.Style

func appendString(out []byte, text string) []byte { return append(out, strict.String(text).Raw()...) }
