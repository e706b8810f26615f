package gvas

import (
	"fmt"
	"strconv"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap"
)

// versions are the header's numbers that select layouts. The engine's own number does not, as a game can report any.
type versions struct {
	ue4, ue5      int64
	editorObjects int64
	releaseStream int64
}

// The versions from which each thing holds.
const (
	ue4ContainerTypes = 509 // the oldest that is read
	ue4SubPath        = 514
	ue5Doubles        = 1004
	ue5AssetPath      = 1007
	ue5ControlByte    = 1011
	ue5TypeTrees      = 1012
	ue5UTF8SubPath    = 1017

	editorInvariantText  = 32
	releaseLongArguments = 12
)

var newest = versions{
	ue4: ue4SubPath, ue5: ue5UTF8SubPath, editorObjects: editorInvariantText, releaseStream: releaseLongArguments,
}

// The custom versions that matter here.
const (
	editorObjectsID = "E4B068ED-F49442E9-A231DA0B-2E46BB41"
	releaseStreamID = "D89B5E42-24BD4D46-8412ACA8-DF641779"
)

func (v versions) hasTypeTrees() bool { return v.ue5 >= ue5TypeTrees }

func unsupported(what string) error {
	return &wrap.UnknownFormatError{
		Name:   "an Unreal Engine save (GVAS) " + what,
		Advice: "Look for an editor made for this game",
	}
}

// readHeader reads up to the first property. The header is not in the document, so nothing can raise its versions.
func readHeader(r *wire.Reader, b *engine.Builder) (v versions) {
	const ue5Header, modifiedUE4Header, customVersionFormat = 3, 34, 3
	r.Take(len(magic))
	headerVersion := r.Int(4)
	v.ue4 = r.Int(4)
	packageVersion := strconv.FormatInt(v.ue4, 10)
	if headerVersion >= ue5Header && headerVersion != modifiedUE4Header {
		v.ue5 = r.Int(4)
		packageVersion += fmt.Sprintf("/%d", v.ue5)
	}
	if v.ue4 < ue4ContainerTypes {
		r.Fail(unsupported("from an engine before 4.15"))
	}
	release := fmt.Sprintf("%d.%d.%d", r.Uint(2), r.Uint(2), r.Uint(2))
	r.Uint(4) // the changelist
	if branch := readString(r); branch != "" {
		release += " (" + branch + ")"
	}
	if r.Int(4) != customVersionFormat {
		r.Fail(unsupported("with a header of the game's own"))
	}
	custom := r.Take(r.Count(guidSize+4) * (guidSize + 4))
	b.Field("Engine", release)
	b.Field("Package version", packageVersion)
	b.Field("Class", readString(r))
	v.readCustom(&wire.Reader{Src: custom}, b)
	const hasOperation = 0x02
	if v.ue5 >= ue5ControlByte && r.Uint(1)&hasOperation != 0 {
		r.Uint(1)
	}
	return v
}

// readCustom gives all the custom versions one field, since there are dozens.
func (v *versions) readCustom(r *wire.Reader, b *engine.Builder) {
	var list []byte
	for r.Remaining() > 0 {
		id := formatGUID(r.Take(guidSize))
		version := r.Int(4)
		switch id {
		case editorObjectsID:
			v.editorObjects = version
		case releaseStreamID:
			v.releaseStream = version
		}
		if len(list) > 0 {
			list = append(list, ", "...)
		}
		list = fmt.Appendf(list, "%.8s %d", id, version)
	}
	if len(list) > 0 {
		b.Field("Custom versions", string(list))
	}
}
