package wrap

import (
	"context"
	"encoding/binary"

	"github.com/savewright/savewright/model/wrap/internal/wtf8"
)

// fitsUTF16 wants a BOM and then an ASCII character, as every text we read starts with one.
func fitsUTF16(head []byte) bool {
	return len(head) >= 4 && (startsWith("\xff\xfe")(head) && head[3] == 0 || startsWith("\xfe\xff")(head) && head[2] == 0)
}

func openUTF16(_ context.Context, in input) (layer, []byte, error) {
	var order binary.ByteOrder = binary.LittleEndian
	label := "UTF-16LE"
	if in.data[0] == 0xFE {
		order, label = binary.BigEndian, "UTF-16BE"
	}
	units := make([]uint16, len(in.data)/2-1)
	_, err := binary.Decode(in.data[2:], order, units)
	if len(in.data)%2 != 0 {
		err = damage(CutShort, len(in.data))
	}
	encode := whole(func(text []byte) ([]byte, error) { return binary.Append(nil, order, wtf8.ToUnits(text)) })
	return layer{label: label, wrap: between(string(in.data[:2]), "", encode)}, wtf8.FromUnits(units), err
}
