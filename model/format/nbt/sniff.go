package nbt

import (
	"strings"
	"unicode"

	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// form is one of the ways in which a file is stored.
type form struct {
	edition    string
	order      wire.Order
	headerSize int
}

// levelHeaderSize is that of the storage version and the length that start Bedrock's level.dat.
const levelHeaderSize = 8

var forms = []form{
	{edition: "Bedrock", order: wire.LittleEndian, headerSize: levelHeaderSize},
	{edition: "Java", order: wire.BigEndian},
	{edition: "Bedrock", order: wire.LittleEndian},
}

// Sniff looks for a compound and its first member, since NBT has no mark.
func (Codec) Sniff(data []byte) wrap.Confidence {
	best := wrap.No
	for _, f := range forms {
		best = max(best, f.sniff(blob.String(data)))
	}
	return best
}

func (f form) sniff(src string) wrap.Confidence {
	if len(src) <= f.headerSize || tag(src[f.headerSize]) != tagCompound {
		return wrap.No
	}
	r := wire.Reader{Src: src, Order: f.order}
	if f.headerSize > 0 {
		const maxStorageVersion = 255
		if version := r.Uint(4); version == 0 || version > maxStorageVersion {
			return wrap.No
		}
	}
	r.At = f.headerSize + 1
	rootName := takeString(&r)
	first := tag(r.Uint(1))
	if r.Err != nil || !isUsualName(rootName) || first >= tagCount {
		return wrap.No
	}
	// An empty root with no name is also what is left of a Bedrock header that was cut after its version.
	if first == tagEnd && r.Remaining() == 0 && (rootName != "" || f.headerSize > 0) {
		return wrap.Possible
	}
	name := takeString(&r)
	switch {
	case r.Err != nil || first == tagEnd:
		return wrap.No
	case name == "" || !isUsualName(name):
		return wrap.Possible
	}
	return wrap.Certain
}

func isUsualName(name string) bool {
	return len(name) < 256 && !strings.ContainsFunc(name, unicode.IsControl)
}
