package wrap

import (
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/savewright/savewright/model/wrap/internal/wtf8"
)

// fitsUTF16 wants a BOM and then an ASCII character, as every text we read starts with one.
func fitsUTF16(head []byte, _ Sniffer) bool {
	return len(head) >= 4 &&
		(startsWith(head, "\xff\xfe") && head[3] == 0 || startsWith(head, "\xfe\xff") && head[2] == 0)
}

func openUTF16(_ context.Context, in input) (layer, []byte, error) {
	label := "UTF-16LE"
	swap := 0
	if in.data[0] == 0xFE {
		label = "UTF-16BE"
		swap = 8
	}
	var err error
	if len(in.data)%2 != 0 {
		err = Damage(CutShort, len(in.data))
	}
	text := wtf8.FromUnits(len(in.data)/2-1, func(i int) uint16 {
		return bits.RotateLeft16(binary.LittleEndian.Uint16(in.data[2+2*i:]), swap)
	})
	encode := whole(func(text []byte) ([]byte, error) {
		out := make([]byte, 0, 2*len(text))
		for unit := range wtf8.Units(text) {
			out = binary.LittleEndian.AppendUint16(out, bits.RotateLeft16(unit, swap))
		}
		return out, nil
	})
	return layer{label: label, wrap: between(string(in.data[:2]), "", encode)}, text, err
}
