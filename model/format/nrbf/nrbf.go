// Package nrbf reads what .NET's BinaryFormatter writes (MS-NRBF), and changes its values. It never creates the types
// that a file names.
//
// A file is a graph of objects. parse.go reads the graph, show.go lays it out as a tree, and write.go splices the
// changed values into the file.
package nrbf

import (
	"bytes"
	"iter"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap"
)

// Codec is BinaryFormatter's format.
type Codec struct{}

const (
	magic = "\x00\x01\x00\x00\x00\xff\xff\xff\xff"
	order = wire.LittleEndian
)

// The types that are neither a primitive nor a class.
const (
	stringType    = "String"
	bytesType     = "Byte[]"
	referenceType = "reference" // an object that is shown elsewhere
)

// Describe implements engine.Codec.
func (Codec) Describe() engine.Info {
	return engine.Info{Name: "binaryformatter", Label: ".NET BinaryFormatter", Binary: true, ValuesOnly: true}
}

// Sniff implements engine.Codec.
func (Codec) Sniff(data []byte) wrap.Confidence {
	if bytes.HasPrefix(data, []byte(magic)) {
		return wrap.Certain
	}
	return wrap.No
}

// Type implements engine.Codec.
func (Codec) Type(name string) engine.Type {
	if p := primitiveNamed(name); p != nil {
		return engine.Type{Label: name, Fit: p.fit}
	}
	if name == bytesType {
		return wire.Hex
	}
	return engine.Type{Label: name, Opaque: name == referenceType}
}

// Read implements engine.Codec.
func (Codec) Read(src string, b *engine.Builder) (engine.Writer, error) {
	streams, end, err := parse(src)
	if err != nil {
		return nil, err
	}
	b.Trailer("After the end", src[end:])
	places, err := show(src, streams, b)
	return &writer{src: src, streams: streams, places: places}, err
}

// Frames implements engine.Framed. A game that does not empty its file first leaves an older save's end behind.
func (Codec) Frames(src string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if _, end, err := parse(src); err == nil {
			yield(end, len(src))
		}
	}
}
