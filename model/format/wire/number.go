package wire

import (
	"math"
	"strconv"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
)

// Number is a stored number of a fixed width.
type Number struct {
	engine.Type
	Size int // in bytes

	isSigned, isFloat bool
}

// The numbers.
var (
	Int8    = signed(1)
	Int16   = signed(2)
	Int32   = signed(4)
	Int64   = signed(8)
	Uint8   = unsigned(1)
	Uint16  = unsigned(2)
	Uint32  = unsigned(4)
	Uint64  = unsigned(8)
	Float32 = &Number{Type: engine.Float(32), Size: 4, isFloat: true}
	Float64 = &Number{Type: engine.Float(64), Size: 8, isFloat: true}
)

func signed(size int) *Number {
	return &Number{Type: engine.Signed(8 * size), Size: size, isSigned: true}
}
func unsigned(size int) *Number { return &Number{Type: engine.Unsigned(8 * size), Size: size} }

// Read gives the next number to a Builder.
func (n *Number) Read(r *Reader, b *engine.Builder) {
	switch {
	case n.isSigned:
		b.Int(r.Int(n.Size))
	case !n.isFloat:
		b.Uint(r.Uint(n.Size))
	case n.Size == 4:
		b.Float(float64(math.Float32frombits(uint32(r.Uint(4)))), 32)
	default:
		b.Float(math.Float64frombits(r.Uint(8)), 64)
	}
}

// Append appends a value, or says why the number cannot hold it.
func (n *Number) Append(out []byte, v doc.Value, order Order) ([]byte, error) {
	bits, err := n.bits(v)
	if err != nil {
		v, err = n.Fit(v)
		if err != nil {
			return nil, err
		}
		bits, err = n.bits(v)
	}
	return order.Append(out, bits, n.Size), err
}

// bits converts a value that is spelled as the number is, and is in its range.
func (n *Number) bits(v doc.Value) (uint64, error) {
	if n.isSigned {
		whole, err := strconv.ParseInt(v.Raw(), 10, 8*n.Size)
		return uint64(whole), err
	}
	if !n.isFloat {
		return strconv.ParseUint(v.Raw(), 10, 8*n.Size)
	}
	f, err := strconv.ParseFloat(v.Raw(), 8*n.Size)
	if n.Size == 4 {
		return uint64(math.Float32bits(float32(f))), err
	}
	return math.Float64bits(f), err
}
